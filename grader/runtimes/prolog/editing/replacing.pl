:- module(grader_replacing,
          [ suspect_predicates/3,   % +Indicators, +Barred, -Heads
            clauses_of/2,           % +Head, -Clauses
            replace_clauses/2       % +Head, +Clauses
          ]).

/** <module> Change the clauses of a loaded program. Only for a fork.
*/

:- use_module(library(lists)).
:- use_module('../loading/program', [called_from/3, own/1, student_clause/3]).
:- use_module(textbook).

%!  suspect_predicates(+Indicators:list, +Barred:list, -Heads:list) is det.
%
%   The student's predicates that Indicators lead to, other than through one of Barred. Large tables and
%   helpers from the textbook are left out.

suspect_predicates(Indicators, Barred, Heads) :-
    findall(Module:Name/Arity,
            ( member(Root/Count, Indicators),
              functor(Goal, Root, Count),
              own(user:Goal),
              called_from(user:Goal, Barred, Predicates),
              member(Module:Head, Predicates),
              \+ predicate_property(Module:Head, ssu),
              predicate_property(Module:Head, number_of_clauses(Clauses)),
              Clauses =< 200,
              once(( nth_clause(Module:Head, _, Ref), student_clause(Ref, _, _) )),
              functor(Head, Name, Arity),
              \+ ( is_textbook(Module:Head), \+ memberchk(Name/Arity, Indicators) )
            ),
            Found),
    sort(Found, Sorted),
    findall(Module:Head, ( member(Module:Name/Arity, Sorted), functor(Head, Name, Arity) ), Heads).

%!  clauses_of(+Head, -Clauses:list(pair)) is det.
%
%   Each is Ref-Clause.

clauses_of(Module:Head, Clauses) :-
    findall(Ref-(Head :- Body), clause(Module:Head, Body, Ref), Clauses).

replace_clauses(Module:Head, Clauses) :-
    functor(Head, Name, Arity),
    functor(Any, Name, Arity),
    dynamic(Module:Name/Arity),
    retractall(Module:Any),
    forall(member(Clause, Clauses), assertz(Module:Clause)).
