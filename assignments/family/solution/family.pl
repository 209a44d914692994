%!  mother(?Mother, ?Child) is nondet.
%
%   Mother is a female parent of Child.

mother(Mother, Child) :-
    parent(Mother, Child),
    female(Mother).

%!  grandparent(?Grandparent, ?Grandchild) is nondet.
%
%   Grandparent is a parent of a parent of Grandchild.

grandparent(Grandparent, Grandchild) :-
    parent(Grandparent, Parent),
    parent(Parent, Grandchild).

%!  sibling(?A, ?B) is nondet.
%
%   A and B are different people who share a parent. Succeeds once for
%   each parent that they share.

sibling(A, B) :-
    parent(Parent, A),
    parent(Parent, B),
    dif(A, B).

%!  aunt(?Aunt, ?Child) is nondet.
%
%   Aunt is a female sibling of a parent of Child.

aunt(Aunt, Child) :-
    parent(Parent, Child),
    sibling(Aunt, Parent),
    female(Aunt).

%!  cousin(?A, ?B) is nondet.
%
%   A parent of A is a sibling of a parent of B.

cousin(A, B) :-
    parent(ParentOfA, A),
    sibling(ParentOfA, ParentOfB),
    parent(ParentOfB, B).

%!  ancestor(?Elder, ?Younger) is nondet.
%
%   A chain of one or more parents leads from Elder to Younger.

ancestor(Elder, Younger) :-
    parent(Elder, Younger).
ancestor(Elder, Younger) :-
    parent(Elder, Child),
    ancestor(Child, Younger).
