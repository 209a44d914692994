% Run these with: swipl -g run_tests -t halt accumulators.plt

:- consult('accumulators.pl').

:- begin_tests(accumulators).

test(total, set(Sum == [6])) :- total([1, 2, 3], Sum).
test(flip, set(Flipped == [[c, b, a]])) :- flip([a, b, c], Flipped).
test(digits_value, set(Value == [209])) :- digits_value([2, 0, 9], Value).
test(fibonacci, set(F == [8])) :- fibonacci(6, F).
test(fibonacci_is_quick, F == 102334155) :-
    call_with_inference_limit(once(fibonacci(40, F)), 10000, _).

:- end_tests(accumulators).
