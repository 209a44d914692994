% Run these with: swipl -g run_tests -t halt queens.plt

:- consult('queens.pl').

:- begin_tests(queens).

test(triples, set([A, B, C] == [[3, 4, 5], [6, 8, 10]])) :- triple(10, A, B, C).
test(subset_sum, set(Chosen == [[1, 2], [3]])) :- subset_sum([1, 2, 3], 3, Chosen).
test(safe, nondet) :- safe([2, 4, 1, 3]).
test(far_diagonal, fail) :- safe([1, 5, 3]).
test(four_queens, set(Rows == [[2, 4, 1, 3], [3, 1, 4, 2]])) :- queens(4, Rows).
test(twelve_queens_quickly, true(is_list(Rows))) :-
    call_with_inference_limit(once(queens(12, Rows)), 5000000, _).

:- end_tests(queens).
