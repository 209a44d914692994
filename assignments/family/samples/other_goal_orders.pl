% expect: mother right
% expect: grandparent right
% expect: sibling right
% expect: aunt right
% expect: cousin right
% expect: ancestor right
mother(M, C) :- female(M), parent(M, C).
grandparent(G, C) :- parent(P, C), parent(G, P).
sibling(X, Y) :- parent(P, X), parent(P, Y), X \= Y.
aunt(A, C) :- female(A), sibling(A, P), parent(P, C).
cousin(X, Y) :- parent(P, X), parent(Q, Y), sibling(P, Q).
ancestor(A, D) :- parent(P, D), ( A = P ; ancestor(A, P) ).
