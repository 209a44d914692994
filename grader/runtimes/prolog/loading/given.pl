:- module(grader_given,
          [ load_given/4,       % +Given, +Extends, +Absent, +Helpers
            given_clause/1,     % +Ref
            library_home/2,     % +Goal, -Home
            supplied/1,         % +Spec
            given_predicate/2,  % ?Name, ?Arity
            extended/2,         % ?Name, ?Arity
            restore_given/0
          ]).

/** <module> The files that the course supplies

They load first, from text, under /given. Their predicates replace the
student's own of the same name, and their calls of a library reach the library
even if the student has a helper of that name.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).

:- dynamic
    waiting/2,                  % Name, Text
    known/1,                    % Stem
    given_predicate/2,
    extended/2,
    original/2,                 % Head, Clauses
    asserted_rule/1.            % Ref

:- set_module(grader_libraries:base(system)).

%!  load_given(+Given:list(pair), +Extends:list, +Absent:list(atom), +Helpers:list(atom)) is det.
%
%   Absent names the other databases, which a student may consult in vain.
%   Helpers are the names that the student defines, and the course does not.

load_given(Given, Extends, Absent, Helpers) :-
    set_module(grader_notation:base(system)),
    forall(( member(Name-_, Given) ; member(Name, Absent) ), ( stem(Name, Stem), assertz(known(Stem)) )),
    forall(member(Name-Text, Given), assertz(waiting(Name, Text))),
    findall(Indicator, in_user(Indicator), Before),
    forall(member(Name/Arity, Extends), extend(Name, Arity)),
    setup_call_cleanup(asserta((system:goal_expansion(Goal, Call) :- grader_given:library_call(Helpers, Goal, Call)), Hook),
                       forall(member(Name-_, Given), load_waiting(Name)),
                       erase(Hook)),
    forall(( in_user(Name/Arity), \+ memberchk(Name/Arity, Before), \+ extended(Name, Arity) ),
           remember(Name, Arity)),
    forall(( Given \== [], current_op(Priority, Kind, user:Name), \+ current_op(Priority, Kind, system:Name) ),
           op(Priority, Kind, grader_notation:Name)).

library_call(Helpers, Goal, Home:Call) :-
    functor(Goal, Name, Arity),
    memberchk(Name, Helpers),
    \+ extended(Name, Arity),
    prolog_load_context(module, Module),
    module_property(Module, class(user)),
    library_home(Module:Goal, Home),
    (   predicate_property(Home:Goal, meta_predicate(Specifiers))
    ->  Goal =.. [_|Arguments],
        Specifiers =.. [_|Kinds],
        maplist(in_module(Module), Kinds, Arguments, Qualified),
        Call =.. [Name|Qualified]
    ;   Call = Goal
    ).

in_module(Module, Kind, Argument, Qualified) :-
    (   ( integer(Kind) ; memberchk(Kind, [:, ^, //]) )
    ->  Qualified = Module:Argument
    ;   Qualified = Argument
    ).

%!  library_home(+Goal, -Home) is semidet.
%
%   Goal, which is qualified, is answered by the library or system module Home, and a program could define it anew.

library_home(Module:Goal, Home) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    (   current_predicate(Module:Name/Arity)
    ->  Seen = Module:Head
    ;   Seen = grader_libraries:Head
    ),
    predicate_property(Seen, defined),
    \+ predicate_property(Seen, iso),
    predicate_property(Seen, implementation_module(Home)),
    module_property(Home, class(Class)),
    memberchk(Class, [library, system]).

%!  given_clause(+Ref) is semidet.
%
%   The clause stands in a given file, or is a rule that one asserted.

given_clause(Ref) :-
    (   clause_property(Ref, file(Path))
    ->  sub_atom(Path, 0, _, _, '/given/')
    ;   asserted_rule(Ref)
    ).

extend(Name, Arity) :-
    assertz(extended(Name, Arity)),
    multifile(user:Name/Arity),
    discontiguous(user:Name/Arity).

in_user(Name/Arity) :-
    current_predicate(user:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(user:Head, implementation_module(Module)),
    module_property(Module, class(user)).

load_waiting(Name) :-
    (   retract(waiting(Name, Text))
    ->  atom_concat('/given/', Name, Path),
        setup_call_cleanup(open_string(Text, Stream), load_files(user:Path, [stream(Stream)]), close(Stream))
    ;   true
    ).

remember(Name, Arity) :-
    assertz(given_predicate(Name, Arity)),
    functor(Head, Name, Arity),
    (   predicate_property(user:Head, dynamic)
    ->  forall(( clause(user:Head, Body, Ref), Body \== true ), assertz(asserted_rule(Ref)))
    ;   findall((Head :- Body), clause(user:Head, Body), Clauses),
        assertz(original(Head, Clauses))
    ).

%!  supplied(+Spec) is semidet.
%
%   Spec names a given file, which is loaded after this call.

supplied(Spec) :-
    ( atom(Spec) ; string(Spec) ; Spec = _/_ ),
    !,
    format(atom(Path), "~w", [Spec]),
    stem(Path, Stem),
    known(Stem),
    !,
    forall(( waiting(Name, _), stem(Name, Stem) ), load_waiting(Name)).

stem(Path, Stem) :-
    file_base_name(Path, Base),
    file_name_extension(Stem, _, Base).

%!  restore_given is det.
%
%   Undo what a student's directives asserted or retracted among given facts.

restore_given :-
    forall(( original(Head, Clauses),
             predicate_property(user:Head, dynamic),
             findall((Head :- Body), clause(user:Head, Body), Now),
             Now \=@= Clauses
           ),
           ( retractall(user:Head),
             forall(member(Clause, Clauses), assertz(user:Clause))
           )).
