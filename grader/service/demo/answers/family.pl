%% mother right
mother(M, C) :- parent(M, C), female(M).
%% mother right
mother(Mum, Kid) :-
    female(Mum),
    parent(Mum, Kid).
%% mother wrong
mother(M, C) :- parent(M, C), female(C).
%% grandparent right
grandparent(G, C) :- parent(G, P), parent(P, C).
%% grandparent right
grandparent(Old, Young) :-
    parent(Middle, Young),
    parent(Old, Middle).
%% grandparent wrong
grandparent(G, C) :- parent(P, G), parent(C, P).
%% sibling right
sibling(X, Y) :- parent(P, X), parent(P, Y), X \= Y.
%% sibling right
sibling(A, B) :-
    dif(A, B),
    parent(Parent, A),
    parent(Parent, B).
%% sibling wrong
sibling(X, Y) :- parent(P, X), parent(P, Y).
%% sibling wrong
sibling(X, Y) :-
    X \= Y,
    parent(P, X),
    parent(P, Y).
%% aunt right
aunt(A, C) :- sibling(A, P), parent(P, C), female(A).
%% aunt right
aunt(Aunt, Child) :-
    female(Aunt),
    parent(Parent, Child),
    sibling(Aunt, Parent).
%% aunt wrong
aunt(A, C) :- sibling(A, P), parent(P, C).
%% cousin right
cousin(X, Y) :- parent(P, X), parent(Q, Y), sibling(P, Q).
%% cousin right
cousin(A, B) :-
    sibling(Mine, Yours),
    parent(Mine, A),
    parent(Yours, B).
%% cousin wrong
cousin(X, Y) :- grandparent(G, X), grandparent(G, Y), X \= Y.
%% ancestor right
ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- parent(A, C), ancestor(C, D).
%% ancestor right
ancestor(Elder, Younger) :-
    parent(Parent, Younger),
    (   Elder = Parent
    ;   ancestor(Elder, Parent)
    ).
%% ancestor wrong
ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- ancestor(A, P), parent(P, D).
%% ancestor wrong
ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- grandparent(A, D).
