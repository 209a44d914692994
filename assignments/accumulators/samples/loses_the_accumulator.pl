% expect: total wrong_answer
% expect: total_space wrong_answer
% expect: flip_speed forbidden
% expect: digits_value wrong_answer
total(Numbers, Sum) :- total(Numbers, 0, Sum).
total([], _, 0).
total([N|Ns], Sum0, Sum) :- Sum1 is Sum0 + N, total(Ns, Sum1, Sum).

flip(List, Flipped) :- reverse(List, Flipped).

digits_value([], 0).
digits_value([D|Ds], Value) :- digits_value(Ds, Rest), Value is 10 * Rest + D.
