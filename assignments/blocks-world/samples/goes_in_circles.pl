% expect: clear missing_answer
% expect: plan no_termination
clear(B, State) :- \+ member(on(_, B), State), member(on(B, _), State).

free(B, State) :- member(on(B, _), State), \+ member(on(_, B), State).
step(State, move(B, To), Next) :-
    free(B, State),
    ( To = floor ; free(To, State), To \= B ),
    select(on(B, From), State, on(B, To), Next),
    From \= To.

plan(State, Goal, []) :- subset(Goal, State).
plan(State, Goal, [Move|Moves]) :- step(State, Move, Next), plan(Next, Goal, Moves).
