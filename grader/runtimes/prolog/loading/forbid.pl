:- module(grader_forbid,
          [ forbidden_use/3,    % +Calls, +Forbid, -Use
            has_hooks/1,        % +Calls
            watch/1             % +Forbid
          ]).

/** <module> Find a forbidden call, in the clauses or while they run

A call counts if the student's code makes it, or hands it to a library. That
code is every clause of the student's files, in whichever module, and every
clause that the program asserts. A private helper of a forbidden library
predicate is forbidden with it.
*/

:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(prolog_wrap)).
:- use_module(given, [given_predicate/2, given_clause/1]).
:- use_module('../guard').
:- use_module(load, [student_file/2, loaded_directive/2, handed_in/1]).
:- use_module(program, [own/1, own_predicate/1, student_clause/3, body_goal/2]).

:- dynamic naming/3.            % Ref, Name, Truth

		 /*******************************
		 *        IN THE CLAUSES        *
		 *******************************/

%!  forbidden_use(+Calls:list(pair), +Forbid:list, -Use:dict) is nondet.
%
%   Calls are Goal-Ref: a qualified goal, and the clause that calls it.

forbidden_use(Calls, Forbid, _{predicate: Text, file: File, line: Line}) :-
    Forbid \== [],
    member((Module:Goal)-Ref, Calls),
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, Forbid)
    ->  \+ allowed_definition(Module:Goal),
        Indicator = Name/Arity
    ;   private_to(Module:Goal, Home)
    ->  member(Indicator, Forbid),
        private_helpers(Indicator, Helpers),
        memberchk(Home:Name/Arity, Helpers)
    ;   member(Indicator, Forbid),
        expanded_maplist(Name, Indicator)
    ),
    written_by_student(Ref),
    place(Ref, Name, File, Line),
    Indicator = Forbidden/Count,
    format(string(Text), "~w/~w", [Forbidden, Count]).

% The program's own predicate of that name, or the course's in place of the library's.
allowed_definition(Module:Goal) :-
    own(Module:Goal),
    functor(Goal, Name, Arity),
    (   given_predicate(Name, Arity)
    ->  in_a_library(Name/Arity, _)
    ;   \+ ( nth_clause(Module:Goal, 1, Ref), clause_property(Ref, file(Path)), \+ student_file(Path, _),
             \+ given_clause(Ref)
           )                    % A library's source was included.
    ).

private_to(Module:Goal, Home) :-
    functor(Goal, Name, _),
    predicate_property(Module:Goal, implementation_module(Home)),
    (   sub_atom(Name, 0, _, _, $)
    ->  true
    ;   module_property(Home, class(library)),
        \+ predicate_property(Home:Goal, exported)
    ).

in_a_library(Name/Arity, Home) :-
    functor(Head, Name, Arity),
    predicate_property(grader_libraries:Head, defined),
    predicate_property(grader_libraries:Head, implementation_module(Home)).

% library(apply_macros) compiles maplist/N to a predicate that is named for it.
expanded_maplist(Name, maplist/Arity) :-
    format(atom(Prefix), "__aux_maplist/~d_", [Arity]),
    sub_atom(Name, 0, _, _, Prefix).

% What does the work of the predicate: its module's unexported predicates, and the system's own copy, as '$append'/3.
private_helpers(Name/Arity, Helpers) :-
    (   in_a_library(Name/Arity, Home),
        module_property(Home, class(library))
    ->  unexported_below([Home:Name/Arity], [], Below)
    ;   Below = []
    ),
    atom_concat($, Name, Internal),
    findall(Module:Internal/Arity, in_a_library(Internal/Arity, Module), Copies),
    append(Copies, Below, Helpers).

unexported_below([], Found, Found).
unexported_below([Home:Name/Arity|Waiting], Found0, Found) :-
    functor(Head, Name, Arity),
    findall(Home:Helper/Count,
            ( catch(clause(Home:Head, Body), error(_, _), fail),
              body_goal(Home:Body, Home:Goal),
              functor(Goal, Helper, Count),
              predicate_property(Home:Goal, implementation_module(Home)),
              \+ predicate_property(Home:Goal, exported),
              \+ memberchk(Home:Helper/Count, Found0)
            ),
            Called),
    sort(Called, New),
    append(New, Found0, Found1),
    append(New, Waiting, Next),
    unexported_below(Next, Found1, Found).

written_by_student(Ref) :-
    (   Ref == wrapper
    ->  true
    ;   clause_property(Ref, file(Path))
    ->  student_file(Path, _)
    ;   \+ given_clause(Ref)
    ).

% An asserted clause has no line, so it gets that of a directive or clause that spells the name.
place(Ref, Name, File, Line) :-
    (   Ref \== wrapper,
        student_clause(Ref, File, Line)
    ->  true
    ;   loaded_directive(Goal, File-Line),
        spells(Goal, Name)
    ->  true
    ;   own_predicate(Head),
        clause(Head, Body, Other),
        spells(Body, Name),
        student_clause(Other, File, Line)
    ->  true
    ;   once(handed_in(File)),
        Line = 1
    ).

spells(Term, Name) :-
    sub_term(Part, Term),
    (   compound(Part)
    ->  compound_name_arity(Part, Name, _)
    ;   Part == Name
    ),
    !.

%!  has_hooks(+Calls:list(pair)) is semidet.
%
%   Prolog or a library may call clauses of the program that none of Calls leads to.

has_hooks(Calls) :-
    (   member((_:Goal)-_, Calls),
        functor(Goal, Name, _),
        memberchk(Name, [put_attr, put_attrs, expand_term, expand_goal, print_message])
    ;   member(Hook, [portray(_), exception(_, _, _)]),
        clause(user:Hook, _, Ref),
        written_by_student(Ref)
    ;   handed_in(File),
        student_file(Path, File),
        source_file(Module:_, Path),
        module_property(Module, class(library))
    ),
    !.

		 /*******************************
		 *        WHILE THEY RUN        *
		 *******************************/

%!  watch(+Forbid:list) is det.
%
%   Stop with forbidden(Indicator, File, Line) when the student's code calls
%   one of these, or hands it to a library. Call it in a fork.

watch([]) :-
    !.
watch(Forbid) :-
    nb_setval('$grader_checking', true),
    ignore(own_predicate(_)),
    findall(Indicator-Predicate, ( member(Indicator, Forbid), watched(Indicator, Predicate) ), Watched),
    forall(member(Indicator-Predicate, Watched), ignore(catch(wrap(Predicate, Indicator), error(_, _), fail))),
    % Each of these can turn last-call optimisation on again.
    forall(member(Head, [nodebug, '$define_predicate'(_), '$load_file'(_, _, _), create_prolog_flag(_, _, _)]),
           ( predicate_property(system:Head, implementation_module(Home)),
             wrap_predicate(Home:Head, grader_frames, Plain, ( Plain, grader_forbid:keep_frames ))
           )),
    wrap_predicate(system:set_prolog_flag(Flag, Value), grader_frames, Set, grader_forbid:flag_set(Flag, Value, Set)),
    keep_frames,
    nb_setval('$grader_checking', false).

% The caller's frame must still be there.
keep_frames :-
    set_prolog_flag(last_call_optimisation, false).

flag_set(Qualified, Value, Set) :-
    strip_module(Qualified, _, Flag),
    (   Flag-Value == last_call_optimisation-false
    ->  call(Set)
    ;   call(Set),
        keep_frames
    ).

watched(Name/Arity, Home:Name/Arity) :-
    % These are compiled away, and so are found by reading the clauses.
    \+ memberchk(Name, [!, ',', ;, ->, *->, \+, call, =, ==, true, nb_current, nb_setval]),
    functor(Head, Name, Arity),
    (   Name == catch
    ->  Home = user
    ;   in_a_library(Name/Arity, Home)
    ->  true
    ;   predicate_property(user:Head, defined),
        \+ allowed_definition(user:Head),
        predicate_property(user:Head, implementation_module(Home))
    ).
watched(Indicator, Helper) :-
    private_helpers(Indicator, Helpers),
    member(Helper, Helpers).

wrap(Home:Name/Arity, Indicator) :-
    functor(Head, Name, Arity),
    (   current_prolog_flag(version, Version),
        Version >= 90100,
        predicate_property(Home:Head, transparent)
    ->  % A wrapper then hides which module the call came from.
        Resume = ( prolog_current_frame(Frame), grader_forbid:callers_module(Frame, Module), @(Plain, Module) )
    ;   Resume = Plain
    ),
    wrap_predicate(Home:Head, grader_forbid, Plain, ( grader_forbid:called(Name, Indicator), Resume )).

callers_module(Frame, Module) :-
    prolog_frame_attribute(Frame, parent, Parent),
    prolog_frame_attribute(Parent, context_module, Module).

called(Name, Indicator) :-
    (   nb_current('$grader_checking', true)
    ->  true
    ;   nb_setval('$grader_checking', true),
        prolog_current_frame(Frame),
        (   current_prolog_flag(last_call_optimisation, false),
            free_of_charge(students_call(Frame, Name, File, Line))
        ->  stop(forbidden(Indicator, File, Line))
        ;   keep_frames,
            nb_setval('$grader_checking', false)
        )
    ).

students_call(Frame, Name, File, Line) :-
    current_prolog_flag(iso, Iso),
    setup_call_cleanup(set_prolog_flag(iso, false),     % It would hide the clauses.
                       ( caller(Frame, Name, Ref), place(Ref, Name, File, Line) ),
                       set_prolog_flag(iso, Iso)),
    !.

% Up from the call, a student's clause comes before any of ours, and before any other that names the predicate itself.
caller(Frame, Name, Caller) :-
    prolog_frame_attribute(Frame, parent, Parent),
    (   prolog_frame_attribute(Parent, clause, Ref),
        \+ passes_on(Parent, Ref)
    ->  (   student_clause(Ref, _, _)
        ->  Caller = Ref
        ;   ours(Ref)
        ->  fail
        ;   written_by_student(Ref)
        ->  Caller = Ref
        ;   \+ names(Ref, Name),
            caller(Parent, Name, Caller)
        )
    ;   caller(Parent, Name, Caller)
    ).

passes_on(Frame, Ref) :-
    prolog_frame_attribute(Frame, predicate_indicator, Qualified),
    strip_module(Qualified, _, Name/Arity),
    (   sub_atom(Name, 0, _, _, '$wrap$')
    ;   memberchk(Name/Arity, ['<meta-call>'/1, catch/3])
    ;   clause_property(Ref, module(grader_guard)),
        memberchk(Name, [guarded, recover])
    ),
    !.

% The runtime's, or a helper of the instructor's tests.
ours(Ref) :-
    clause_property(Ref, module(Module)),
    sub_atom(Module, 0, _, _, grader_).

names(Ref, Name) :-
    (   naming(Ref, Name, Known)
    ->  true
    ;   (   catch(clause(_, Body, Ref), error(_, _), fail),
            spells(Body, Name)
        ->  Known = true
        ;   Known = false
        ),
        assertz(naming(Ref, Name, Known))
    ),
    Known == true.
