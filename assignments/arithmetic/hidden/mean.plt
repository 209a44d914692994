:- begin_tests(mean).

test(one_number, true(Mean =:= 7)) :-
    mean([7], Mean).
test(keeps_the_fraction, true(abs(Mean - 4 / 3) < 1.0e-9)) :-
    mean([1, 1, 2], Mean).
test(negative_numbers_and_floats, true(abs(Mean + 0.5) < 1.0e-9)) :-
    mean([-4, 2.5, 0], Mean).
test(no_other_answer, fail) :-
    mean([1, 2, 6], Mean),
    Mean =\= 3.
test(accepts_the_right_mean, nondet) :-
    mean([1, 2], 1.5).
test(refuses_a_wrong_mean, fail) :-
    mean([1, 2], 2).
test(empty_list, error(domain_error(non_empty_list, []))) :-
    mean([], _).
test(not_a_number, error(type_error(_, _))) :-
    mean([1, two], _).

:- end_tests(mean).
