% expect: queue wrong_answer
% expect: stock missing_answer
:- dynamic queued/1, stock/2.
join_queue(P) :- queued(P), !.
join_queue(P) :- asserta(queued(P)).
serve(P) :- retract(queued(P)), !.
waiting(P) :- queued(P).

deliver(Item, N) :- retract(stock(Item, Old)), !, New is Old + N, assertz(stock(Item, New)).
deliver(Item, N) :- assertz(stock(Item, N)).
sell(Item, N) :- retract(stock(Item, Old)), Old >= N, New is Old - N, assertz(stock(Item, New)).
in_stock(Item, N) :- stock(Item, N), N > 0.
