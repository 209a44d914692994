% expect: mother right
% expect: grandparent right
% expect: sibling right
% expect: aunt wrong_answer
% expect: cousin right
% expect: ancestor no_termination
mother(M, C) :- parent(M, C), female(M).

grandparent(G, C) :- parent(G, P), parent(P, C).

sibling(X, Y) :- parent(P, X), parent(P, Y), X \== Y.

aunt(A, C) :- sibling(A, P), parent(P, C).

cousin(X, Y) :- parent(P, X), parent(Q, Y), sibling(P, Q).

ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- ancestor(A, P), parent(P, D).
