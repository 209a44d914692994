:- module(gnu_fd_search, [fd_labeling/1, fd_labeling/2, fd_labelingff/1, fd_minimize/2, fd_maximize/2]).

/** <module> GNU Prolog's labeling and optimisation, with answers in its order
*/

:- use_module(library(apply)).
:- use_module(library(clpfd)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(fd_variables).

:- meta_predicate
    fd_minimize(0, ?),
    fd_maximize(0, ?).

fd_labeling(Variables) :-
    labeled(fd_labeling/1, Variables, []).

fd_labeling(Variables, Options) :-
    labeled(fd_labeling/2, Variables, Options).

fd_labelingff(Variables) :-
    labeled(fd_labelingff/1, Variables, [variable_method(ff)]).

labeled(Caller, Variables, Options) :-
    must_be_list(Caller, Options),
    maplist(must_be_option(Caller), Options),
    as_list(Caller, Variables, List),
    reverse([variable_method(standard), value_method(min), reorder(true), backtracks(_)|Options], Latest),
    memberchk(variable_method(Choice), Latest),
    memberchk(value_method(Order), Latest),
    memberchk(reorder(Reorder), Latest),
    memberchk(backtracks(Backtracks), Latest),
    Counter = backtracks(0),
    (   Choice == standard
    ->  maplist(in_turn(Caller, Order, Counter), List)
    ;   maplist(has_domain(Caller), List),
        best_first(List, Choice, Reorder, Order, Counter)
    ),
    arg(1, Counter, Backtracks).

must_be_option(Caller, Option) :-
    (   nonvar(Option),
        Option = backtracks(_)
    ->  true
    ;   \+ ground(Option)
    ->  raise(Caller, instantiation_error)
    ;   Option =.. [Name, Value],
        option_values(Name, Values),
        memberchk(Value, Values)
    ->  true
    ;   raise(Caller, domain_error(fd_labeling_option, Option))
    ).

option_values(variable_method, [standard, first_fail, ff, most_constrained, smallest, largest, max_regret, random]).
option_values(value_method, [min, max, middle, limits, bounds, bisect, random]).
option_values(reorder, [true, false]).

in_turn(Caller, Order, Counter, Variable) :-
    has_domain(Caller, Variable),
    assign(Variable, Order, Counter).

		 /*******************************
		 *      THE NEXT VARIABLE       *
		 *******************************/

best_first(List, Choice, Reorder, Order, Counter) :-
    include(var, List, Open),
    (   Open = [First|Others]
    ->  rank(Choice, First, Rank),
        foldl(better(Choice), Others, Passed, Rank-First, _-Best),
        assign(Best, Order, Counter),
        (   Reorder == true
        ->  best_first(Passed, Choice, Reorder, Order, Counter)
        ;   best_first(Open, Choice, Reorder, Order, Counter)
        )
    ;   true
    ).

% A variable that is beaten takes the place of the one that beat it, which decides later ties.
better(Choice, Variable, Passed, Rank0-Best0, Best) :-
    rank(Choice, Variable, Rank),
    (   Rank @< Rank0
    ->  Passed-Best = Best0-(Rank-Variable)
    ;   Passed-Best = Variable-(Rank0-Best0)
    ).

% The least rank is taken first.
rank(first_fail, Variable, Size) :-
    fd_size(Variable, Size).
rank(ff, Variable, Size) :-
    fd_size(Variable, Size).
rank(most_constrained, Variable, Size-Freedom) :-
    fd_size(Variable, Size),
    freedom(Variable, Freedom).
rank(smallest, Variable, Least-Freedom) :-
    fd_inf(Variable, Least),
    freedom(Variable, Freedom).
rank(largest, Variable, Rank-Freedom) :-
    fd_sup(Variable, Most),
    Rank is -Most,
    freedom(Variable, Freedom).
rank(max_regret, Variable, Rank-Freedom) :-
    findall(Value, limit(2, domain_value(Variable, Value)), [Least, Next]),
    Rank is Least - Next,
    freedom(Variable, Freedom).
rank(random, _, Rank) :-
    Rank is random_float.

freedom(Variable, Freedom) :-
    fd_degree(Variable, Constraints),
    Freedom is -Constraints.

		 /*******************************
		 *        THE NEXT VALUE        *
		 *******************************/

assign(Variable, Order, Counter) :-
    (   integer(Variable)
    ->  true
    ;   value(Order, Variable, Value, Next),
        (   Order == bisect
        ->  ( Variable #=< Value ; backtracked(Counter), Variable #> Value )
        ;   ( Variable = Value ; backtracked(Counter), Variable #\= Value )
        ),
        assign(Variable, Next, Counter)
    ).

backtracked(Counter) :-
    arg(1, Counter, Before),
    Count is Before + 1,
    nb_setarg(1, Counter, Count).

% value(+Order, +Variable, -Value, -NextOrder)
value(min, Variable, Value, min) :-
    fd_inf(Variable, Value).
value(max, Variable, Value, max) :-
    fd_sup(Variable, Value).
value(limits, Variable, Value, upper_limit) :-
    fd_inf(Variable, Value).
value(bounds, Variable, Value, upper_limit) :-
    fd_inf(Variable, Value).
value(upper_limit, Variable, Value, limits) :-
    fd_sup(Variable, Value).
value(middle, Variable, Value, middle) :-
    middle(Variable, Value).
value(bisect, Variable, Value, bisect) :-
    middle(Variable, Value).
value(random, Variable, Value, random) :-
    fd_size(Variable, Size),
    Place is 1 + random(Size),
    nth_value(Place, Variable, Value).

middle(Variable, Value) :-
    fd_size(Variable, Size),
    Place is Size // 2,
    nth_value(Place, Variable, Value).

nth_value(Place, Variable, Value) :-
    fd_dom(Variable, Domain),
    phrase(intervals(Domain), Intervals),
    nth_in(Intervals, Place, Value).

intervals(Domain) -->
    (   { Domain = Left \/ Right }
    ->  intervals(Left),
        intervals(Right)
    ;   { integer(Domain) }
    ->  [Domain..Domain]
    ;   [Domain]
    ).

nth_in([Low..High|Intervals], Place, Value) :-
    Beyond is Place - (High - Low + 1),
    (   Beyond > 0
    ->  nth_in(Intervals, Beyond, Value)
    ;   Value is High + Beyond
    ).

		 /*******************************
		 *         OPTIMISATION         *
		 *******************************/

fd_minimize(Goal, Cost) :-
    as_fd_variable(fd_minimize/2, Cost),
    greatest(Worst),
    optimum(Goal, Cost, #<, fd_inf, Worst).

fd_maximize(Goal, Cost) :-
    as_fd_variable(fd_maximize/2, Cost),
    optimum(Goal, Cost, #>, fd_sup, 0).

% Goal starts afresh with each better bound, and once more with the best.
optimum(Goal, Cost, Better, Bound, Best) :-
    (   findall(Found, once(( call(Better, Cost, Best), Goal, call(Bound, Cost, Found) )), [Next])
    ->  optimum(Goal, Cost, Better, Bound, Next)
    ;   Cost = Best,
        call(Goal)
    ).
