:- module(grader_judge,
          [ judge/3,            % +Declaration, +Rules, +Trials
            infinite/2          % +Declaration, +Trials
          ]).

/** <module> Compare a program's answers with the solution's, by meaning

Runs beside the solution and support.pl, and sees the program's answers as text.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../declaring/declare', [declaration/2, optional_tuple/2]).
:- use_module(meaning).
:- use_module('../generating/near', [bulk/3]).
:- use_module('../declaring/oracle').
:- use_module('../declaring/types').
:- use_module('../wire').

:- dynamic streamed/2.          % Answers, Status

%!  judge(+Pairs, +Rules, +Trials:list) is det.
%
%   Rules is rules(Answers, Duplicates). A trial is
%   trial(Query, Expected, Open, Actual, Ended): Open says that the solution has
%   more answers than Expected, and Ended that the program has no more than Actual.
%
%   Replies with a dict for each. A fault in it is [Place, Values]: the place of
%   an answer, from 0, and the instance of it that is at fault.

judge(Pairs, Rules, Trials) :-
    declaration(Pairs, D),
    forall(member(Trial, Trials), ( ruling(D, Rules, Trial, Ruling), reply_ruling(Ruling) )).

% Most trials have no fault, and writing JSON costs more than judging them.
reply_ruling(Ruling) :-
    (   forall(get_dict(_, Ruling, Fault), Fault == null)
    ->  write(grader_out, '{}'),
        end_record
    ;   reply(Ruling)
    ).

ruling(D, rules(Wanted, Duplicates), trial(Query, ExpectedTexts, Open, ActualTexts, Ended), Ruling) :-
    retractall(streamed(_, _)),
    maplist(read_answer, ExpectedTexts, Expected),
    maplist(read_answer, ActualTexts, Actual),
    term_variables(Query, Variables),
    maplist(way_of(Query, D.ways), Variables, Ways),
    C = case{d: D, query: Query, typed: Query-D.types, ways: Ways, wanted: Wanted, open: Open,
             expected: Expected, actual: Actual},
    fault(wrong(C), Wrong),
    fault(missing(C, Ended), Missing),
    fault(repeated(C, none), Repeated),
    (   ( Repeated == null ; Duplicates == allowed )
    ->  Duplicate = null
    ;   fault(repeated(C, Duplicates), Duplicate)
    ),
    fault(misplaced(C), Misplaced),
    (   Missing \== null,
        maplist(only_optional(C), Actual)
    ->  Nothing = Missing
    ;   Nothing = null
    ),
    Ruling = _{wrong: Wrong, missing: Missing, repeated: Repeated, duplicate: Duplicate, misplaced: Misplaced,
               all_missing: Nothing}.

way_of(Query, Ways, Variable, Way) :-
    (   nth1(Place, Query, Argument),
        Argument == Variable
    ->  nth1(Place, Ways, Way)
    ;   Way = exact
    ).

fault(Finder, Fault) :-
    (   call(Finder, Place, Values)
    ->  wire_text(Values, Text),
        Fault = [Place, Text]
    ;   Fault = null
    ).

		 /*******************************
		 *        WRONG ANSWERS         *
		 *******************************/

wrong(C, Place, Values) :-
    nth0(Place, C.actual, Answer),
    (   Answer == odd
    ->  Values = odd
    ;   \+ ( C.d.valid == none, within(Answer, C.expected) ),
        \+ harmless(Answer),
        witness(C, Answer, Values),
        \+ right(C, Values)
    ).

within(Answer, Others) :-
    member(Other, Others),
    (   Other =@= Answer
    ;   Other = v(General),
        arg(1, Answer, Values),
        subsumes_term(General, Values)
    ),
    !.

% It claims nothing about the values of the types: none was found, or dif/2 rules them all out.
harmless(c(_, Goals, [], Complete)) :-
    (   Complete \== true
    ->  true
    ;   maplist(subsumes_term(dif(_, _)), Goals)
    ).

% An answer without instances stands for itself.
witness(C, Answer, Values) :-
    stands_for(C.typed, Answer, Instances),
    (   Instances == []
    ->  arg(1, Answer, Values)
    ;   member(Values, Instances)
    ).

right(C, Values) :-
    (   optional(C, Values)
    ->  true
    ;   C.d.valid \== none
    ->  bound(C, Values, Tuple),
        copy_term(C.d.arguments-C.d.valid, Tuple-Goal),
        bounded(Goal, 50_000_000, true)
    ;   covered(C, C.expected, Values)
    ->  true
    ;   C.open == true,
        accepts(C, Values)
    ).

optional(C, Values) :-
    C.d.optional \== none,
    bound(C, Values, Tuple),
    optional_tuple(C.d, Tuple).

only_optional(C, Answer) :-
    C.d.optional \== none,
    Answer \== odd,
    forall(witness(C, Answer, Values), optional(C, Values)).

covered(C, Answers, Values) :-
    (   ground(Values),
        memberchk(g(Values), Answers)
    ->  true
    ;   member(Answer, Answers),
        covers(C.ways, Answer, Values)
    ->  true
    ).

bound(C, Values, Tuple) :-
    copy_term(C.query, Tuple),
    term_variables(Tuple, Variables),
    Variables = Values.

% Two endless streams need not share their beginnings, so the solution is asked. If it cannot tell, the answer counts as right.
accepts(C, Values) :-
    asked(C, Values, Verdict),
    (   Verdict == yes
    ->  true
    ;   Verdict == no,
        \+ ( C.expected = [g(Own)|_], \+ asked(C, Own, yes) )
    ->  fail
    ;   C.wanted == first
    ->  fail
    ;   streams_past(C, Values)
    ->  fail
    ;   true
    ).

asked(C, Values, Verdict) :-
    (   maplist(exact_value, C.ways, Values, Exact),
        copy_term(Exact, Asked),
        call_for(C, Asked, Goal)
    ->  (   C.wanted == first
        ->  Search = once(Goal)
        ;   Search = Goal
        ),
        bounded(( Search, copy_term_nat(Asked, Plain), covers(C.ways, v(Plain), Values) ), 300_000, Result),
        verdict(Result, Verdict)
    ;   Verdict = no
    ).

exact_value(Way, Value, Asked) :-
    (   Way == exact
    ->  Asked = Value
    ;   true
    ).

call_for(C, Values, user:Goal) :-
    bound(C, Values, Tuple),
    copy_term(C.d.arguments-C.d.goal, Tuple-Goal).

verdict(true, yes).
verdict(false, no).
verdict(limit, unknown).
verdict(error(_), unknown).

% The solution's stream does not have Values, and either ends or grows steadily to well beyond them.
streams_past(C, Values) :-
    (   streamed(Found, Status)
    ->  true
    ;   call_for(C, Variables, Goal),
        solutions(v(Plain), ( Goal, copy_term_nat(Variables, Plain) ), 1000, 5_000_000, Found-Status),
        assertz(streamed(Found, Status))
    ),
    \+ covered(C, Found, Values),
    (   Status == end
    ->  true
    ;   bound(C, Values, Tuple),
        \+ maplist(typed_or_given, C.d.types, C.query, Tuple)
    ->  true
    ;   maplist(weight, [v(Values)|Found], [Own|Weights]),
        msort(Weights, Weights),
        last(Weights, Last),
        Last > 2 * Own
    ).

typed_or_given(Type, Asked, Value) :-
    (   ( nonvar(Asked) ; \+ ground(Value) )
    ->  true
    ;   conforms(Type, Value)
    ).

weight(v(Values), Weight) :-
    bulk(Values, Nodes, Magnitude),
    Weight is Nodes + Magnitude.

		 /*******************************
		 *       THE OTHER FAULTS       *
		 *******************************/

missing(C, true, Place, Values) :-
    (   memberchk(C.wanted, [some, first])
    ->  Wanted = C.wanted,
        forall(member(Given, C.actual), ( says_nothing(Given) ; Wanted == some, only_optional(C, Given) )),
        once(( nth0(Place, C.expected, Answer), \+ only_optional(C, Answer) ))
    ;   nth0(Place, C.expected, Answer),
        \+ within(Answer, C.actual)
    ),
    \+ harmless(Answer),
    witness(C, Answer, Values),
    turned(C.ways, Turned),
    \+ covered(C.put(ways, Turned), C.actual, Values),
    \+ optional(C, Values).

says_nothing(c(_, _, [], true)).

% Rule is `none`, or `as_solution`. Where the solution's own count is unknown, it has to be seen never to repeat.
repeated(C, Rule, Place, Values) :-
    (   Rule == as_solution
    ->  C.d.valid == none,
        \+ ( C.open == true, repeated(C.put(actual, C.expected), none, _, _) )
    ;   true
    ),
    Ways = C.ways,
    Typed = C.typed,
    append(Earlier, [Answer|_], C.actual),
    member(Other, Earlier),
    overlap(Typed, Ways, Other, Answer, Values),
    (   Rule == as_solution
    ->  times(Ways, [Answer|Earlier], Values, Count),
        times(Ways, C.expected, Values, Allowed),
        Count > max(1, Allowed),
        right(C, Values)
    ;   true
    ),
    length(Earlier, Place).

times(Ways, Answers, Values, Count) :-
    aggregate_all(count, ( member(Answer, Answers), covers(Ways, Answer, Values) ), Count).

% The first answer that comes before one that the solution gives earlier.
misplaced(C, Place, Values) :-
    C.wanted == ordered,
    findall(Own-Theirs,
            ( nth0(Own, C.actual, Answer),
              \+ only_optional(C, Answer),
              once(( nth0(Theirs, C.expected, Other), overlap(C.typed, C.ways, Other, Answer, _) ))
            ),
            Places),
    append(Before, [Place-Theirs|After], Places),
    \+ memberchk(_-Theirs, Before),
    (   member(_-Earlier, After),
        Earlier < Theirs,
        \+ memberchk(_-Earlier, Before)
    ;   ( C.open == true ; Place =:= 0 ),
        nth0(Skipped, C.expected, Expected),
        Skipped < Theirs,
        \+ only_optional(C, Expected),
        \+ ( nth0(N, C.actual, Given), N < Place, overlap(C.typed, C.ways, Expected, Given, _) )
    ),
    nth0(Place, C.actual, Answer),
    arg(1, Answer, Values).

%!  infinite(+Pairs, +Trials:list(pair)) is det.
%
%   Each trial is Query-Answers. Reply whether they stand for infinitely many tuples.

infinite(Pairs, Trials) :-
    declaration(Pairs, D),
    forall(member(Query-Texts, Trials),
           (   member(Text, Texts),
               read_answer(Text, Answer),
               unbounded(Answer, Query, D.types)
           ->  reply(_{infinite: true})
           ;   reply(_{infinite: false})
           )).

unbounded(c(_, _, _, false), _, _).
unbounded(v(Values), Query, Types) :-
    copy_term(Query, Tuple),
    term_variables(Tuple, Variables),
    Variables = Values,
    slots(Types, Tuple, Slots),
    member(Variable-_, Slots),
    forall(( member(Other-Type, Slots), Other == Variable ), \+ finite(Type)).
