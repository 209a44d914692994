% expect: triple right
% expect: subset_sum right
% expect: safe right
% expect: queens right
% expect: queens_speed right
triple(Most, A, B, C) :-
    between(1, Most, A), between(A, Most, B),
    Square is A * A + B * B, C is round(sqrt(Square)),
    C =< Most, C * C =:= Square.

subset_sum([], 0, []).
subset_sum([_|Ns], Sum, Chosen) :- subset_sum(Ns, Sum, Chosen).
subset_sum([N|Ns], Sum, [N|Chosen]) :- N =< Sum, Left is Sum - N, subset_sum(Ns, Left, Chosen).

safe(Rows) :- \+ ( append(_, [A|Rest], Rows), nth1(D, Rest, B), ( A =:= B ; abs(A - B) =:= D ) ).

queens(N, Rows) :- board(N, N, Rows).
board(0, _, []).
board(K, N, [Row|Rows]) :- K > 0, J is K - 1, board(J, N, Rows), between(1, N, Row), safe([Row|Rows]).
