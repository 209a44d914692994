% expect: mother right
% expect: grandparent wrong_answer
% expect: sibling missing_answer
% expect: ancestor missing_answer
mother(M, C) :- female(M), parent(M, C).

grandparent(G, C) :- parent(P, G), parent(C, P).

sibling(X, Y) :- X \= Y, parent(P, X), parent(P, Y).

ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- parent(A, C), parent(C, D).
