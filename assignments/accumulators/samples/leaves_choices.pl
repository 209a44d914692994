% expect: total right
% expect: total_space inefficient
% expect: flip wrong_answer
% expect: fibonacci no_termination
total(Numbers, Sum) :- total(Numbers, 0, Sum).
total(Numbers, Sum0, Sum) :- Numbers \== [], Numbers = [N|Ns], Sum1 is Sum0 + N, total(Ns, Sum1, Sum).
total(Numbers, Sum, Sum) :- Numbers == [].

flip(List, Flipped) :- flip(List, _, Flipped).
flip([], Seen, Seen).
flip([X|Xs], Seen, Flipped) :- flip(Xs, [X|Seen], Flipped).

fibonacci(N, F) :- fibonacci(N, 0, 1, F).
fibonacci(0, F, _, F).
fibonacci(N, A, B, F) :- M is N - 1, C is A + B, fibonacci(M, B, C, F).
