% Run these with: swipl -g run_tests -t halt lists.plt

:- consult('lists.pl').

:- begin_tests(list_recursion).

test(final_item, set(Item == [c])) :- final([a, b, c], Item).
test(empty_list_has_no_final_item, fail) :- final([], _).
test(size, set(Size == [3])) :- size([a, b, a], Size).
test(join_splits, set(F-B == [[]-[a], [a]-[]])) :- join(F, B, [a]).
test(pick_from_any_place, set(Rest == [[a, b], [b, a]])) :- pick(a, [a, b, a], Rest).
test(stutter_backwards, set(List == [[a, b]])) :- stutter(List, [a, a, b, b]).
test(compress, set(C == [[a, b, a]])) :- compress([a, a, b, a], C).

:- end_tests(list_recursion).
