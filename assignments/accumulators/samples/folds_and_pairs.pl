% expect: total right
% expect: total_space right
% expect: flip right
% expect: flip_speed right
% expect: digits_value right
% expect: fibonacci right
% expect: fibonacci_speed right
total(Numbers, Sum) :- foldl(plus, Numbers, 0, Total), Sum = Total.

flip(List, Flipped) :- foldl([X, Xs, [X|Xs]]>>true, List, [], Flipped).

digits_value(Digits, Value) :- atomic_list_concat(Digits, Text), atom_number(Text, Value).

fibonacci(N, F) :- pair(N, F-_).
pair(0, 0-1).
pair(N, B-C) :- N > 0, M is N - 1, pair(M, A-B), C is A + B.
