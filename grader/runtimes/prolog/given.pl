:- module(grader_given,
          [ load_given/3,       % +Given, +Extends, +Absent
            supplied/1,         % +Spec
            given_predicate/2,  % ?Name, ?Arity
            extended/2,         % ?Name, ?Arity
            restore_given/0
          ]).

/** <module> The files that the course supplies

They load first, from text, under /given. Their predicates replace the
student's own of the same name.
*/

:- use_module(library(lists)).

:- dynamic
    waiting/2,                  % Name, Text
    known/1,                    % Stem
    given_predicate/2,
    extended/2,
    original/2,                 % Head, Clauses
    given_operator/3.

%!  load_given(+Given:list(pair), +Extends:list, +Absent:list(atom)) is det.
%
%   Absent names the other databases, which a student may consult in vain.

load_given(Given, Extends, Absent) :-
    forall(( member(Name-_, Given) ; member(Name, Absent) ), ( stem(Name, Stem), assertz(known(Stem)) )),
    forall(member(Name-Text, Given), assertz(waiting(Name, Text))),
    findall(Indicator, in_user(Indicator), Before),
    forall(member(Name/Arity, Extends), extend(Name, Arity)),
    forall(member(Name-_, Given), load_waiting(Name)),
    forall(( in_user(Name/Arity), \+ memberchk(Name/Arity, Before), \+ extended(Name, Arity) ),
           remember(Name, Arity)),
    forall(( Given \== [], current_op(Priority, Kind, user:Name), \+ current_op(Priority, Kind, system:Name) ),
           op(Priority, Kind, grader_notation:Name)).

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
    ->  true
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
