% expect: mother right
% expect: grandparent right
% expect: sibling wrong_answer
% expect: aunt wrong_answer
% expect: cousin wrong_answer
% expect: ancestor right
mother(M, C) :- parent(M, C), female(M).

grandparent(G, C) :- parent(G, P), parent(P, C).

sibling(X, Y) :- parent(P, X), parent(P, Y).

aunt(A, C) :- sibling(A, P), parent(P, C), female(A).

cousin(X, Y) :- parent(P, X), parent(Q, Y), sibling(P, Q).

ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- parent(A, C), ancestor(C, D).
