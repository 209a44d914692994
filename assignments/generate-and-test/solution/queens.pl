%!  triple(+Most, --A, --B, --C) is nondet.
%
%   A < B < C =< Most are the sides of a right-angled triangle.

triple(Most, A, B, C) :-
    between(1, Most, C),
    between(1, C, B),
    between(1, B, A),
    A * A + B * B =:= C * C.

%!  subset_sum(+Numbers, +Sum, ?Chosen) is nondet.
%
%   Chosen is a subsequence of Numbers that adds up to Sum.

subset_sum(Numbers, Sum, Chosen) :-
    subsequence(Numbers, Chosen),
    sum_list(Chosen, Sum).

subsequence([], []).
subsequence([Item|Items], [Item|Chosen]) :-
    subsequence(Items, Chosen).
subsequence([_|Items], Chosen) :-
    subsequence(Items, Chosen).

%!  safe(+Rows) is semidet.
%
%   No two of the queens in Rows attack each other.

safe([]).
safe([Row|Rows]) :-
    spares(Rows, Row, 1),
    safe(Rows).

% A queen on Row attacks none of Rows, the first of which is Distance columns away.
spares([], _, _).
spares([Other|Rows], Row, Distance) :-
    Other =\= Row,
    abs(Other - Row) =\= Distance,
    Further is Distance + 1,
    spares(Rows, Row, Further).

%!  queens(+N, --Rows) is nondet.
%
%   Rows is a safe board of N queens. Each is tested as it is placed.

queens(N, Rows) :-
    numlist(1, N, Free),
    place(Free, [], Rows).

place([], Rows, Rows).
place(Free, Placed, Rows) :-
    select(Row, Free, StillFree),
    spares(Placed, Row, 1),
    place(StillFree, [Row|Placed], Rows).
