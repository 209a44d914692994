% Run these with: swipl -g run_tests -t halt cut.plt

:- consult('cut.pl').

:- begin_tests(cut).

test(larger, Larger == 2) :- larger(2, 1, Larger).
test(larger_is_steadfast, fail) :- larger(2, 1, 1).
test(band, Band == pass) :- band(40, Band).
test(first_negative, N == -2) :- first_negative([1, -2, -1], N).
test(add_new, List == [a, b]) :- add_new(b, [a, b], List).
test(split, N-O == [-2]-[1, 0]) :- split([1, -2, 0], N, O).

:- end_tests(cut).
