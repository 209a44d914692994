%!  total(+Numbers, ?Sum) is semidet.
%
%   Numbers add up to Sum.

total(Numbers, Sum) :-
    total_(Numbers, 0, Sum).

total_([], Sum, Sum).
total_([Number|Numbers], Sum0, Sum) :-
    Sum1 is Sum0 + Number,
    total_(Numbers, Sum1, Sum).

%!  flip(+List, ?Flipped) is semidet.
%
%   Flipped is List backwards.

flip(List, Flipped) :-
    flip_(List, [], Flipped).

flip_([], Flipped, Flipped).
flip_([Item|Items], Seen, Flipped) :-
    flip_(Items, [Item|Seen], Flipped).

%!  digits_value(+Digits, ?Value) is semidet.
%
%   Digits spell Value in base ten, most significant first.

digits_value(Digits, Value) :-
    digits_value_(Digits, 0, Value).

digits_value_([], Value, Value).
digits_value_([Digit|Digits], Value0, Value) :-
    Value1 is 10 * Value0 + Digit,
    digits_value_(Digits, Value1, Value).

%!  fibonacci(+N, ?F) is semidet.
%
%   F is the Nth Fibonacci number, counting from 0.

fibonacci(N, F) :-
    fibonacci_(N, 0, 1, F).

fibonacci_(Steps, This, Next, F) :-
    (   Steps =:= 0
    ->  F = This
    ;   Left is Steps - 1,
        After is This + Next,
        fibonacci_(Left, Next, After, F)
    ).
