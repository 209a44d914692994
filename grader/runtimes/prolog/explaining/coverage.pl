:- module(grader_coverage,
          [ add_probes/2,       % +Indicators, +Barred
            cover/3,            % +Call, +Budget, +Queries
            covered/2           % +Budget, :Goal
          ]).

/** <module> Which parts of the student's clauses each case runs

A _probe_ stands after each head and after each goal. Probes change the program, so this is only for a fork.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../editing/replacing').
:- use_module('../loading/state', [loaded_state/1, undone/2]).
:- use_module(prove, [within/3]).
:- use_module(rules).
:- use_module('../wire').

:- meta_predicate covered(+, 0).

:- dynamic probe/2.             % Origin, Site
:- dynamic always_reached/1.    % Number

%!  add_probes(+Indicators:list, +Barred:list) is det.
%
%   Probe the predicates that suspect_predicates/3 gives. Reply with each probe as [File, ClauseLine, Line].

add_probes(Indicators, Barred) :-
    suspect_predicates(Indicators, Barred, Heads),
    flag('$grader_probes', _, 0),
    maplist(probed_predicate, Heads, Probed),
    maplist(replace_clauses, Heads, Probed),
    findall([Name, First, Line],
            ( probe(origin(_, File, First, _), Site), place(Site, [_, Line]), atom_string(File, Name) ),
            Probes),
    reply(_{probes: Probes}).

probed_predicate(Head, Probed) :-
    clauses_of(Head, Clauses),
    maplist(probed_clause(Head), Clauses, Probed).

% A dynamic fact has to stay a fact, for retract/1. It is part of every case's first state.
probed_clause(Predicate, Ref-Clause, Probed) :-
    rule(Ref, rule(Head, Steps, _, Origin)),
    (   Origin == given
    ->  Probed = Clause
    ;   Steps == [],
        predicate_property(Predicate, dynamic)
    ->  new_probe(Origin, Origin, _:reached(Number)),
        assertz(always_reached(Number)),
        Probed = Clause
    ;   new_probe(Origin, Origin, Probe),
        probed_steps(Steps, Origin, Body),
        Probed = (Head :- Probe, Body)
    ).

new_probe(Origin, Site, grader_coverage:reached(Number)) :-
    assertz(probe(Origin, Site)),
    flag('$grader_probes', Before, Before + 1),
    Number is Before + 1.

probed_steps([], _, true).
probed_steps([Step|Steps], Origin, (Goal, Probe, Rest)) :-
    probed_step(Step, Origin, Goal),
    step_site(Step, Site),
    new_probe(Origin, Site, Probe),
    probed_steps(Steps, Origin, Rest).

probed_step(goal(Goal, _), _, Goal).
probed_step(cut(_), _, !).
probed_step(not(_, Negation, _), _, Negation).
probed_step(or(Left, Right, _), Origin, (First ; Second)) :-
    probed_steps(Left, Origin, First),
    probed_steps(Right, Origin, Second).
probed_step(if(Kind, Condition, Then, Else, _), Origin, (Choice ; Otherwise)) :-
    probed_steps(Condition, Origin, Test),
    probed_steps(Then, Origin, Body),
    probed_steps(Else, Origin, Otherwise),
    Choice =.. [Kind, Test, Body].

% Backtracking undoes the marks in Proof, so at an answer they are those of its proof.
reached(Number) :-
    b_getval('$grader_marks', Marks-Proof),
    (   arg(Number, Proof, 0)
    ->  setarg(Number, Proof, 1),
        ( arg(Number, Marks, 0) -> nb_setarg(Number, Marks, 1) ; true )
    ;   true
    ).

%!  cover(+Call, +Budget, +Queries:list(pair)) is det.
%
%   Call is Arguments-Goal. Each of Queries is Most-Arguments, and is run for at most so many answers.

cover(Arguments-Goal, Budget, Queries) :-
    loaded_state(State),
    forall(member(Most-Arguments, Queries), undone(State, covered(Budget, limit(Most, user:Goal)))).

%!  covered(+Budget, :Goal) is det.
%
%   Run Goal to its end. Reply with the inferences used, and with a digit for
%   each probe: 2 if it is in the proof of an answer, 1 if it was only reached, and else 0.

covered(Budget, Goal) :-
    flag('$grader_probes', Count, Count),
    findall(0, between(1, Count, _), Zeros),
    compound_name_arguments(Marks, marks, Zeros),
    duplicate_term(Marks, Proof),
    forall(always_reached(Always), nb_setarg(Always, Marks, 1)),
    b_setval('$grader_marks', Marks-Proof),
    abolish_all_tables,
    statistics(inferences, Before),
    within(Budget, forall(Goal, forall(arg(Number, Proof, 1), nb_setarg(Number, Marks, 2))), _),
    statistics(inferences, After),
    Used is After - Before,
    compound_name_arguments(Marks, _, Digits),
    atomic_list_concat(Digits, Text),
    format(grader_out, '\x1f\~d\x1f\~w', [Used, Text]),
    end_record,
    flush_output(grader_out).
