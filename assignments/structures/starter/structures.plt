% Run these with: swipl -g run_tests -t halt structures.plt

:- consult('structures.pl').

:- begin_tests(structures).

test(resistance, [nondet, true(abs(Ohms - 1.75) < 1.0e-9)]) :-
    resistance(series(resistor(1), parallel(resistor(1), resistor(3))), Ohms).
test(double, set(Doubled == [plus(x, neg(6))])) :-
    double(plus(x, neg(3)), Doubled).
test(mirror, set(Tree == [node(nil, 2, node(nil, 1, nil))])) :-
    mirror(node(node(nil, 1, nil), 2, nil), Tree).
test(insert_a_key_that_is_there, set(Tree == [node(nil, 1, nil)])) :-
    insert(1, node(nil, 1, nil), Tree).

:- end_tests(structures).
