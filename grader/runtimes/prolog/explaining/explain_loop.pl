:- module(grader_explain_loop, [failure_slice/2]).

/** <module> The part of a program that keeps it from ending

A _failure slice_ is the program with `false` put into its clauses. Here each
`false` is tried in turn, as early in its clause as leaves the query running.
No cut that was reached is lost, since that could make a loop of its own.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(claims).
:- use_module(grammar).
:- use_module(prove).
:- use_module(rules).
:- use_module('../wire').

:- dynamic
    used/1,                     % Ref
    was_cut/1,                  % Site
    ended/2,                    % Site, Count
    asked_at/2.                 % Depth, Goal

%!  failure_slice(+Query, +Wanted) is det.
%
%   Wanted is `all` if the query has to end, or else the number of the answer
%   that never comes. A goal that goes on giving answers is then no fault in itself.

failure_slice(Query, Wanted) :-
    goal_of(Query, Goal),
    (   running(Goal, Wanted, [watch(grader_explain_loop:seen)], 40_000),
        findall(Rule, limit(30, ( used(Ref), rule(Ref, Rule) )), Rules),
        member(Budget, [6_000, 40_000]),
        foldl(narrow(Goal, Budget), Rules, [], Edits),
        culprit(Goal, Edits, How, Sites),
        \+ ( Wanted \== all, member(Site, Sites), ended(Site, Count), Count > 2 * Wanted )
    ->  convlist(sliced_clause(Edits), Rules, Unordered),
        sort(place, @=<, Unordered, Clauses),
        maplist(culprit_site, Sites, Culprits),
        calls(Goal, Edits, Sites, Calls, Same),
        reply(_{clauses: Clauses, how: How, culprits: Culprits, calls: Calls, same: Same})
    ;   true
    ).

running(Goal0, Wanted, Options, Budget) :-
    copy_term(Goal0, Goal),
    within(Budget, ( call_nth(prove(Goal, Options, _), Count), Count == Wanted ), limit).

seen(entered(origin(Ref, _, _, _), _, _), _) :-
    \+ used(Ref),
    assertz(used(Ref)).
seen(commits(cut(Site)), _) :-
    \+ was_cut(Site),
    assertz(was_cut(Site)).
seen(after(Step), _) :-
    step_site(Step, Site),
    (   retract(ended(Site, Before))
    ->  Count is Before + 1
    ;   Count = 1
    ),
    assertz(ended(Site, Count)).

narrow(Goal, Budget, Rule, Edits0, Edits) :-
    (   edit(Rule, Edit),
        running(Goal, all, [Edit|Edits0], Budget)
    ->  Edits = [Edit|Edits0]
    ;   Edits = Edits0
    ).

edit(rule(_, Steps, _, origin(Ref, _, _, _)), Edit) :-
    append(Before, After, Steps),
    \+ ( inner_step(After, cut(Site)), was_cut(Site) ),
    (   Before == []
    ->  Edit = without(Ref)
    ;   After = [Step|_]
    ->  step_site(Step, site(Id, _, _, _)),
        Edit = false(Id)
    ).

		 /*******************************
		 *       WHAT GOES ROUND        *
		 *******************************/

% The slice has to show its loop: by its depth, by one call's answers, or by one call that never returns.
culprit(Goal0, Edits, How, Sites) :-
    copy_term(Goal0, Goal),
    Last = last(none, 0),
    within(300_000, forall(prove(Goal, [watch(grader_explain_loop:probe(Last))|Edits], _), true), Ending),
    (   Ending = raised(grader_stop(loop(How, Found)))
    ->  sort(Found, Sites0)
    ;   Ending == limit,
        Last = last(Site, Since),
        statistics(inferences, Now),
        Now - Since > 100_000
    ->  How-Sites0 = stays-[Site]
    ),
    exclude(==(none), Sites0, Sites),
    Sites \== [].

probe(_, entered(_, _, _), frame(_, _, Sites, 150)) :-
    length(Latest, 24),
    append(Latest, _, Sites),
    msort(Latest, Sorted),
    clumped(Sorted, Counts),
    findall(Site, ( member(Site-Count, Counts), Count > 3 ), Cycle),
    throw(grader_stop(loop(recurs, Cycle))).
probe(Last, before(goal(Goal, Site)), _) :-
    \+ interpreted(Goal),
    statistics(inferences, Now),
    nb_setarg(1, Last, Site),
    nb_setarg(2, Last, Now),
    Site = site(Id, _, _, _),
    flag_for(Id, Flag),
    flag(Flag, _, 0).
probe(_, after(goal(Goal, Site)), _) :-
    \+ interpreted(Goal),
    Site = site(Id, _, _, _),
    flag_for(Id, Flag),
    flag(Flag, Count, Count + 1),
    Count >= 150,
    throw(grader_stop(loop(generates, [Site]))).

flag_for(Id, Flag) :-
    format(atom(Flag), '$~w', [Id]).

culprit_site(Site, _{place: Place, written: Written}) :-
    place(Site, Place),
    written(Site, Written).

% The first calls at the culprit's site, each made under the one before.
calls(Goal0, Edits, [Site|_], Texts, Same) :-
    copy_term(Goal0, Goal),
    within(100_000, forall(prove(Goal, [watch(grader_explain_loop:note_call(Site))|Edits], _), true), _),
    findall(Call, asked_at(_, Call), Calls),
    (   append(Start, [Again|_], Calls),
        member(Earlier, Start),
        Earlier =@= Again
    ->  append(Start, [Again], Shown),
        Same = true
    ;   findall(Call, limit(4, member(Call, Calls)), Shown),
        Same = false
    ),
    findall(Text, ( member(Call, Shown), call_text(Call, Text) ), Texts).

note_call(Site, before(goal(_:Goal, Site)), frame(_, _, _, Depth)) :-
    forall(( asked_at(Deeper, _), Deeper >= Depth ), retractall(asked_at(Deeper, _))),
    copy_term_nat(Goal, Plain),
    assertz(asked_at(Depth, Plain)),
    aggregate_all(count, asked_at(_, _), 12),
    throw(grader_stop(enough)).

sliced_clause(Edits, rule(Own, Steps, _, Origin),
              _{place: Place, head: Head, goals: Goals, stopped: Stopped, grammar: Grammar}) :-
    Origin = origin(Ref, _, _, Head),
    \+ memberchk(without(Ref), Edits),
    place(Origin, Place),
    (   append(Kept, [Step|_], Steps),
        step_site(Step, site(Id, _, _, _)),
        memberchk(false(Id), Edits)
    ->  Stopped = true
    ;   Kept-Stopped = Steps-false
    ),
    (   non_terminal_goal(Own)
    ->  Grammar = true,
        convlist(grammar_step_text, Kept, Goals)
    ;   Grammar = false,
        maplist(step_text, Kept, Goals)
    ).

% Fails for a step that reads no token.
grammar_step_text(Step, Text) :-
    step_text(Step, Written),
    (   Step = goal(_:terminals(Tokens, _, _), _)
    ->  Tokens \== [],
        Text = Written
    ;   Step = goal(_:Goal, _),
        \+ non_terminal_goal(Goal)
    ->  format(string(Text), "{~w}", [Written])
    ;   Text = Written
    ).

step_text(Step, Text) :-
    step_site(Step, Site),
    written(Site, Written),
    (   Step = if(Kind, _, Then, Else, _),
        Then \== []
    ->  maplist(steps_text, [Then, Else], [ThenText, ElseText]),
        (   Else = [goal(system:fail, _)]
        ->  format(string(Text), "( ~w ~w ~w )", [Written, Kind, ThenText])
        ;   format(string(Text), "( ~w ~w ~w ; ~w )", [Written, Kind, ThenText, ElseText])
        )
    ;   Text = Written
    ).

steps_text(Steps, Text) :-
    maplist(step_text, Steps, Texts),
    (   Texts == []
    ->  Text = true
    ;   atomic_list_concat(Texts, ', ', Text)
    ).
