:- module(grader_suspects,
          [ suspect/2,          % +Predicates, -Kind
            left_recursive/2,   % +Predicate, -Site
            negation/1,         % +Goal
            arithmetic/1,       % +Term
            writes_state/1      % +Goal
          ]).

/** <module> Static check for the kinds of advice that could apply

For most programs none does, so they need not be traced.
*/

:- use_module(library(aggregate)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module('../loading/program').
:- use_module('../explaining/rules').

%!  suspect(+Predicates:list, -Kind) is nondet.

suspect(Predicates, Kind) :-
    member(Module:Head, Predicates),
    clause(Module:Head, Body, Ref),
    student_clause(Ref, _, _),
    (   body_goal(Module:Body, _:Goal),
        suspect_goal(Module:Goal, Kind)
    ;   first_goal(Body, First),
        repeats(Head, First),
        Kind = left_recursion
    ).

suspect_goal(_:(!), cut).
suspect_goal(_:Goal, unbound_negation) :-
    negation(Goal).
suspect_goal(_:Goal, state_left) :-
    writes_state(Goal).
suspect_goal(Module:Goal, unevaluated_arithmetic) :-
    compound(Goal),
    arg(_, Goal, Argument),
    arithmetic(Argument),
    ( Goal = (_ = _) ; own(Module:Goal) ).

first_goal(Body, First) :-
    (   nonvar(Body),
        Body = (Left, _)
    ->  first_goal(Left, First)
    ;   First = Body
    ).

negation(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [(\+)/1, not/1, (\=)/2]).

writes_state(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [assert, asserta, assertz, retract, retractall, abolish, flag, nb_setval, recorda, recordz]).

%!  arithmetic(+Term) is semidet.
%
%   Term is an operation on numbers and variables.

arithmetic(Term) :-
    compound(Term),
    compound_name_arguments(Term, Name, [Left, Right]),
    memberchk(Name, [+, -, *, /, //, mod]),
    forall(member(Part, [Left, Right]), ( var(Part) ; number(Part) ; arithmetic(Part) )).

%!  left_recursive(+Predicate, -Site) is nondet.
%
%   The first goal of a clause. A cut in an earlier clause may be what ends the recursion, and tabling does.

left_recursive(Predicate, Site) :-
    \+ predicate_property(Predicate, tabled),
    findall(Rule, students_rule(Predicate, Rule), Rules),
    append(Earlier, [rule(Head, [goal(_:First, Site)|_], _, _)|_], Rules),
    repeats(Head, First),
    \+ ( member(rule(_, Steps, _, _), Earlier), inner_step(Steps, cut(_)) ).

repeats(Head, Goal) :-
    callable(Goal),
    \+ \+ unfolds(Head-Goal, _, 4),
    \+ ( compound(Head),
         arg(_, Head, Whole),
         compound(Whole),
         arg(_, Goal, Part),
         smaller(Part, Whole)
       ).

unfolds(Clause, Call, Times) :-
    (   Times =:= 0
    ->  true
    ;   copy_term(Clause, Call-Next),
        Fewer is Times - 1,
        unfolds(Clause, Next, Fewer)
    ).

smaller(Part, Whole) :-
    term_variables(Part, [Variable|Variables]),
    forall(member(Own, [Variable|Variables]), sub_var(Own, Whole)),
    aggregate_all(count, sub_term(_, Part), Size),
    aggregate_all(count, sub_term(_, Whole), Larger),
    Size < Larger.
