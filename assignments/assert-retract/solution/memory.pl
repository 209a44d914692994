:- dynamic
    last_ticket/1,
    queued/1,
    stock/2,
    known_ways/2.

%!  next_ticket(--Number) is det.
%
%   Number is one more than the last ticket, or 1 at first.

next_ticket(Number) :-
    (   retract(last_ticket(Last))
    ->  Number is Last + 1
    ;   Number = 1
    ),
    assertz(last_ticket(Number)).

%!  reset_tickets is det.
%
%   The next ticket will be 1.

reset_tickets :-
    retractall(last_ticket(_)).

%!  join_queue(+Person) is det.
%
%   Put Person at the back, unless they are waiting already.

join_queue(Person) :-
    (   queued(Person)
    ->  true
    ;   assertz(queued(Person))
    ).

%!  serve(--Person) is semidet.
%
%   Take Person from the front.

serve(Person) :-
    once(retract(queued(Person))).

%!  waiting(?Person) is nondet.
%
%   Person is in the queue.

waiting(Person) :-
    queued(Person).

%!  deliver(+Item, +Amount) is det.
%
%   Add Amount to the stock of Item.

deliver(Item, Amount) :-
    (   retract(stock(Item, Old))
    ->  New is Old + Amount
    ;   New = Amount
    ),
    assertz(stock(Item, New)).

%!  sell(+Item, +Amount) is semidet.
%
%   Take Amount from the stock of Item, if there is enough.

sell(Item, Amount) :-
    stock(Item, Old),
    Old >= Amount,
    retractall(stock(Item, _)),
    New is Old - Amount,
    assertz(stock(Item, New)).

%!  in_stock(?Item, --Amount) is nondet.
%
%   The shop has Amount of Item, which is more than none.

in_stock(Item, Amount) :-
    stock(Item, Amount),
    Amount > 0.

%!  ways(+Stairs, ?Ways) is semidet.
%
%   There are Ways ways to climb Stairs stairs by ones, twos and threes.

ways(Stairs, Ways) :-
    call_cleanup(ways_(Stairs, Count), retractall(known_ways(_, _))),
    Ways = Count.

ways_(Stairs, Ways) :-
    (   Stairs < 0
    ->  Ways = 0
    ;   Stairs =:= 0
    ->  Ways = 1
    ;   known_ways(Stairs, Known)
    ->  Ways = Known
    ;   maplist(ways_after(Stairs), [1, 2, 3], Counts),
        sum_list(Counts, Ways),
        assertz(known_ways(Stairs, Ways))
    ).

ways_after(Stairs, Step, Ways) :-
    Left is Stairs - Step,
    ways_(Left, Ways).
