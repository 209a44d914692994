% Family relations. The course supplies female/1, male/1 and parent/2.

%!  mother(?Mother, ?Child)
%   Mother is a female parent of Child.


%!  grandparent(?Grandparent, ?Grandchild)
%   Grandparent is a parent of a parent of Grandchild.


%!  sibling(?A, ?B)
%   A and B are different people who share a parent.


%!  aunt(?Aunt, ?Child)
%   Aunt is a female sibling of a parent of Child.


%!  cousin(?A, ?B)
%   A parent of A is a sibling of a parent of B.


%!  ancestor(?Elder, ?Younger)
%   A chain of one or more parents leads from Elder to Younger.
