:- module(grader_load,
          [ load/7,             % +Given, +Extends, +Absent, +Helpers, +Files, +Submit, +Skip
            save_files/1,       % +Files
            clause_head/3,      % +Clause, -Name, -Arity
            handed_in/1,        % ?Name
            loaded_directive/2, % ?Goal, ?Place
            student_file/2      % +Path, -Name
          ]).

/** <module> Load a program as swipl would, but so that nothing in it stops the rest
*/

:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(prolog_wrap)).
:- use_module(constraints, []).
:- use_module(dialect).
:- use_module(given).
:- use_module('../guard').
:- use_module(load_notes).
:- use_module(pasted, [settle_flags/0, report_syntax/0]).
:- use_module('../wire').

:- dynamic
    handed_in/1,
    loaded_directive/2,
    skipped/2,                  % Name, Line
    deferred/2.                 % Goal, Place

%!  load(+Given, +Extends, +Absent, +Helpers, +Files:list(pair), +Submit:list, +Skip:list(pair)) is det.
%
%   Replies with notes. Each directive is announced, so that one which ends
%   this process can be named in Skip the next time.

load(Given, Extends, Absent, Helpers, Files, Submit, Skip) :-
    forall(member(Name-Line, Skip), assertz(skipped(Name, Line))),
    forall(member(Name-Text, Files), ( save(Name, Text), assertz(handed_in(Name)) )),
    asserta((user:message_hook(Term, Level, Lines) :- grader_load_notes:message(Term, Level, Lines))),
    asserta((user:prolog_load_file(_:Spec, _) :- grader_given:supplied(Spec))),
    asserta((system:term_expansion(Term, Terms) :- grader_load:expansion(Term, Terms)), Expansion),
    asserta((system:goal_expansion(Written, Call) :- grader_constraints:compiled_constraint(Written, Call))),
    enter_dialect,
    load_given(Given, Extends, Absent, Helpers),
    wrap_predicate(system:'$execute_directive_3'(Goal), grader, Plain, grader_load:directive(Goal, Plain)),
    forall(member(Name, Submit), consult_file(Name)),
    forall(retract(deferred(Goal, Place)), guarded(Goal, Place)),
    unwrap_predicate(system:'$execute_directive_3'/1, grader),
    erase(Expansion),
    stop_noting,
    restore_given,
    settle,
    note_foreign_calls,
    report_syntax.

%!  save_files(+Files:list(pair)) is det.
%
%   Write each Name-Text to the working folder.

save_files(Files) :-
    forall(member(Name-Text, Files), save(Name, Text)).

save(Name, Text) :-
    file_directory_name(Name, Folder),
    make_folder(Folder),
    setup_call_cleanup(open(Name, write, Out), write(Out, Text), close(Out)).

make_folder(Folder) :-
    (   exists_directory(Folder)
    ->  true
    ;   file_directory_name(Folder, Parent),
        make_folder(Parent),
        make_directory(Folder)
    ).

consult_file(Name) :-
    student_file(Path, Name),
    (   exists_file(Path)
    ->  catch(load_files(user:Path, [if(not_loaded)]), Error, note_trouble(Error, Name-0))
    ;   true
    ).

% What a directive may have changed, and every query relies on.
settle :-
    add_import_module(user, grader_common, start),
    set_input(user_input),
    set_output(user_output),
    set_prolog_flag(float_format, '~15|'),
    set_prolog_flag(debug_on_error, false),
    settle_flags,
    set_prolog_flag(stack_limit, 268435456),
    % A `trace` left in a clause would wait for a key.
    leash(-all),
    visible(-all),
    notrace,
    nodebug,
    set_random(seed(1)).

student_file(Path, Name) :-
    work_folder(Folder),
    atom_concat(Folder, Name, Path).

place(Name-Line) :-
    source_location(Path, Line),
    student_file(Path, Name).

		 /*******************************
		 *           CLAUSES            *
		 *******************************/

expansion(Read, Terms) :-
    nonvar(Read),
    source_location(Path, _),
    (   program_place(Path, Place)
    ->  (   left_out(Read, Place)
        ->  Terms = []
        ;   as_in_dialect(Read, Term),
            (   term_expanded(Term, Path, Terms)
            ->  true
            ;   Term \== Read,
                Terms = Term
            )
        )
    ;   term_expanded(Read, Path, Terms)
    ).

program_place(Path, Place) :-
    (   sub_atom(Path, 0, _, _, '/given/')
    ->  Place = given
    ;   place(Place)
    ).

term_expanded(Term, Path, Terms) :-
    (   Term = (:- Directive)
    ->  nonvar(Directive),
        directive_expansion(Directive, Path, Terms)
    ;   student_file(Path, _),
        clause_head(Term, Name, Arity),
        clause_expansion(Term, Name, Arity, Terms)
    ).

directive_expansion(encoding(_), Path, []) :-     % The text was decoded before it came here.
    \+ sub_atom(Path, _, _, _, '/library/').
directive_expansion(include(Spec), _, []) :-
    (   supplied(Spec)
    ->  true
    ;   place(Place),
        \+ absolute_file_name(Spec, _, [file_type(prolog), access(read), file_errors(fail)]),
        note_trouble(error(existence_error(source_sink, Spec), _), Place)
    ).
directive_expansion(module(Name0, Exports0), Path, Terms) :-
    student_file(Path, File),
    is_list(Exports0),
    (   atom(Name0),
        \+ current_module(Name0),
        \+ absolute_file_name(library(Name0), _, [file_type(prolog), access(read), file_errors(fail)])
    ->  Name = Name0
    ;   Name = File
    ),
    findall(Export, ( member(Export, Exports0), \+ replaced(Export) ), Exports),
    Terms = [(:- module(Name, Exports)), (:- grader_guard:guard_catch(Name))].

replaced(Name/Arity) :-
    (   given_predicate(Name, Arity)
    ;   extended(Name, Arity)
    ).

clause_head((Head --> _), Name, Arity) :-
    !,
    (   nonvar(Head),
        Head = (Rule, _)
    ->  true
    ;   Rule = Head
    ),
    head_name(Rule, Name, Visible),
    Arity is Visible + 2.
clause_head((Head :- _), Name, Arity) :-
    !,
    head_name(Head, Name, Arity).
clause_head(Head, Name, Arity) :-
    head_name(Head, Name, Arity).

head_name(Qualified, Name, Arity) :-
    strip_module(Qualified, _, Head),
    callable(Head),
    (   compound(Head)
    ->  compound_name_arity(Head, Name, Arity)
    ;   Name = Head,
        Arity = 0
    ).

clause_expansion(_, Name, Arity, []) :-
    given_predicate(Name, Arity),
    !,
    place(Place),
    note_replaced(Name/Arity, Place).
clause_expansion(_, catch, 3, []) :-
    !,
    place(Place),
    note_built_in(catch/3, Place).
clause_expansion(Term, Name, Arity, user:Clause) :-
    extended(Name, Arity),
    \+ prolog_load_context(module, user),
    (   Term = (_ --> _)
    ->  dcg_translate_rule(Term, Plain)
    ;   Plain = Term
    ),
    prolog_load_context(module, Module),
    (   Plain = (Head :- Body)
    ->  Clause = (Head :- Module:Body)
    ;   Clause = Plain
    ).

		 /*******************************
		 *          DIRECTIVES          *
		 *******************************/

directive(Goal, Plain) :-
    (   place(Place),
        \+ declaration(Goal)
    ->  '$current_source_module'(Module),
        assertz(loaded_directive(Goal, Place)),
        timed(Goal, Module, Place)
    ;   call(Plain)
    ).

declaration(Goal) :-
    strip_module(Goal, Module, Plain),
    callable(Plain),
    functor(Plain, Name, _),
    (   memberchk(Name, [dynamic, discontiguous, multifile, meta_predicate, op, '$wrap_tabled'])
    ;   Module == grader_guard
    ),
    !.

timed(Goal, Module, Place) :-
    (   subsumes_term(initialization(_), Goal)
    ->  Goal = initialization(Later),
        assertz(deferred(Module:Later, Place))
    ;   subsumes_term(initialization(_, _), Goal)
    ->  Goal = initialization(Later, When),
        (   When == now
        ->  guarded(Module:Later, Place)
        ;   When == after_load
        ->  assertz(deferred(Module:Later, Place))
        ;   true                % A script's main goal would take over, and then halt.
        )
    ;   guarded(Module:Goal, Place)
    ).

guarded(_, Name-Line) :-
    skipped(Name, Line),
    !,
    note_trouble(grader_stop(budget), Name-Line).
guarded(Goal, Name-Line) :-
    announce(_{begin: [Name, Line]}),
    (   catch(limited(Goal), Error, note_trouble(Error, Name-Line))
    ->  true
    ;   note_failure(Name-Line)
    ),
    announce(_{end: [Name, Line]}).

limited(Goal) :-
    % We have to read the program's clauses, and this flag cannot be turned off again.
    sub_term(Part, Goal),
    Part == protect_static_code,
    !.
limited(Goal) :-
    strip_module(Goal, _, Plain),
    callable(Plain),
    functor(Plain, Name, _),
    memberchk(Name, [use_module, ensure_loaded, consult, '[|]']),
    !,
    call(Goal).
limited(Goal) :-
    call_with_inference_limit(Goal, 5_000_000, Result),
    (   Result == inference_limit_exceeded
    ->  throw(grader_stop(budget))
    ;   true
    ).

announce(Dict) :-
    reply(Dict),
    flush_output(grader_out).
