% Run these with: swipl -g run_tests -t halt meta.plt

:- consult('../given/goals.pl').
:- consult('meta.pl').

:- begin_tests(meta).

test(map, set(Ys == [[2, 3]])) :- map(add(1), [1, 2], Ys).
test(map_gives_every_answer, set(Ys == [[0], [2]])) :- map(near, [1], Ys).
test(keep, set(Kept == [[0, 2]])) :- keep(even, [0, 1, 2], Kept).
test(rename, set(Term == [f(a, 1)])) :- rename(g(a, 1), f, Term).
test(subterm, set(Part == [a, f(a)])) :- subterm(Part, f(a)).
test(replace, set(Term == [g(b, f(b))])) :- replace(a, b, g(a, f(a)), Term).

:- end_tests(meta).
