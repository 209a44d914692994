% Run these with: swipl -g run_tests -t halt grammar.plt

:- consult('../given/lexicon.pl').
:- consult('grammar.pl').

:- begin_tests(grammar).

test(balanced, nondet) :-
    phrase(balanced, [open, close, open, close]).
test(unbalanced, fail) :-
    phrase(balanced, [close, open]).
test(words_from_a_tree, set(Words == [[a, old, dog]])) :-
    phrase(noun_phrase(np(a, [old], dog)), Words).
test(tree_from_words, set(Tree == [s(np(the, [], cat), vp(sleeps))])) :-
    phrase(sentence(Tree), [the, cat, sleeps]).
test(minus_groups_to_the_left, set(Tree == [minus(minus(1, 2), 3)])) :-
    phrase(expression(Tree), [1, minus, 2, minus, 3]).

:- end_tests(grammar).
