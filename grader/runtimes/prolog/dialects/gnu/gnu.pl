:- module(grader_gnu, []).

/** <module> `dialect: gnu`: load a program as GNU Prolog's consult/1 would

The other modules of this folder are GNU Prolog's built-ins. To the rest of the
runtime they are a library like any other.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(prolog_wrap)).
:- use_module(library(readutil), [read_file_to_terms/3]).
:- use_module(library(terms), [mapargs/3]).
:- use_module('../../loading/constraints', [stand_in/3]).
:- use_module('../../loading/dialect', []).
:- use_module('../../loading/load', [clause_head/3, handed_in/1, student_file/2]).
:- use_module('../../loading/load_notes', [note_built_in/2, note_once/5]).
:- use_module('../../loading/program', [body_goal/2, own/1, student_clause/3]).
:- use_module(built_ins).
:- use_module(fd, []).
:- use_module(fd_search, []).
:- use_module(globals, []).
:- use_module(lists, []).
:- use_module(system, []).
:- use_module(terms, []).
:- use_module(text, []).

:- forall(( current_module(Module), sub_atom(Module, 0, _, _, gnu_) ),
          ( set_module(Module:base(system)), set_module(Module:class(library)) )).

:- dynamic
    operator/3,                 % Priority, Kind, Names
    begun/2,                    % File, Indicator; the latest first
    scattered/1.                % Indicator

:- prolog_load_context(directory, Folder),
   directory_file_path(Folder, 'operators.pl', Path),
   read_file_to_terms(Path, Directives, []),
   forall(member((:- op(Priority, Kind, Names)), Directives), assertz(operator(Priority, Kind, Names))).

grader_dialect:set_up :-
    forall(( member(Module, [user, grader_notation]), operator(Priority, Kind, Names) ),
           op(Priority, Kind, Module:Names)),
    set_prolog_flag(user:double_quotes, codes),
    forall(( member(Module, [user, grader_libraries]), emulated(Home, Indicator) ), Module:import(Home:Indicator)),
    asserta((system:goal_expansion(Goal, Call) :- grader_gnu:looked_up(Goal, Call))),
    % clpfd raises an error where GNU Prolog just tries the next clause.
    wrap_predicate(clpfd:attr_unify_hook(_, Value), gnu, Unify, ( ( var(Value) ; integer(Value) ) -> Unify )).

% The compiler would tie these goals to SWI-Prolog's own predicates, whatever `user` has by their names.
looked_up(Goal, Call) :-
    prolog_load_context(module, user),
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [var/1, nonvar/1, atom/1, callable/1, string/1, rational/1])
    ->  true
    ;   reserved_here_only(Name/Arity)
    ),
    \+ in_dynamic_clause,
    Goal =.. Parts,
    Lookup =.. [call|Parts],
    stand_in(user:Goal, user:Lookup, Call).

% The program may read such a clause, and must find what it wrote.
in_dynamic_clause :-
    prolog_load_context(term, Clause),
    clause_head(Clause, Name, Arity),
    current_predicate(user:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(user:Head, dynamic).

reserved_here_only(Name/Arity) :-
    current_predicate(system:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(system:Head, iso),
    \+ built_in(Name/Arity),
    \+ directive(Name/Arity).

		 /*******************************
		 *    CLAUSES AND DIRECTIVES    *
		 *******************************/

grader_dialect:ignored(Term, Place) :-
    (   ( Term = (:- Directive) ; Term = (?- Directive) )
    ->  ignored_directive(Directive, Place)
    ;   \+ memberchk(Term, [begin_of_file, end_of_file]),
        clause_head(Term, Name, Arity),
        ignored_clause(Name/Arity, Place)
    ).

ignored_directive(Directive, Place) :-
    callable(Directive),
    functor(Directive, Name, Arity),
    (   Name == (discontiguous)
    ->  forall(( sub_term(Indicator, Directive), ground(Indicator) ), assertz(scattered(Indicator))),
        fail
    ;   \+ directive(Name/Arity),
        (   ( Place == given ; memberchk(Name, [module, use_module]) )
        ->  true
        ;   note_once(directive, warning, Place,
                      "GNU Prolog ignores this directive. To run a goal, write `:- initialization(Goal).`", [])
        )
    ).

directive(Indicator) :-
    memberchk(Indicator, [ (dynamic)/1, (discontiguous)/1, (multifile)/1, (public)/1, (meta_predicate)/1, include/1,
                           ensure_loaded/1, op/3, char_conversion/2, set_prolog_flag/2, (initialization)/1,
                           if/1, elif/1, else/0, endif/0
                         ]).

ignored_clause(Indicator, Place) :-
    Indicator \== (',')/2,      % The loader has better words for goals without a head.
    (   Place == given
    ->  built_in(Indicator)
    ;   Place = File-_,
        resumed(File, Indicator)
    ->  note_once(discontiguous, error, Place,
                  "The clauses of `~q` are not together, so GNU Prolog ignores those from here on. \c
                   Is there a full stop where a comma belongs?", [Indicator])
    ;   built_in(Indicator)
    ->  note_built_in(Indicator, Place)
    ;   reserved_here_only(Indicator),
        Indicator = Name/Arity,
        functor(Head, Name, Arity),
        \+ own(user:Head),
        redefine_system_predicate(user:Head),
        fail
    ).

% Another predicate has begun since this one did.
resumed(File, Indicator) :-
    once(( begun(File, Latest) ; Latest = none )),
    Latest \== Indicator,
    (   begun(File, Indicator),
        \+ scattered(Indicator)
    ->  true
    ;   asserta(begun(File, Indicator)),
        fail
    ).

grader_dialect:rewritten(Read, Term) :-
    with_lists(Read, Term).

with_lists(Read, Term) :-
    (   Read == '[]'
    ->  Term = []
    ;   \+ compound(Read)
    ->  Term = Read
    ;   compound_name_arguments(Read, '.', [Head, Tail])
    ->  with_lists([Head|Tail], Term)
    ;   mapargs(with_lists, Read, Term)
    ).

grader_dialect:review :-
    handed_in(File),
    student_file(Path, File),
    source_file(user:Head, Path),
    \+ predicate_property(user:Head, number_of_rules(0)),
    clause(user:Head, Body, Ref),
    student_clause(Ref, File, Line),
    body_goal(user:Body, user:Goal),
    \+ own(user:Goal),
    functor(Goal, Name, Arity),
    \+ built_in(Name/Arity),
    predicate_property(user:Goal, defined),
    note_once(load_warning, warning, File-Line,
              "GNU Prolog has no `~q`. SWI-Prolog's is used here, but in `gprolog` the call is an error.",
              [Name/Arity]).

		 /*******************************
		 *           ANSWERS            *
		 *******************************/

% GNU Prolog's toplevel shows the domains of an answer's variables, and no other constraint.
grader_dialect:constraints(Values, Goals, Shown) :-
    term_variables(Values, Variables),
    convlist(shown_constraint(Variables), Goals, Shown).

shown_constraint(Variables, Goal, Shown) :-
    (   subsumes_term(clpfd:_, Goal)
    ->  subsumes_term(clpfd:in(_, _), Goal),
        Goal = clpfd:in(Variable, Domain),
        once(( member(Other, Variables), Other == Variable )),
        findall(Bound, ( sub_term(Bound, Domain), integer(Bound) ), Bounds),
        min_list(Bounds, Low),
        max_list(Bounds, High),
        (   Domain = _ \/ _,
            High - Low < 128
        ->  findall(Value, ( between(Low, High, Value), has_value(Domain, Value) ), Listed),
            Shown = fd_domain(Variable, Listed)
        ;   Shown = fd_domain(Variable, Low, High)
        )
    ;   Shown = Goal
    ).

has_value(Domain, Value) :-
    catch(clpfd:in(Value, Domain), error(_, _), fail).

grader_dialect:stateful(Name) :-
    (   memberchk(Name, [fd_set_vector_max, new_atom])
    ;   emulated(gnu_globals, Name/_)
    ).
