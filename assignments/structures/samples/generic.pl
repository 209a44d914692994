% expect: resistance right
% expect: double right
% expect: mirror right
% expect: insert right
resistance(resistor(R), R).
resistance(series(A, B), R) :- maplist(resistance, [A, B], Rs), sum_list(Rs, R).
resistance(parallel(A, B), R) :- resistance(A, X), resistance(B, Y), R is 1 / (1 / X + 1 / Y).

double(N, D) :- number(N), !, D is N + N.
double(T, D) :- T =.. [F|As], maplist(double, As, Ds), D =.. [F|Ds].

mirror(node(A, K, B), node(C, K, D)) :- mirror(B, C), mirror(A, D).
mirror(nil, nil).

insert(K, nil, node(nil, K, nil)).
insert(K, node(L, K, R), node(L, K, R)).
insert(K, node(L, X, R), node(M, X, R)) :- K < X, insert(K, L, M).
insert(K, node(L, X, R), node(L, X, S)) :- K > X, insert(K, R, S).
