%% move right
move(1, From, To, _) :-
    format("Move top disk from ~w to ~w~n", [From, To]).
move(N, From, To, Spare) :-
    N > 1,
    M is N - 1,
    move(M, From, Spare, To),
    move(1, From, To, Spare),
    move(M, Spare, To, From).
%% move right
move(0, _, _, _) :- !.
move(N, A, B, C) :-
    succ(M, N),
    move(M, A, C, B),
    write('Move top disk from '), write(A), write(' to '), write(B), nl,
    move(M, C, B, A).
%% move wrong
move(0, _, _, _).
move(N, From, To, Spare) :-
    N > 0,
    M is N - 1,
    move(M, From, To, Spare),
    format("Move top disk from ~w to ~w~n", [From, To]),
    move(M, Spare, To, From).
%% moves right
moves(0, _, _, _, []).
moves(N, From, To, Spare, Moves) :-
    N > 0,
    M is N - 1,
    moves(M, From, Spare, To, First),
    moves(M, Spare, To, From, Last),
    append(First, [From-To|Last], Moves).
%% moves wrong
moves(0, _, _, _, []).
moves(N, From, To, Spare, Moves) :-
    N > 0,
    M is N - 1,
    moves(M, From, Spare, To, First),
    moves(M, Spare, From, To, Last),
    append(First, [From-To|Last], Moves).
%% move_count right
move_count(N, Count) :- Count is 2 ^ N - 1.
%% move_count right
move_count(0, 0).
move_count(N, Count) :-
    N > 0,
    M is N - 1,
    move_count(M, Half),
    Count is 2 * Half + 1.
%% move_count wrong
move_count(N, Count) :- Count = 2 ^ N - 1.
