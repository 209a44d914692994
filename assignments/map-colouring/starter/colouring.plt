% Run these with: swipl -g run_tests -t halt colouring.plt

:- consult('colouring.pl').

:- begin_tests(colouring).

test(regions, set(Sorted == [[p, q, r]])) :-
    regions([q-p, q-r], Regions),
    msort(Regions, Sorted).
test(clash, nondet) :-
    clash([p-q], [q-red, p-red]).
test(one_border, [nondet, true(P \== Q)]) :-
    colouring([p-q], [red, green], Colouring),
    msort(Colouring, [p-P, q-Q]).
test(too_few_colours, fail) :-
    colouring([p-q, q-r, r-p], [red, green], _).
test(fewest_colours, set(Count == [3])) :-
    fewest_colours([p-q, q-r, r-p], Count).

:- end_tests(colouring).
