% expect: triple wrong_answer
% expect: subset_sum missing_answer
% expect: safe wrong_answer
% expect: queens wrong_answer
% expect: queens_speed wrong_answer
triple(Most, A, B, C) :- between(1, Most, A), between(1, Most, B), between(1, Most, C), C * C =:= A * A + B * B.

subset_sum(_, 0, []) :- !.
subset_sum([N|Ns], Sum, [N|Chosen]) :- Left is Sum - N, subset_sum(Ns, Left, Chosen).
subset_sum([_|Ns], Sum, Chosen) :- subset_sum(Ns, Sum, Chosen).

safe([]).
safe([Q|Qs]) :- no_attack(Q, Qs, 1), safe(Qs).
no_attack(_, [], _).
no_attack(Q, [R|Rs], D) :- Q =\= R, Q + D =\= R, E is D + 1, no_attack(Q, Rs, E).

queens(N, Rows) :- numlist(1, N, Ns), permutation(Ns, Rows), safe(Rows).
