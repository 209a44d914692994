% Run these with: swipl -g run_tests -t halt family.plt

:- consult('../given/small_family.pl').
:- consult('family.pl').

:- begin_tests(family).

test(mother_of_cal, set(Who == [ann])) :- mother(Who, cal).
test(grandparents_of_eve, set(Who == [ann, bob])) :- grandparent(Who, eve).
test(siblings_of_cal, set(Who == [dee])) :- sibling(cal, Who).
test(nobody_is_their_own_sibling, fail) :- sibling(cal, cal).
test(every_aunt, set(Aunt-Child == [dee-eve])) :- aunt(Aunt, Child).
test(cousins_of_fay, set(Who == [eve])) :- cousin(Who, fay).
test(ancestors_of_eve, set(Who == [ann, bob, cal])) :- ancestor(Who, eve).

:- end_tests(family).
