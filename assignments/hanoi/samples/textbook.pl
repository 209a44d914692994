% expect: move right
% expect: moves right
% expect: move_count right
move(1, X, Y, _) :-
    write('Move top disk from '), write(X), write(' to '), write(Y), nl.
move(N, X, Y, Z) :-
    N > 1,
    M is N - 1,
    move(M, X, Z, Y),
    move(1, X, Y, _),
    move(M, Z, Y, X).

moves(0, _, _, _, []).
moves(N, X, Y, Z, Moves) :-
    N > 0,
    M is N - 1,
    moves(M, X, Z, Y, First),
    moves(M, Z, Y, X, Last),
    append([First, [X-Y], Last], Moves).

move_count(0, 0).
move_count(N, Count) :- N > 0, M is N - 1, move_count(M, Half), Count is 2 * Half + 1.
