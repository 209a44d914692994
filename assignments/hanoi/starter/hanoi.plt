% Run these with: swipl -g run_tests -t halt hanoi.plt

:- consult('hanoi.pl').

:- begin_tests(hanoi).

test(one_disk, Text == "Move top disk from left to right\n") :-
    with_output_to(string(Text), move(1, left, right, centre)).
test(no_disks, set(Moves == [[]])) :-
    moves(0, left, right, centre, Moves).
test(two_disks, set(Moves == [[left-centre, left-right, centre-right]])) :-
    moves(2, left, right, centre, Moves).
test(count, set(Count == [7])) :-
    move_count(3, Count).

:- end_tests(hanoi).
