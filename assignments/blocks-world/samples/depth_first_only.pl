% expect: step right
% expect: plan right
% expect: shortest_plan wrong_answer
clear(B, State) :- member(on(B, _), State), \+ member(on(_, B), State).

step(State, move(B, To), Next) :-
    clear(B, State),
    ( clear(To, State), To \= B ; To = floor ),
    \+ member(on(B, To), State),
    select(on(B, _), State, on(B, To), Next).

plan(State, Goal, Plan) :- walk(State, Goal, [State], Plan).
walk(State, Goal, _, []) :- subset(Goal, State).
walk(State, Goal, Seen, [M|Ms]) :- step(State, M, Next), \+ member(Next, Seen), walk(Next, Goal, [Next|Seen], Ms).

shortest_plan(State, Goal, Plan) :- plan(State, Goal, Plan).
