%!  placed(+N, +Rows) is semidet.
%
%   Rows puts N queens on an N by N board, with no two on a line.

placed(N, Rows) :-
    ground(Rows),
    is_list(Rows),
    numlist(1, N, Numbers),
    msort(Rows, Numbers),
    \+ ( nth1(ColumnA, Rows, RowA),
         nth1(ColumnB, Rows, RowB),
         ColumnA < ColumnB,
         abs(RowA - RowB) =:= ColumnB - ColumnA
       ).
