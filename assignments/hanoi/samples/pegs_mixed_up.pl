% expect: move wrong_output
% expect: moves wrong_answer
% expect: move_count right
move(0, _, _, _).
move(N, From, To, Spare) :-
    N > 0,
    M is N - 1,
    move(M, From, To, Spare),
    format("Move top disk from ~w to ~w~n", [From, To]),
    move(M, Spare, To, From).

moves(0, _, _, _, []).
moves(N, From, To, Spare, Moves) :-
    N > 0,
    M is N - 1,
    moves(M, From, Spare, To, First),
    moves(M, Spare, From, To, Last),
    append(First, [From-To|Last], Moves).

move_count(N, Count) :- Count is 2 ** N - 1.
