% Generate and test, and N queens.

%!  triple(+Most, --A, --B, --C)
%   A < B < C =< Most are the sides of a right-angled triangle.


%!  subset_sum(+Numbers, +Sum, ?Chosen)
%   Chosen is Numbers with any items left out, and adds up to Sum.


%!  safe(+Rows)
%   No two of the queens in Rows share a row or a diagonal.


%!  queens(+N, --Rows)
%   Rows is a safe board of N queens.
