:- module(grader_explain_failure, [lost_answer/2]).

/** <module> Why a program does not give an answer

Only the query that was asked is followed. With the answer put into it, a
program that looks for blanks would take another way.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(claims).
:- use_module(grammar, [call_text/2]).
:- use_module('../declaring/oracle', [solutions/5]).
:- use_module('../loading/program', [mentioned/2]).
:- use_module(prove).
:- use_module(rules).
:- use_module('../running/input', [fed_goal/3, remaining_input/1]).
:- use_module('../running/show', [source_text/3]).
:- use_module('../wire').

:- dynamic
    committed/2,                % Site, Kind
    too_early/2,                % Site, Names
    stuck/3,                    % Ref, Site, call(Feed, Step, WantedStep)
    was_cut/2.                  % Ref, Site

%!  lost_answer(+Query, +Instance) is det.
%
%   Instance is Query with the values of an answer that it should give.
%   Reply with each cause that can be shown.

lost_answer(Query, Instance) :-
    goal_of(Query, Goal),
    goal_of(Instance, Wanted),
    within(500_000, forall(prove(Goal, [watch(grader_explain_failure:risk(Goal, Wanted))], _), true), _),
    (   looks_for_blanks(Query, Goal)
    ->  Tests-Fits-General = []-subsumes_term-null
    ;   findall(Early, limit(1, early_test(Wanted, Early)), Tests),
        Fits = fits,
        general_failure([Wanted, Goal], General)
    ),
    findall(Commit, limit(4, discarding(Query, Goal, call(Fits, Wanted, Goal), Commit)), Commits),
    flag('$grader_failures', _, 0),
    failure(Goal, Wanted, Failure),
    reply(_{tests: Tests, commits: Commits, failure: Failure, general: General}).

% A type test or a comparison finds blanks too, but only a query with blanks inside an argument gives cause to.
looks_for_blanks(Query, Goal) :-
    fed_goal(Goal, _, Call),
    mentioned(Call, Names),
    member(Name, Names),
    (   memberchk(Name, [var, nonvar, ground, term_variables, fd_var, non_fd_var])
    ;   memberchk(Name, [integer, number, atom, atomic, compound, is_list, ==, \==]),
        member(Argument, Query),
        compound(Argument),
        \+ ground(Argument)
    ),
    !.

fits(Wanted, Goal) :-
    catch(\+ Goal \= Wanted, error(_, _), fail).

general_failure(Goals, Text) :-
    (   member(Goal, Goals),
        fails(Goal)
    ->  most_general(Goal, General),
        (   General =@= Goal
        ->  Text = null
        ;   fed_goal(General, _, Call),
            source_text(Call, [], Text)
        )
    ;   Text = null
    ).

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
        \+ memberchk(Test, [_ = _, terminals(_, _, _)])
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

discarding(Query, Goal, Fits, _{place: Place, written: Written, cut: Cut, gains: Gains}) :-
    term_variables(Query, Values),
    answers(Values, Goal, Fits, [], Kept),
    committed(Site, Kind),
    Site = site(Id, _, _, _),
    answers(Values, Goal, Fits, [uncut(Id)], Found),
    subtract(Found, Kept, Gains),
    Gains \== [],
    place(Site, Place),
    written(Site, Written),
    ( Kind == cut -> Cut = true ; Cut = false ).

answers(Values, Goal, Fits, Options, Texts) :-
    solutions(Text,
              ( prove(Goal, Options, _), Fits, copy_term_nat(Values, Plain), wire_text(Plain, Text) ),
              30, 150_000, Texts-_).

		 /*******************************
		 *      NO CLAUSE PROVES IT     *
		 *******************************/

failure(Goal, Wanted, Failure) :-
    fed_goal(Goal, Feed, Call),
    fed_goal(Wanted, _, WantedCall),
    maplist(plain_goal, [Call, WantedCall], [Plain, PlainWanted]),
    failure(Feed, user, Plain, PlainWanted, Failure).

% Goal has no answer that fits Wanted, an instance of it. Feed gives it the input that it had then.
failure(Feed, Module, Goal, Wanted, _{text: Text, wanted: WantedText, fails: Fails, claim: Claim, attempts: Attempts}) :-
    call_text(Goal, Text),
    call_text(Wanted, WantedText),
    claim(Wanted, Claim),
    flag('$grader_failures', Count, Count + 1),
    (   ( Goal =@= Wanted ; fails(( Feed, Module:Goal )) )
    ->  Fails = true
    ;   Fails = false
    ),
    (   Count < 25,
        interpreted(Module:Goal),
        maplist(retractall, [stuck(_, _, _), was_cut(_, _)]),
        Watcher = grader_explain_failure:progress(Goal, Wanted),
        within(300_000, ( Feed, prove(Module:Goal, [watch(Watcher)], _), fits(Wanted, Goal) ), false)
    ->  findall(Trace, limit(40, trace_of(Module:Goal, Trace)), Traces),
        foldl(attempt(Wanted), Traces, Attempts, null, _)
    ;   Attempts = []
    ).

% Only what happens in the goal's own clauses is kept. A step is stuck if it begins while the wanted answer is
% still possible, and never ends so. The steps that have begun are on a stack, each with its clause of stuck/3.
progress(_, _, entered(Origin, _, _), frame(_, _, _, 1)) :-
    b_setval('$grader_clause', Origin),
    b_setval('$grader_begun', []).
progress(_, _, commits(cut(Site)), frame(_, _, _, 1)) :-
    b_getval('$grader_clause', origin(Ref, _, _, _)),
    assertz(was_cut(Ref, Site)).
progress(Goal, Wanted, before(Step), frame(_, _, _, 1)) :-
    b_getval('$grader_begun', Begun),
    (   b_getval('$grader_clause', origin(Ref, _, _, _)),
        \+ memberchk(not(_, _, _)-_, Begun),
        bare_step(Step, Bare),
        copy_term_nat(Goal-Bare, WantedGoal-WantedStep),
        copy_term(Wanted, WantedGoal),
        fits(Wanted, Goal)
    ->  remaining_input(Feed),
        copy_term_nat(Bare, Plain),
        step_site(Step, Site),
        assertz(stuck(Ref, Site, call(Feed, Plain, WantedStep)), Noted)
    ;   Noted = none
    ),
    b_setval('$grader_begun', [Step-Noted|Begun]).
progress(Goal, Wanted, after(_), frame(_, _, _, 1)) :-
    b_getval('$grader_begun', [_-Noted|Begun]),
    b_setval('$grader_begun', Begun),
    (   Noted \== none,
        \+ clause_property(Noted, erased),
        fits(Wanted, Goal)
    ->  erase(Noted)
    ;   true
    ).

bare_step(goal(Goal, _), goal(Goal)).
bare_step(not(_, Negation, _), not(Negation)).

% Of the steps that are stuck, only the furthest count.
trace_of(Goal, trace(Rule, Site, Stuck, Cut)) :-
    students_rule(Goal, Rule),
    Rule = rule(_, _, _, origin(Ref, _, _, _)),
    findall(Own, stuck(Ref, Own, _), Sites),
    (   max_member(Site, Sites)
    ->  findall(Call, limit(4, distinct(Call, stuck(Ref, Site, Call))), Calls),
        partition(is_students, Calls, Students, Others),
        append(Students, Others, Stuck)
    ;   Stuck = []
    ),
    (   was_cut(Ref, CutSite)
    ->  place(CutSite, Cut)
    ;   Cut = null
    ).

is_students(call(_, goal(Goal), _)) :-
    interpreted(Goal).

attempt(Wanted, trace(rule(Head, Steps, _, Origin), Site, Stuck, OwnCut), Attempt, Cut0, Cut) :-
    place(Origin, Clause),
    written(Origin, WrittenHead),
    ( Cut0 == null -> Cut = OwnCut ; Cut = Cut0 ),
    (   Stuck \== []
    ->  place(Site, Place),
        written(Site, Written),
        aggregate_all(count, ( member(Own, Steps), step_site(Own, Earlier), Earlier @< Site ), Passed),
        length(Steps, Length),
        maplist(failed_step, Stuck, Calls),
        Attempt = _{clause: Clause, head: WrittenHead, place: Place, written: Written, passed: Passed, length: Length,
                    calls: Calls}
    ;   Head \= Wanted
    ->  Wanted =.. [_|Given],
        Head =.. [_|Patterns],
        findall(Latest-Likeness, foldl(compare_argument, Given, Patterns, 1-[]-0, _-Latest-Likeness), [Latest-Likeness]),
        reverse(Latest, Differing),
        Attempt = _{clause: Clause, head: WrittenHead, differing: Differing, likeness: Likeness}
    ;   Attempt = _{clause: Clause, head: WrittenHead, cut: Cut0}
    ).

failed_step(call(Feed, goal(Module:Goal), goal(_:Wanted)), Failure) :-
    failure(Feed, Module, Goal, Wanted, Failure).
failed_step(call(_, not(Negation), _), _{text: Text, wanted: Text}) :-
    source_text(Negation, [], Text).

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
most_general(Goal, Goal) :-
    fed_goal(Goal, Feed, _),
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
