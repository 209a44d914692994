% expect: tickets wrong_answer
% expect: queue error
% expect: ways right
% expect: ways_speed inefficient
:- dynamic ticket/1.
ticket(0).
next_ticket(N) :- ticket(Old), N is Old + 1, assertz(ticket(N)).
reset_tickets :- retractall(ticket(_)), assertz(ticket(0)).

join_queue(P) :- ( queued(P) -> true ; assertz(queued(P)) ).
serve(P) :- queued(P), !, retract(queued(P)).
waiting(P) :- queued(P).

ways(0, 1).
ways(1, 1).
ways(2, 2).
ways(N, W) :- N > 2, A is N - 1, B is N - 2, C is N - 3, ways(A, X), ways(B, Y), ways(C, Z), W is X + Y + Z.
