:- module(grader_answer,
          [ report_answer/2,    % +Values, +Arguments-Types
            sized_answer/3      % +Values, +Arguments-Types, -Answer
          ]).

/** <module> An answer as a plain term

Values are those of the query's variables, from the left. An answer is one of

  - Values, if they are ground;
  - v(Values), with variables;
  - c(Values, Goals, Instances, Complete), with constraints;
  - `cyclic`, or `huge`.

Constraints are the program's own code, so their instances are found here.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../declaring/types').
:- use_module('../generating/values').
:- use_module('../wire').

report_answer(Values, Typed) :-
    (   ground(Values),
        acyclic_term(Values)
    ->  format(grader_out, '\x1f\~W', [Values, [quoted(true), ignore_ops(true), module(grader_wire)]])
    ;   sized_answer(Values, Typed, Answer),
        term_field(Answer)
    ).

%!  sized_answer(+Values, +Typed, -Answer) is det.
%
%   A term that shares its parts can be built in a moment and never written.

sized_answer(Values, Typed, Answer) :-
    (   \+ acyclic_term(Values)
    ->  Answer = cyclic
    ;   \+ small(Values)
    ->  Answer = huge
    ;   ground(Values)
    ->  Answer = Values
    ;   term_attvars(Values, [])
    ->  Answer = v(Values)
    ;   copy_term(Values, Plain, Goals),
        (   small(Goals)
        ->  constrained_instances(Values, Typed, Instances, Complete),
            Answer = c(Plain, Goals, Instances, Complete)
        ;   Answer = huge
        )
    ).

small(Term) :-
    catch(write_length(Term, _, [max_length(200_000), ignore_ops(true), cycles(true)]), error(_, _), fail).

constrained_instances(Values, Arguments-Types, Instances, Complete) :-
    term_attvars(Values, Constrained),
    (   forall(slots(Types, Arguments, Slots), maplist(bounded, Slots))
    ->  Most = 1000,
        Bounded = true
    ;   Most = 40,
        Bounded = false
    ),
    Found = found([]),
    call_with_inference_limit(forall(limit(Most, instance(Values, Arguments, Types, Constrained, Instance)),
                                     keep(Found, Instance)),
                              1_000_000, Result),
    !,
    arg(1, Found, Latest),
    reverse(Latest, Repeated),
    list_to_set(Repeated, Instances),
    (   Bounded == true,
        Result \== inference_limit_exceeded,
        \+ length(Latest, Most)
    ->  Complete = true
    ;   Complete = false
    ).

keep(Found, Instance) :-
    arg(1, Found, Others),
    duplicate_term(Instance, Copy),
    nb_linkarg(1, Found, [Copy|Others]).

bounded(distinct(_)).
bounded(Variable-Type) :-
    (   finite_domain(Variable)
    ->  true
    ;   finite(Type),
        length(Tried, 100),
        \+ first_values(Type, 100, Tried)
    ).

finite_domain(Variable) :-
    get_attr(Variable, clpfd, _),
    clpfd:fd_size(Variable, Size),
    integer(Size).

instance(Values, Arguments, Types, Constrained, Instance) :-
    slots(Types, Arguments, Slots),
    % A constraint may raise on a value of another type, which then is no instance.
    maplist(fill, Slots),
    slots_hold(Slots),
    solvable(Constrained),
    copy_term_nat(Values, Instance).

fill(distinct(_)).
fill(Variable-Type) :-
    (   ground(Variable)
    ->  true
    ;   candidate(Variable, Type, Value),
        catch(Variable = Value, error(_, _), fail)
    ).

candidate(Variable, Type, Value) :-
    (   finite_domain(Variable)
    ->  clpfd:fd_dom(Variable, Domain),
        in_domain(Domain, Value),
        conforms(Type, Value)
    ;   finite(Type)
    ->  first_values(Type, 100, Values),
        member(Value, Values)
    ;   first_values(Type, 6, Values),
        (   get_attr(Variable, clpfd, _),
            ( clpfd:fd_inf(Variable, Bound) ; clpfd:fd_sup(Variable, Bound) ),
            integer(Bound),
            member(Step, [0, 1, -1]),
            Value is Bound + Step
        ;   member(Value, Values)
        )
    ).

in_domain(Value, Value) :-
    integer(Value).
in_domain('..'(Low, High), Value) :-
    between(Low, High, Value).
in_domain(Left \/ Right, Value) :-
    (   in_domain(Left, Value)
    ;   in_domain(Right, Value)
    ).

% Constraints may remain on variables that the answer does not show.
solvable(Constrained) :-
    include(finite_domain, Constrained, Hidden),
    (   Hidden == []
    ->  true
    ;   \+ \+ clpfd:label(Hidden)
    ).
