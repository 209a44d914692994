% Run these with: swipl -g run_tests -t halt arithmetic.plt

:- consult('arithmetic.pl').

:- begin_tests(arithmetic).

test(water_boils, [nondet, true(F =:= 212)]) :- fahrenheit(100, F).
test(factorial, set(F == [120])) :- factorial(5, F).
test(greatest_divisor, set(D == [4])) :- greatest_divisor(12, 8, D).
test(primes, set(N == [2, 3, 5, 7])) :- between(0, 10, N), prime(N).
test(range, all(N == [1, 2, 3])) :- range(1, 3, N).
test(mean, [nondet, true(Mean =:= 2.5)]) :- mean([1, 4], Mean).
test(mean_of_nothing, error(domain_error(non_empty_list, []))) :- mean([], _).

:- end_tests(arithmetic).
