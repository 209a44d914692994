% expect: move no_termination
% expect: move_count wrong_answer
move(1, From, To, _) :-
    format("Move top disk from ~w to ~w~n", [From, To]).
move(N, From, To, Spare) :-
    M is N - 1,
    move(M, From, Spare, To),
    move(1, From, To, Spare),
    move(M, Spare, To, From).

move_count(N, Count) :- Count = 2 ^ N - 1.
