:- module(grader_suite_judge,
          [ expectation/4,      % +Options, +Body, -How, -Expected
            judge_test/2        % +Values-Expected, +Text
          ]).

/** <module> What a plunit test expects, kept apart from the program that it tests

A comparison is made here, on plain terms. Any other condition may look at the
program or its state, and so has to run beside it.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../running/attempt').
:- use_module('../wire').

%!  expectation(+Options, +Body, -How, -Expected) is semidet.
%
%   How is for the sandbox that runs Body. Fails if Options expect two things.

expectation(Options, Body, How, Expected) :-
    convlist(expects, Options, Found),
    (   Found == []
    ->  Mode = true(true)
    ;   Found = [Mode]
    ),
    split(Mode, Body, How, Expected).

expects(true, true(true)).
expects(true(Condition), true(Condition)).
expects(Comparison, true(Comparison)) :-
    comparison(Comparison, _, _, _).
expects(fail, fail).
expects(false, fail).
expects(all(Comparison), all(Comparison)).
expects(set(Comparison), set(Comparison)).
expects(throws(Ball), throws(Ball)).
expects(exception(Ball), throws(Ball)).
expects(error(Formal), throws(error(Formal, _))).
expects(error(Formal, Context), throws(error(Formal, Context))).

comparison(Comparison, Name, Left, Right) :-
    compound(Comparison),
    compound_name_arguments(Comparison, Name, [Left, Right]),
    memberchk(Name, [==, =, =@=, =:=]).

split(true(Condition), Body, first(Body, Beside), true(Apart)) :-
    (   pure(Condition)
    ->  Beside = true,
        Apart = Condition
    ;   Beside = Condition,
        Apart = true
    ).
split(fail, Body, first(Body, true), fail).
split(throws(Ball), Body, first(Body, true), throws(Ball)).
split(all(Comparison), Body, every(Template, Body), all(Name, Wanted)) :-
    comparison(Comparison, Name, Template, Wanted).
split(set(Comparison), Body, every(Template, Body), set(Name, Wanted)) :-
    comparison(Comparison, Name, Template, Wanted).

pure(Goal) :-
    callable(Goal),
    Goal =.. [Name|Arguments],
    (   memberchk(Name, [',', ;, ->, \+])
    ->  maplist(pure, Arguments)
    ;   length(Arguments, Arity),
        (   Arity =:= 2
        ->  memberchk(Name, [==, \==, =, \=, =@=, \=@=, =:=, =\=, <, >, =<, >=, @<, @>, @=<, @>=, is,
                             subsumes_term, msort, sort, length, memberchk])
        ;   Goal == true
        )
    ).

%!  judge_test(+Expectation, +Text) is det.
%
%   Reply with whether what a sandbox saw meets the expectation.

judge_test(Values-Expected, Text) :-
    begin_attempts([]),
    attempt(( wire_term(Text, Values-Seen), nonvar(Seen), meets(Expected, Seen) ), 10_000_000, Outcome, _),
    (   Outcome == true
    ->  observed(_{passed: true})
    ;   observed(_{passed: false})
    ).

meets(true(Condition), true) :-
    call(Condition).
meets(fail, false).
meets(throws(Ball), raised(Raised)) :-
    subsumes_term(Ball, Raised).
meets(all(Name, Wanted), answers(Answers)) :-
    maplist(Name, Wanted, Answers).
meets(set(Name, Wanted), answers(Answers)) :-
    sort(Wanted, WantedSet),
    sort(Answers, AnswerSet),
    maplist(Name, WantedSet, AnswerSet).
