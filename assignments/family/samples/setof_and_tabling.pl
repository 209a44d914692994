% expect: sibling right
% expect: ancestor right
sibling(A, B) :-
    setof(X-Y, P^(parent(P, X), parent(P, Y), X \== Y), Pairs),
    member(A-B, Pairs).

:- table ancestor/2.
ancestor(A, B) :- ancestor(A, C), ancestor(C, B).
ancestor(A, B) :- parent(A, B).
