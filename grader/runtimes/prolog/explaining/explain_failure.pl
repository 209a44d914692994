:- module(grader_explain_failure, [lost_answer/2]).

/** <module> Why a program does not give an answer
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(claims).
:- use_module('../declaring/oracle', [solutions/5]).
:- use_module(prove).
:- use_module(rules).
:- use_module('../running/input', [fed_goal/3, remaining_input/1]).
:- use_module('../running/show', [source_text/3]).
:- use_module('../wire').

:- dynamic
    committed/2,                % Site, Kind
    too_early/2,                % Site, Names
    stuck/3,                    % Ref, Site, Feed-Step
    current/1,                  % Ref
    was_cut/2.                  % Ref, Site

%!  lost_answer(+Query, +Instance) is det.
%
%   Instance is a query that should succeed: Query, with more of it given.
%   Reply with each cause that can be shown.

lost_answer(Query, Instance) :-
    goal_of(Query, Goal),
    goal_of(Instance, Wanted),
    within(500_000, forall(prove(Goal, [watch(grader_explain_failure:risk(Goal, Wanted))], _), true), _),
    findall(Early, limit(1, early_test(Wanted, Early)), Tests),
    findall(Commit, limit(4, discarding(Query, Goal, Wanted, Commit)), Commits),
    (   member(Failing, [Wanted, Goal]),
        fails(Failing)
    ->  flag('$grader_failures', _, 0),
        failure(Failing, Failure),
        most_general(Failing, General),
        source_text(General, [], Text)
    ;   Failure-Text = null-null
    ),
    reply(_{tests: Tests, commits: Commits, failure: Failure, general: Text}).

fails(Goal) :-
    snapshot(within(50_000, user:Goal, false)).

		 /*******************************
		 *       LOST ON THE WAY        *
		 *******************************/

risk(Goal, Wanted, commits(Step), _) :-
    step_site(Step, Site),
    Site \== none,
    \+ committed(Site, _),
    ( Step = cut(_) ; Goal \== Wanted ),
    functor(Step, Kind, _),
    assertz(committed(Site, Kind)).
risk(Goal, Wanted, failed(Step), Frame) :-
    (   Step = not(_, Test, Site)
    ;   Step = goal(Module:Test, Site),
        \+ interpreted(Module:Test),
        Test \= (_ = _)
    ),
    \+ too_early(Site, _),
    unbound_names(Test, Frame, [Name|Names]),
    \+ Goal \= Wanted,
    assertz(too_early(Site, [Name|Names])).

% A test that fails on an unbound variable, but succeeds when the answer is given.
early_test(Wanted, _{place: Place, written: Written, names: Names}) :-
    within(500_000, prove(Wanted, [], Proof), true),
    too_early(Site, Names),
    passes([Proof], Site),
    place(Site, Place),
    written(Site, Written).

passes(Proofs, Site) :-
    member(Proof, Proofs),
    (   Proof = called(_, _, Site)
    ;   Proof = by(_, _, _, _, Below, _),
        passes(Below, Site)
    ),
    !.

discarding(Query, Goal, Wanted, _{place: Place, written: Written, cut: Cut, gains: Gains}) :-
    term_variables(Query, Values),
    answers(Values, Goal, Wanted, [], Kept),
    committed(Site, Kind),
    Site = site(Id, _, _, _),
    answers(Values, Goal, Wanted, [uncut(Id)], Found),
    subtract(Found, Kept, Gains),
    Gains \== [],
    place(Site, Place),
    written(Site, Written),
    ( Kind == cut -> Cut = true ; Cut = false ).

answers(Values, Goal, Wanted, Options, Texts) :-
    solutions(Text,
              ( prove(Goal, Options, _), \+ Goal \= Wanted, copy_term_nat(Values, Plain), wire_text(Plain, Text) ),
              30, 150_000, Texts-_).

		 /*******************************
		 *      NO CLAUSE PROVES IT     *
		 *******************************/

failure(Goal, Failure) :-
    fed_goal(Goal, Feed, Call),
    plain_goal(Call, Plain),
    failure(Feed, user, Plain, Failure).

% Feed gives Goal the input that it had when it failed.
failure(Feed, Module, Goal, _{text: Text, claim: Claim, attempts: Attempts}) :-
    source_text(Goal, [], Text),
    claim(Goal, Claim),
    flag('$grader_failures', Count, Count + 1),
    (   Count < 25,
        interpreted(Module:Goal),
        maplist(retractall, [stuck(_, _, _), was_cut(_, _)]),
        within(200_000, ( Feed, prove(Module:Goal, [watch(grader_explain_failure:progress)], _) ), false)
    ->  findall(Trace, limit(40, trace_of(Module:Goal, Trace)), Traces),
        foldl(attempt(Goal), Traces, Attempts, null, _)
    ;   Attempts = []
    ).

% Only what happens in the goal's own clauses is kept, and of that the furthest failure.
progress(entered(origin(Ref, _, _, _), _, _), frame(_, _, _, 1)) :-
    retractall(current(_)),
    assertz(current(Ref)).
progress(commits(cut(Site)), frame(_, _, _, 1)) :-
    current(Ref),
    assertz(was_cut(Ref, Site)).
progress(before(_), frame(_, _, _, 1)) :-
    remaining_input(Feed),
    b_setval('$grader_feed', Feed).
progress(failed(Step), frame(_, _, _, 1)) :-
    current(Ref),
    step_site(Step, Site),
    forall(( stuck(Ref, Nearer, _), Nearer @< Site ), retractall(stuck(Ref, Nearer, _))),
    \+ ( stuck(Ref, Further, _), Further @> Site ),
    aggregate_all(count, stuck(Ref, _, _), Count),
    Count < 4,
    b_getval('$grader_feed', Feed),
    copy_term_nat(Feed-Step, Plain),
    \+ ( stuck(Ref, _, Known), Known =@= Plain ),
    assertz(stuck(Ref, Site, Plain)).

trace_of(Goal, trace(Rule, Stuck, Cut)) :-
    students_rule(Goal, Rule),
    Rule = rule(_, _, _, origin(Ref, _, _, _)),
    findall(Step, stuck(Ref, _, Step), Stuck),
    (   was_cut(Ref, Site)
    ->  place(Site, Cut)
    ;   Cut = null
    ).

attempt(Goal, trace(rule(Head, Steps, _, Origin), Stuck, OwnCut), Attempt, Cut0, Cut) :-
    place(Origin, Clause),
    written(Origin, WrittenHead),
    ( Cut0 == null -> Cut = OwnCut ; Cut = Cut0 ),
    (   Stuck = [_-Step|_]
    ->  step_site(Step, Site),
        place(Site, Place),
        written(Site, Written),
        aggregate_all(count, ( member(Own, Steps), step_site(Own, Earlier), Earlier @< Site ), Passed),
        maplist(failed_step, Stuck, Calls),
        Attempt = _{clause: Clause, head: WrittenHead, place: Place, written: Written, passed: Passed, calls: Calls}
    ;   Head \= Goal
    ->  Goal =.. [_|Given],
        Head =.. [_|Patterns],
        foldl(compare_argument, Given, Patterns, 1-[]-0, _-Latest-Likeness),
        reverse(Latest, Differing),
        Attempt = _{clause: Clause, head: WrittenHead, differing: Differing, likeness: Likeness}
    ;   Attempt = _{clause: Clause, head: WrittenHead, cut: Cut0}
    ).

failed_step(Feed-goal(Module:Goal, _), Failure) :-
    failure(Feed, Module, Goal, Failure).
failed_step(_-not(_, Goal, _), _{text: Text}) :-
    source_text(Goal, [], Text).

compare_argument(Given, Pattern, Place-Differing0-Likeness0, Next-Differing-Likeness) :-
    Next is Place + 1,
    aggregate_all(count, common_functor(Given, Pattern), Common),
    Likeness is Likeness0 + Common,
    (   Given = Pattern
    ->  Differing = Differing0
    ;   Differing = [Place|Differing0]
    ).

common_functor(Left, Right) :-
    nonvar(Left),
    nonvar(Right),
    functor(Left, Name, Arity),
    functor(Right, Name, Arity),
    (   true
    ;   Arity > 0,
        arg(N, Left, Part),
        arg(N, Right, Other),
        common_functor(Part, Other)
    ).

% Each subterm in turn, outermost first, is replaced by a variable if the query still fails.
most_general(Goal, Call) :-
    fed_goal(Goal, Feed, Call),
    Feed \== true,
    !.
most_general(Goal, General) :-
    duplicate_term(Goal, General),
    flag('$grader_parts', _, 0),
    (   General = phrase(Rule, _)
    ->  generalise(Rule, 1, General),
        generalise(General, 2, General)
    ;   generalise(General, 1, General)
    ).

generalise(Term, Place, Goal) :-
    (   compound(Term),
        arg(Place, Term, Part),
        flag('$grader_parts', Count, Count + 1),
        Count < 40
    ->  (   var(Part)
        ->  true
        ;   setarg(Place, Term, _),
            copy_term(Goal, Trial),
            snapshot(within(1_000, user:Trial, false))
        ->  true
        ;   generalise(Part, 1, Goal)
        ),
        Next is Place + 1,
        generalise(Term, Next, Goal)
    ;   true
    ).
