%!  state(-State) is multi.
%
%   The thirteen ways to stack a, b and c.

state(State) :-
    permutation([a, b, c], [X, Y, Z]),
    (   X @< Y, Y @< Z,
        Facts = [on(X, floor), on(Y, floor), on(Z, floor)]
    ;   Facts = [on(X, Y), on(Y, floor), on(Z, floor)]
    ;   Facts = [on(X, Y), on(Y, Z), on(Z, floor)]
    ),
    msort(Facts, State).

%!  goal(-Goal) is multi.
%
%   Goals that can be reached: some leave blocks out, and some are not in order.

goal([]).
goal([on(a, floor)]).
goal([on(c, a)]).
goal([on(a, b), on(b, c)]).
goal([on(c, b), on(b, a), on(a, floor)]).

%!  achieves(+State, +Goal, +Plan) is semidet.
%
%   Plan is a list of legal moves from State, after which Goal holds.

achieves(State, Goal, Plan) :-
    ground(Plan),
    is_list(Plan),
    leads_to(Plan, State, Goal).

%!  achieves_soonest(+State, +Goal, +Plan) is semidet.
%
%   Plan achieves Goal, and no shorter one does.

achieves_soonest(State, Goal, Plan) :-
    achieves(State, Goal, Plan),
    \+ ( append(Start, [_|_], Plan),
         same_length(Start, Shorter),
         leads_to(Shorter, State, Goal)
       ).

leads_to(Plan, State, Goal) :-
    foldl(legal_move, Plan, State, End),
    subset(Goal, End).

legal_move(move(Block, To), State, [on(Block, To)|Others]) :-
    select(on(Block, From), State, Others),
    \+ memberchk(on(_, Block), State),
    (   To = floor
    ;   member(on(To, _), Others),
        \+ memberchk(on(_, To), State)
    ),
    To \== From.
