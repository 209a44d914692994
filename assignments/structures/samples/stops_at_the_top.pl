% expect: resistance missing_answer
% expect: mirror wrong_answer
% expect: insert missing_answer
resistance(resistor(R), R).
resistance(series(A, B), R) :- resistance(A, X), resistance(B, Y), R is X + Y.
resistance(parallel(resistor(X), resistor(Y)), R) :- R is X * Y / (X + Y).

mirror(nil, nil).
mirror(node(L, K, R), node(R, K, L)).

insert(K, nil, node(nil, K, nil)).
insert(K, node(L, X, R), node(M, X, R)) :- K < X, insert(K, L, M).
insert(K, node(L, X, R), node(L, X, S)) :- K > X, insert(K, R, S).
