% expect: moves missing_answer
% expect: move_count no_termination
moves(1, From, To, _, [From-To]).
moves(N, From, To, Spare, Moves) :-
    N > 1, M is N - 1,
    moves(M, From, Spare, To, First), moves(M, Spare, To, From, Last),
    append(First, [From-To|Last], Moves).

move_count(0, 0).
move_count(N, Count) :- M is N - 1, move_count(M, Half), Count is 2 * Half + 1.
