fill([]).
fill([X|Xs]) :- nonvar(X), !, fill(Xs).
fill([X|Xs]) :- var(X),
    Xs = [_|_],
    X = 1, fill(Xs).
% expect: fill line=4
