% expect: clear right
% expect: step right
% expect: plan right
% expect: shortest_plan right
clear(B, State) :- findall(X, member(on(X, _), State), Blocks), findall(Y, member(on(_, Y), State), Covered),
    subtract(Blocks, Covered, Clear), member(B, Clear).

step(State, move(B, To), Next) :-
    select(on(B, From), State, Others),
    clear(B, State),
    ( To = floor ; clear(To, State), To \= B ),
    To \= From,
    sort([on(B, To)|Others], Next).

plan(State, Goal, Plan) :- shortest_plan(State, Goal, Plan).

shortest_plan(State, Goal, Plan) :- search([State-[]], Goal, Moves), reverse(Moves, Plan).
search([State-Moves|_], Goal, Moves) :- forall(member(Fact, Goal), member(Fact, State)), !.
search([State-Moves|Queue], Goal, Found) :-
    findall(Next-[Move|Moves], step(State, Move, Next), Children),
    append(Queue, Children, Longer),
    search(Longer, Goal, Found).
