% The cut. Each predicate must be steadfast, and leave no choice point.

%!  larger(+A, +B, ?Larger)
%   Larger is the larger of A and B.


%!  band(+Mark, ?Band)
%   Band is fail below 40, pass from 40 to 69, and distinction from 70 up.


%!  first_negative(+Numbers, ?Negative)
%   Negative is the first of Numbers that is below zero.


%!  add_new(+Item, +List, ?Result)
%   Result is List, with Item in front unless it is there already.


%!  split(+Numbers, ?Negatives, ?Others)
%   Negatives are the Numbers below zero, and Others the rest.
