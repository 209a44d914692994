% Arithmetic.

%!  fahrenheit(+Celsius, --Fahrenheit)
%   The two are the same temperature.


%!  factorial(+N, ?Factorial)
%   Factorial is the product of the integers from 1 to N.


%!  greatest_divisor(+A, +B, ?Divisor)
%   Divisor is the largest integer that divides A and B.


%!  prime(+N)
%   N is a prime.


%!  range(+Low, +High, ?N)
%   N is an integer from Low to High, in rising order. Do not use between/3 or numlist/3.


%!  mean(+Numbers, ?Mean)
%   Mean is the mean of Numbers. Raises domain_error(non_empty_list, []) if there are none.
