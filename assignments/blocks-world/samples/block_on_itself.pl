% expect: clear right
% expect: step wrong_answer
clear(B, State) :- member(on(B, _), State), \+ member(on(_, B), State).

step(State, move(B, To), Next) :-
    clear(B, State),
    ( To = floor ; clear(To, State) ),
    select(on(B, From), State, on(B, To), Next),
    From \= To.
