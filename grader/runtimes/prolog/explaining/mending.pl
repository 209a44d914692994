:- module(grader_mending,
          [ callees/1,          % +Indicator
            mend/2              % +Indicators, +Table
          ]).

/** <module> Answer the calls of some of a program's predicates from a table

This shows whether a predicate goes wrong only through another. It changes the
program, so it is for a sandbox that is thrown away afterwards.
*/

:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).
:- use_module('../loading/program', [called_from/2]).
:- use_module('../wire').

:- dynamic known/2.             % Hash of a call, Answers or `unknown`

%!  callees(+Indicator) is det.
%
%   Reply with each of the program's predicates that this one leads to.

callees(Name/Arity) :-
    functor(Head, Name, Arity),
    called_from(user:Head, Predicates),
    forall(( member(_:Called, Predicates), functor(Called, Other, Count), wire_text(Other/Count, Text) ),
           reply(_{callee: Text})).

%!  mend(+Indicators:list, +Table:list(pair)) is det.
%
%   Each of Table is Call-Answers, all as texts. Answers may be `unknown`.

mend(Indicators, Table) :-
    retractall(known(_, _)),
    forall(member(Text-Written, Table), ignore(remember(Text, Written))),
    forall(( member(Name/Arity, Indicators),
             functor(Head, Name, Arity),
             predicate_property(user:Head, implementation_module(Home))
           ),
           wrap_predicate(Home:Head, grader_mending, Own, grader_mending:answered(Head, Own))).

remember(Text, Written) :-
    wire_term(Text, Call),
    variant_sha1(Call, Hash),
    (   Written == unknown
    ->  Answers = unknown
    ;   findall(Answer, ( member(Each, Written), wire_term(Each, Answer) ), Answers)
    ),
    assertz(known(Hash, Answers)).

answered(Call, Own) :-
    (   listed_answers(Call, Answers),
        Answers \== unknown
    ->  member(Call, Answers)
    ;   Own
    ).

% A call that is not in the table is reported at once, since the program's own clauses may never return.
listed_answers(Call, Answers) :-
    term_attvars(Call, []),
    acyclic_term(Call),
    write_length(Call, _, [max_length(2000)]),
    variant_sha1(Call, Hash),
    (   known(Hash, Known)
    ->  Answers = Known
    ;   predicate_property(known(_, _), number_of_clauses(Count)),
        Count < 1500,
        assertz(known(Hash, unknown)),
        wire_text(Call, Text),
        string_concat("call ", Text, Detail),
        field(:, Detail),
        flush_output(grader_out),
        fail
    ).
