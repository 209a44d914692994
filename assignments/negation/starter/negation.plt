% Run these with: swipl -g run_tests -t halt negation.plt

:- consult('../given/records.pl').
:- consult('negation.pl').

:- begin_tests(negation).

test(idle, set(Who == [dee])) :- idle(Who).
test(alone, set(Who-Course == [ann-ai, cal-logic])) :- alone(Who, Course).
test(eligible, set(Course == [ai])) :- eligible(ann, Course).
test(only_in, set(X == [a, c])) :- only_in(X, [a, b, c], [b]).
test(distinct, nondet) :- all_distinct_items([a, b]).
test(not_distinct, fail) :- all_distinct_items([a, b, a]).

:- end_tests(negation).
