% The Towers of Hanoi.

%!  move(+N, +From, +To, +Spare)
%   Print the moves that carry N disks from From to To, in lines such as
%   Move top disk from left to right


%!  moves(+N, +From, +To, +Spare, --Moves)
%   Moves is the shortest list of From-To pairs that carries N disks.


%!  move_count(+N, ?Count)
%   Carrying N disks takes Count moves.
