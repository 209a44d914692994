% expect: move right
% expect: moves right
% expect: move_count right
tower(0, _, _, _) --> !.
tower(N, A, B, C) --> { succ(M, N) }, tower(M, A, C, B), [A-B], tower(M, C, B, A).

moves(N, A, B, C, Moves) :- phrase(tower(N, A, B, C), Moves).

move(N, A, B, C) :-
    moves(N, A, B, C, Moves),
    forall(member(X-Y, Moves), format("Move top disk from ~a to ~a~n", [X, Y])).

move_count(N, Count) :- moves(N, a, b, c, Moves), length(Moves, Count).
