% Assert and retract. Declare the facts that hold your state, as in
% :- dynamic last_ticket/1.

%!  next_ticket(--Number)
%   Number is 1 at the first call, then 2, and so on.


%!  reset_tickets
%   The next ticket will be 1.


%!  join_queue(+Person)
%   Put Person at the back, unless they are waiting already.


%!  serve(--Person)
%   Take Person from the front.


%!  waiting(?Person)
%   Person is in the queue.


%!  deliver(+Item, +Amount)
%   Add Amount to the stock of Item.


%!  sell(+Item, +Amount)
%   Take Amount from the stock of Item. Fails, and changes nothing, if there is too little.


%!  in_stock(?Item, --Amount)
%   The shop has Amount of Item, which is more than none.


%!  ways(+Stairs, ?Ways)
%   There are Ways ways to climb Stairs stairs by ones, twos and threes.
