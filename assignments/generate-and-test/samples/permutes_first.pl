% expect: safe right
% expect: queens right
% expect: queens_speed inefficient
safe([]).
safe([Q|Qs]) :- no_attack(Q, Qs, 1), safe(Qs).
no_attack(_, [], _).
no_attack(Q, [R|Rs], D) :- Q =\= R, Q + D =\= R, Q - D =\= R, E is D + 1, no_attack(Q, Rs, E).

queens(N, Rows) :- numlist(1, N, Ns), permutation(Ns, Rows), safe(Rows).
