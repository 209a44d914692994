% expect: tickets right
% expect: queue right
% expect: stock right
% expect: ways right
% expect: ways_speed right
:- dynamic issued/1, place/2, change/2, known/2.

next_ticket(N) :- aggregate_all(count, issued(_), Count), N is Count + 1, asserta(issued(N)).
reset_tickets :- retract(issued(_)), fail.
reset_tickets.

join_queue(P) :- place(_, P).
join_queue(P) :- \+ place(_, P), ( place(Last, _) -> N is Last + 1 ; N = 1 ), asserta(place(N, P)).
serve(P) :- aggregate_all(min(N, Who), place(N, Who), min(First, P)), retract(place(First, P)).
waiting(P) :- place(_, P).

deliver(Item, N) :- assertz(change(Item, N)).
sell(Item, N) :- in_stock(Item, Have), Have >= N, Less is -N, assertz(change(Item, Less)).
in_stock(Item, N) :- bagof(C, change(Item, C), Changes), sum_list(Changes, N), N > 0.

known(0, 1).
known(1, 1).
known(2, 2).
ways(N, W) :- known(N, K), !, W = K.
ways(N, W) :-
    A is N - 1, B is N - 2, C is N - 3, ways(A, X), ways(B, Y), ways(C, Z),
    K is X + Y + Z, assertz(known(N, K)), W = K.
