% expect: total right
% expect: total_space right
% expect: flip right
% expect: flip_speed right
% expect: digits_value right
% expect: fibonacci right
% expect: fibonacci_speed right
total([], 0).
total([N], N) :- !.
total([A, B|Ns], Sum) :- C is A + B, total([C|Ns], Sum).

flip(List, Flipped) :- phrase(backwards(List), Flipped).
backwards([]) --> [].
backwards([X|Xs]) --> backwards(Xs), [X].

digits_value([D], D).
digits_value([D, E|Ds], Value) :- length([E|Ds], N), digits_value([E|Ds], Rest), Value is D * 10 ^ N + Rest.

:- table fibonacci/2.
fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :- N > 1, A is N - 1, B is N - 2, fibonacci(A, FA), fibonacci(B, FB), F is FA + FB.
