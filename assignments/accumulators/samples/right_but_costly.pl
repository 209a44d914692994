% expect: total right
% expect: total_space inefficient
% expect: flip right
% expect: flip_speed inefficient
% expect: fibonacci right
% expect: fibonacci_speed inefficient
total([], 0).
total([N|Ns], Sum) :- total(Ns, Rest), Sum is N + Rest.

flip([], []).
flip([X|Xs], Flipped) :- flip(Xs, Rest), append(Rest, [X], Flipped).

fibonacci(0, 0).
fibonacci(1, 1).
fibonacci(N, F) :- N > 1, A is N - 1, B is N - 2, fibonacci(A, FA), fibonacci(B, FB), F is FA + FB.
