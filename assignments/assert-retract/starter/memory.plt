% Run these with: swipl -g run_tests -t halt memory.plt

:- consult('memory.pl').

:- begin_tests(memory).

test(tickets, [nondet, true(A-B == 1-2)]) :-
    reset_tickets, next_ticket(A), next_ticket(B).
test(first_come_first_served, [nondet, true(A-B == ann-bob)]) :-
    join_queue(ann), join_queue(bob), serve(A), serve(B).
test(a_failed_sale_changes_nothing, [nondet, true(Amount == 2)]) :-
    deliver(nut, 2), \+ sell(nut, 3), in_stock(nut, Amount), sell(nut, 2).
test(ways, set(Ways == [7])) :-
    ways(4, Ways).

:- end_tests(memory).
