% Planning in the blocks world. A state is a list such as [on(a, floor), on(b, floor), on(c, a)].

%!  clear(?Block, +State)
%   Block has nothing on it in State.


%!  step(+State, ?Move, --Next)
%   Move, which is move(Block, To), is legal in State, and leads to Next.


%!  plan(+State, +Goal, --Plan)
%   Plan is a list of moves from State after which everything in Goal holds.


%!  shortest_plan(+State, +Goal, --Plan)
%   The same, with as few moves as possible.
