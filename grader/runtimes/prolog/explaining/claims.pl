:- module(grader_claims,
          [ use_declared/1,     % +Texts
            goal_of/2,          % +Arguments, -Goal
            plain_goal/2,       % +Goal, -Plain
            bound_query/3,      % +Query, +Text, -Instance
            declared_as/4,      % +Goal, -Index, -Arguments, -Modes
            claim/2             % +Goal, -Claim
          ]).

/** <module> Goals that the reference engine can say are true or false

Those are the goals of predicates that the assignment declares. A helper's name
means nothing, unless a declared predicate does no more than pass its arguments to it.
*/

:- use_module(library(lists)).
:- use_module(grammar, [whole_phrase/2]).
:- use_module('../loading/program', [own/1]).
:- use_module(rules).
:- use_module('../wire').

:- dynamic declared/4.          % Goal, Index, Arguments, Modes

%!  use_declared(+Declared:list(pair)) is det.
%
%   Each is Call-Modes, where the text Call holds Arguments-Goal. The first is the one being explained.

use_declared(Declared) :-
    forall(( nth0(Index, Declared, Text-Modes), wire_term(Text, Arguments-Goal) ),
           assertz(declared(Goal, Index, Arguments, Modes))),
    forall(declared(Goal, Index, Arguments, Modes), declare_helpers(Goal, Index, Arguments, Modes)).

declare_helpers(Goal, Index, Arguments, Modes) :-
    (   once(stands_for(Goal, Helper)),
        \+ declared(Helper, _, _, _)
    ->  assertz(declared(Helper, Index, Arguments, Modes)),
        declare_helpers(Helper, Index, Arguments, Modes)
    ;   true
    ).

stands_for(Phrase, Goal) :-
    plain_goal(Phrase, Goal),
    Goal \== Phrase.
stands_for(Goal, Helper) :-
    own(user:Goal),
    predicate_property(user:Goal, number_of_clauses(1)),
    students_rule(user:Goal, rule(Head, [goal(Module:Helper, _)], _, _)),
    subsumes_term(Head, Goal),
    Head = Goal,
    own(Module:Helper),
    Goal =.. [_|Arguments],
    Helper =.. [_|Passed],
    msort(Arguments, Same),
    msort(Passed, Others),
    Others == Same.

%!  plain_goal(+Goal, -Plain) is det.
%
%   A grammar rule is called through phrase/2, and Plain is what that calls.

plain_goal(Goal, Plain) :-
    (   Goal = phrase(Rule, List)
    ->  Rule =.. Parts,
        append(Parts, [List, []], All),
        Plain =.. All
    ;   Plain = Goal
    ).

goal_of(Arguments, Goal) :-
    once(declared(Goal, 0, Arguments, _)).

%!  bound_query(+Query, +Text, -Instance) is det.
%
%   Text holds values for the variables of Query, as far as they fit.

bound_query(Query, Text, Instance) :-
    copy_term(Query, Instance),
    term_variables(Instance, Variables),
    ignore(( wire_term(Text, Values), Values = Variables )).

declared_as(Goal, Index, Arguments, Modes) :-
    declared(Pattern, Index, Arguments, Modes),
    subsumes_term(Pattern, Goal),
    !,
    Pattern = Goal.

%!  claim(+Goal, -Claim) is det.
%
%   Claim is [Index, Arguments], or `null`.

claim(Goal, Claim) :-
    (   acyclic_term(Goal),
        write_length(Goal, _, [max_length(2000), attributes(ignore)]),
        copy_term_nat(Goal, Plain),
        whole_phrase(Plain, Whole),
        declared_as(Whole, Index, Arguments, _)
    ->  wire_text(Arguments, Text),
        Claim = [Index, Text]
    ;   Claim = null
    ).
