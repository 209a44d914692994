% expect: clear right
% expect: step right
% expect: plan right
% expect: shortest_plan right
clear(B, State) :- member(on(B, _), State), forall(member(on(_, Under), State), Under \== B).

step(State, move(B, To), Next) :-
    findall(X, clear(X, State), Clear),
    select(B, Clear, Others),
    member(To, [floor|Others]),
    \+ memberchk(on(B, To), State),
    maplist(moved(B, To), State, Next).
moved(B, To, on(X, Old), on(X, New)) :- ( X == B -> New = To ; New = Old ).

% Take every tower apart, and only then search.
plan(State, Goal, [move(B, floor)|Moves]) :- step(State, move(B, floor), Next), !, plan(Next, Goal, Moves).
plan(State, Goal, Moves) :- shortest_plan(State, Goal, Moves).

shortest_plan(State, Goal, Plan) :- length(Plan, _), foldl(apply_move, Plan, State, End), subtract(Goal, End, []).
apply_move(Move, State, Next) :- step(State, Move, Next).
