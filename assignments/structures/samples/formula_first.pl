% expect: resistance right
% expect: double right
% expect: mirror right
% expect: insert right
resistance(Circuit, Ohms) :- formula(Circuit, Formula), Ohms is float(Formula).
formula(resistor(R), R).
formula(series(A, B), X + Y) :- formula(A, X), formula(B, Y).
formula(parallel(A, B), X * Y / (X + Y)) :- formula(A, X), formula(B, Y).

double(A, A) :- atom(A).
double(N, D) :- number(N), D is N * 2.
double(T, D) :- compound(T), mapargs(double, T, D).

mirror(Tree, Mirrored) :- ( nonvar(Tree) -> flipped(Tree, Mirrored) ; flipped(Mirrored, Tree) ).
flipped(nil, nil).
flipped(node(L, K, R), Tree) :- flipped(L, A), flipped(R, B), Tree = node(B, K, A).

insert(K, nil, node(nil, K, nil)).
insert(K, node(L, X, R), Grown) :- compare(Order, K, X), insert(Order, K, L, X, R, Grown).
insert(=, _, L, X, R, node(L, X, R)).
insert(<, K, L, X, R, node(M, X, R)) :- insert(K, L, M).
insert(>, K, L, X, R, node(L, X, S)) :- insert(K, R, S).
