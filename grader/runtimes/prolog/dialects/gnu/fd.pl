:- module(gnu_fd,
          [ (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2,
            (#=#)/2, (#\=#)/2, (#<#)/2, (#=<#)/2, (#>#)/2, (#>=#)/2,
            (#\)/1, (#<=>)/2, (#\<=>)/2, (##)/2, (#==>)/2, (#\==>)/2, (#/\)/2, (#\/\)/2, (#\/)/2, (#\\/)/2,
            fd_domain/2, fd_domain/3, fd_domain_bool/1, fd_prime/1, fd_not_prime/1,
            fd_var/1, non_fd_var/1, fd_min/2, fd_max/2, fd_size/2, fd_dom/2,
            fd_max_integer/1, fd_vector_max/1, fd_set_vector_max/1,
            fd_has_extra_cstr/1, fd_has_vector/1, fd_use_vector/1,
            fd_reified_in/4, fd_cardinality/2, fd_cardinality/3, fd_at_least_one/1, fd_at_most_one/1, fd_only_one/1,
            fd_all_different/1, fd_element/3, fd_element_var/3, fd_atmost/3, fd_atleast/3, fd_exactly/3,
            fd_relation/2, fd_relationc/2
          ]).

/** <module> GNU Prolog's finite-domain constraints

GNU Prolog drops the values above `vector_max` from a domain that has a hole.
Here they stay, so no solution is lost.
*/

:- use_module(library(apply)).
:- use_module(library(clpfd), [op(700, xfx, in), op(450, xfx, ..), (in)/2, all_different/1, element/3, sum/3,
                               fd_inf/2, fd_sup/2, transpose/2]).
:- use_module(library(lists)).
:- use_module(fd_expressions).
:- use_module(fd_variables).
:- include(operators).

X #= Y :- compared((#=)/2, #=, X, Y).
X #\= Y :- compared((#\=)/2, #\=, X, Y).
X #< Y :- compared((#<)/2, #<, X, Y).
X #=< Y :- compared((#=<)/2, #=<, X, Y).
X #> Y :- compared((#>)/2, #>, X, Y).
X #>= Y :- compared((#>=)/2, #>=, X, Y).

X #=# Y :- compared((#=#)/2, #=, X, Y).
X #\=# Y :- compared((#\=#)/2, #\=, X, Y).
X #<# Y :- compared((#<#)/2, #<, X, Y).
X #=<# Y :- compared((#=<#)/2, #=<, X, Y).
X #># Y :- compared((#>#)/2, #>, X, Y).
X #>=# Y :- compared((#>=#)/2, #>=, X, Y).

#\ X :- holds((#\)/1, #\ X).
X #<=> Y :- holds((#<=>)/2, X #<=> Y).
X #\<=> Y :- holds((#\<=>)/2, X #\<=> Y).
X ## Y :- holds((##)/2, X ## Y).
X #==> Y :- holds((#==>)/2, X #==> Y).
X #\==> Y :- holds((#\==>)/2, X #\==> Y).
X #/\ Y :- holds((#/\)/2, X #/\ Y).
X #\/\ Y :- holds((#\/\)/2, X #\/\ Y).
X #\/ Y :- holds((#\/)/2, X #\/ Y).
X #\\/ Y :- holds((#\\/)/2, X #\\/ Y).

		 /*******************************
		 *           DOMAINS            *
		 *******************************/

fd_domain(Variables, Low, High) :-
    must_be_integer(fd_domain/3, Low),
    must_be_integer(fd_domain/3, High),
    as_list(fd_domain/3, Variables, List),
    maplist(bounded(fd_domain/3, Low, High), List).

fd_domain_bool(Variables) :-
    as_list(fd_domain_bool/1, Variables, List),
    maplist(bounded(fd_domain_bool/1, 0, 1), List).

bounded(Caller, Low, High, Variable) :-
    (   var(Variable)
    ->  true
    ;   has_domain(Caller, Variable)
    ),
    within(Low, High, Variable).

fd_domain(Variables, Values) :-
    integers(fd_domain/2, Values),
    as_list(fd_domain/2, Variables, List),
    maplist(among(fd_domain/2, Values), List).

among(Caller, [First|Values], Variable) :-
    bounded(Caller, 0, inf, Variable),
    foldl(joined, Values, First, Domain),
    Variable in Domain.

joined(Value, Domain, Domain \/ Value).

integers(Caller, List) :-
    must_be_list(Caller, List),
    maplist(must_be_integer(Caller), List).

fd_variables(Caller, List) :-
    must_be_list(Caller, List),
    maplist(as_fd_variable(Caller), List).

fd_prime(Variable) :-
    fd_vector_max(Most),
    findall(N, ( between(0, Most, N), prime(N) ), Values),
    among(fd_prime/1, Values, Variable).

fd_not_prime(Variable) :-
    fd_vector_max(Most),
    findall(N, ( between(0, Most, N), \+ prime(N) ), Values),
    among(fd_not_prime/1, Values, Variable).

prime(N) :-
    N >= 2,
    Root is truncate(sqrt(N)),
    \+ ( between(2, Root, Divisor), N mod Divisor =:= 0 ).

fd_var(Term) :-
    clpfd:fd_var(Term).

non_fd_var(Term) :-
    \+ fd_var(Term).

fd_min(Variable, Least) :-
    has_domain(fd_min/2, Variable),
    fd_inf(Variable, Least).

fd_max(Variable, Most) :-
    has_domain(fd_max/2, Variable),
    fd_sup(Variable, Most).

fd_size(Variable, Size) :-
    has_domain(fd_size/2, Variable),
    clpfd:fd_size(Variable, Size).

fd_dom(Variable, Values) :-
    has_domain(fd_dom/2, Variable),
    findall(Value, domain_value(Variable, Value), Values).

fd_max_integer(Greatest) :-
    greatest(Greatest).

fd_vector_max(Most) :-
    (   nb_current(vector_max, Set)
    ->  Most = Set
    ;   Most = 127
    ).

% A vector is a whole number of 64-bit words.
fd_set_vector_max(Wanted) :-
    must_be_integer(fd_set_vector_max/1, Wanted),
    Most is Wanted \/ 63,
    nb_setval(vector_max, Most).

fd_has_extra_cstr(Variable) :-
    has_domain(fd_has_extra_cstr/1, Variable),
    fail.

fd_has_vector(Variable) :-
    has_domain(fd_has_vector/1, Variable),
    clpfd:fd_dom(Variable, _ \/ _).

fd_use_vector(Variable) :-
    has_domain(fd_use_vector/1, Variable).

		 /*******************************
		 *           COUNTING           *
		 *******************************/

fd_reified_in(Variable, Low, High, Truth) :-
    integers(fd_reified_in/4, [Low, High]),
    truth_value(fd_reified_in/4, Variable #>= Low #/\ Variable #=< High, Truth).

fd_cardinality(Formulas, Count) :-
    counted(fd_cardinality/2, Formulas, #=, Count).

fd_cardinality(Least, Formulas, Most) :-
    fd_domain(Count, Least, Most),
    counted(fd_cardinality/3, Formulas, #=, Count).

fd_at_least_one(Formulas) :-
    counted(fd_at_least_one/1, Formulas, #>=, 1).

fd_at_most_one(Formulas) :-
    counted(fd_at_most_one/1, Formulas, #=<, 1).

fd_only_one(Formulas) :-
    counted(fd_only_one/1, Formulas, #=, 1).

fd_atmost(Count, Variables, Value) :-
    occurs(fd_atmost/3, Value, Variables, #=<, Count).

fd_atleast(Count, Variables, Value) :-
    occurs(fd_atleast/3, Value, Variables, #>=, Count).

fd_exactly(Count, Variables, Value) :-
    occurs(fd_exactly/3, Value, Variables, #=, Count).

occurs(Caller, Value, Variables, Relation, Count) :-
    integers(Caller, [Count, Value]),
    fd_variables(Caller, Variables),
    maplist(equation(Value), Variables, Formulas),
    counted(Caller, Formulas, Relation, Count).

equation(Value, Variable, Variable #= Value).

counted(Caller, Formulas, Relation, Count) :-
    must_be_list(Caller, Formulas),
    as_fd_variable(Caller, Count),
    maplist(truth_value(Caller), Formulas, Truths),
    sum(Truths, Relation, Count).

		 /*******************************
		 *      LISTS OF VARIABLES      *
		 *******************************/

fd_all_different(Variables) :-
    fd_variables(fd_all_different/1, Variables),
    all_different(Variables).

fd_element(Index, Values, Value) :-
    integers(fd_element/3, Values),
    item(fd_element/3, Index, Values, Value).

fd_element_var(Index, Variables, Value) :-
    fd_variables(fd_element_var/3, Variables),
    item(fd_element_var/3, Index, Variables, Value).

item(Caller, Index, Items, Value) :-
    fd_variables(Caller, [Index, Value]),
    element(Index, Items, Value).

fd_relation(Rows, Variables) :-
    must_be_list(fd_relation/2, Rows),
    maplist(integers(fd_relation/2), Rows),
    Rows = [_|_],
    transpose(Rows, Columns),
    maplist(item(fd_relation/2, _), Columns, Variables).

fd_relationc(Columns, Variables) :-
    must_be_list(fd_relationc/2, Columns),
    maplist(integers(fd_relationc/2), Columns),
    maplist(item(fd_relationc/2, _), Columns, Variables).
