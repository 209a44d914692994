%!  clear(?Block, +State) is nondet.
%
%   Block has nothing on it in State.

clear(Block, State) :-
    member(on(Block, _), State),
    \+ member(on(_, Block), State).

%!  step(+State, ?Move, --Next) is nondet.
%
%   Move is legal in State, and leads to Next.

step(State, move(Block, To), Next) :-
    clear(Block, State),
    has_room(To, State),
    To \== Block,
    select(on(Block, From), State, on(Block, To), Next),
    To \== From.

has_room(floor, _).
has_room(Block, State) :-
    clear(Block, State).

%!  plan(+State, +Goal, --Plan) is nondet.
%
%   Plan leads from State to Goal, and visits no state twice.

plan(State, Goal, Plan) :-
    plan_(State, Goal, [State], Plan).

plan_(State, Goal, _, []) :-
    subset(Goal, State).
plan_(State, Goal, Visited, [Move|Moves]) :-
    step(State, Move, Next),
    \+ member(Next, Visited),
    plan_(Next, Goal, [Next|Visited], Moves).

%!  shortest_plan(+State, +Goal, --Plan) is nondet.
%
%   The first Plan is a shortest one, by iterative deepening.

shortest_plan(State, Goal, Plan) :-
    length(Plan, _),
    plan(State, Goal, Plan).
