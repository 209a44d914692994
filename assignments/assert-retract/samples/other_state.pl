% expect: tickets right
% expect: queue right
% expect: stock right
% expect: ways right
% expect: ways_speed right
next_ticket(N) :- flag(ticket, Old, Old + 1), N is Old + 1.
reset_tickets :- flag(ticket, _, 0).

:- dynamic queue/1, unit/1.
queue([]).
join_queue(P) :- waiting(P), !.
join_queue(P) :- retract(queue(Q)), append(Q, [P], R), assert(queue(R)).
serve(P) :- retract(queue([P|Q])), assert(queue(Q)).
waiting(P) :- queue(Q), member(P, Q).

deliver(Item, N) :- forall(between(1, N, _), assertz(unit(Item))).
sell(Item, N) :- in_stock(Item, Have), Have >= N, forall(between(1, N, _), once(retract(unit(Item)))).
in_stock(Item, N) :- bagof(x, unit(Item), Units), length(Units, N).

:- table ways/2.
ways(0, 1).
ways(1, 1).
ways(2, 2).
ways(N, W) :- N > 2, A is N - 1, B is N - 2, C is N - 3, ways(A, X), ways(B, Y), ways(C, Z), W is X + Y + Z.
