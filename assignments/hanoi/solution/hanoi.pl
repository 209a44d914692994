%!  move(+N, +From, +To, +Spare) is det.
%
%   Print the moves that carry N disks from From to To.

move(N, From, To, Spare) :-
    moves(N, From, To, Spare, Moves),
    maplist(print_move, Moves).

print_move(From-To) :-
    format("Move top disk from ~w to ~w~n", [From, To]).

%!  moves(+N, +From, +To, +Spare, --Moves) is det.
%
%   Moves is the shortest list of From-To pairs that carries N disks.

moves(N, From, To, Spare, Moves) :-
    (   N =:= 0
    ->  Moves = []
    ;   Smaller is N - 1,
        moves(Smaller, From, Spare, To, Before),
        moves(Smaller, Spare, To, From, After),
        append(Before, [From-To|After], Moves)
    ).

%!  move_count(+N, ?Count) is semidet.
%
%   Carrying N disks takes Count moves.

move_count(N, Count) :-
    Count is 2^N - 1.
