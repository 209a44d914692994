%!  fahrenheit(+Celsius, --Fahrenheit) is det.
%
%   The two are the same temperature.

fahrenheit(Celsius, Fahrenheit) :-
    Fahrenheit is Celsius * 9 / 5 + 32.

%!  factorial(+N, ?Factorial) is semidet.
%
%   Factorial is the product of the integers from 1 to N.

factorial(N, Factorial) :-
    (   N =:= 0
    ->  Factorial = 1
    ;   Previous is N - 1,
        factorial(Previous, Product),
        Factorial is N * Product
    ).

%!  greatest_divisor(+A, +B, ?Divisor) is semidet.
%
%   Divisor is the greatest common divisor of A and B, by Euclid's method.

greatest_divisor(A, B, Divisor) :-
    (   B =:= 0
    ->  Divisor = A
    ;   Remainder is A mod B,
        greatest_divisor(B, Remainder, Divisor)
    ).

%!  prime(+N) is semidet.
%
%   N is a prime.

prime(N) :-
    N > 1,
    Root is floor(sqrt(N)),
    \+ ( between(2, Root, Divisor),
         N mod Divisor =:= 0
       ).

%!  range(+Low, +High, ?N) is nondet.
%
%   N is an integer from Low to High, in rising order.

range(Low, High, Low) :-
    Low =< High.
range(Low, High, N) :-
    Low < High,
    Next is Low + 1,
    range(Next, High, N).

%!  mean(+Numbers, ?Mean) is semidet.
%
%   Mean is the arithmetic mean of Numbers.
%
%   @error domain_error(non_empty_list, []) if there are none.

mean([], _) :-
    domain_error(non_empty_list, []).
mean([First|Rest], Mean) :-
    sum_list([First|Rest], Sum),
    length([First|Rest], Count),
    Mean is Sum / Count.
