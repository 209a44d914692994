% Accumulators.

%!  total(+Numbers, ?Sum)
%   Numbers add up to Sum, in constant stack. Do not use sum_list/2, sumlist/2 or aggregate_all/3.


%!  flip(+List, ?Flipped)
%   Flipped is List backwards, in linear time. Do not use reverse/2.


%!  digits_value(+Digits, ?Value)
%   Digits spell Value in base ten, most significant first.


%!  fibonacci(+N, ?F)
%   F is the Nth Fibonacci number, counting from 0, in linear time.
