:- module(grader_truth,
          [ truths/2,           % +Declarations, +Claims
            right_answers/2     % +Declarations, +Calls
          ]).

/** <module> The solution as an oracle for the goals in a student's proof
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../declaring/declare', [declaration/2, optional_tuple/2]).
:- use_module('../relation/meaning').
:- use_module('../declaring/oracle').
:- use_module('../running/printing').
:- use_module(prove).
:- use_module('../declaring/types').
:- use_module('../wire').

%!  truths(+Declarations:list(string), +Claims:list(pair)) is det.
%
%   A claim is Index-Arguments, the latter as text from the student's sandbox.
%   Reply for each whether it has an answer, if the assignment says.

truths(Declarations, Claims) :-
    begin_printing,
    forall(member(Index-Text, Claims),
           (   nth0(Index, Declarations, Written),
               wire_term(Written, Pairs),
               declaration(Pairs, D),
               wire_term(Text, Arguments),
               within(200_000, truth(D, Arguments, Truth), true)
           ->  printed(Printed),
               reply(_{truth: Truth, printed: Printed})
           ;   reply(_{})
           )).

truth(D, Arguments, Truth) :-
    is_list(Arguments),
    allowed_query(D, Arguments, Query, Goal),
    \+ ( ground(Arguments), optional_tuple(D, Arguments) ),
    printed(_),
    (   D.valid \== none,
        ground(Arguments)
    ->  copy_term(D.arguments-D.valid, Arguments-Test)
    ;   Test = ( user:Goal, copy_term_nat(Query, Answer), agree(D.ways, Answer, Arguments) )
    ),
    bounded(Test, 100_000, Truth),
    memberchk(Truth, [true, false]).

%!  right_answers(+Declarations:list(string), +Calls:list(string)) is det.
%
%   Calls come from the student's sandbox. Reply for each with the solution's
%   answers as instances of it, if the assignment says and they are few.

right_answers(Declarations, Calls) :-
    forall(member(Text, Calls),
           (   wire_term(Text, Call),
               member(Written, Declarations),
               wire_term(Written, Pairs),
               declaration(Pairs, D),
               answers(D, Call, Answers)
           ->  maplist(wire_text, Answers, Texts),
               reply(_{answers: Texts})
           ;   reply(_{})
           )).

answers(D, Call, Answers) :-
    copy_term(D.arguments-D.goal, Arguments-Pattern),
    subsumes_term(Pattern, Call),
    Pattern = Call,
    allowed_query(D, Arguments, _, Goal),
    solutions(Goal, user:Goal, 200, 100_000, Found-end),
    term_attvars(Found, []),
    findall(Call, member(Call, Found), Answers).

allowed_query(D, Arguments, Query, Goal) :-
    pairs_keys_values(Typed, D.modes, D.types),
    maplist(asked, Typed, Arguments, Query),
    copy_term(D.arguments-D.goal-D.precondition, Query-Goal-Precondition),
    (   Precondition == none
    ->  true
    ;   bounded(Precondition, 50_000, true)
    ).

% The solution is only handed values of its types, since it might call an arbitrary term.
asked(Mode-Type, Argument, Asked) :-
    (   Mode \== out,
        ground(Argument),
        \+ reaches(Type, term),
        conforms(Type, Argument)
    ->  Asked = Argument
    ;   Mode \== in
    ).

agree(Ways, Answer, Arguments) :-
    maplist(agrees, Ways, Answer, Arguments).

agrees(Way, Own, Claimed) :-
    (   ground(Claimed)
    ->  covers([Way], v([Own]), [Claimed])
    ;   \+ Own \= Claimed
    ).
