% expect: larger right
% expect: band right
% expect: first_negative right
% expect: add_new right
% expect: split right
larger(A, B, M) :- M is max(A, B).

band(Mark, Band) :- once(( member(Least-Name, [70-distinction, 40-pass, 0-fail]), Mark >= Least )), Band = Name.

first_negative([N|_], M) :- N < 0, !, M = N.
first_negative([_|Ns], M) :- first_negative(Ns, M).

add_new(X, Xs, Ys) :- \+ member(X, Xs), !, Ys = [X|Xs].
add_new(_, Xs, Xs).

split([], [], []) :- !.
split([N|Ns], [N|As], Bs) :- N < 0, !, split(Ns, As, Bs).
split([N|Ns], As, [N|Bs]) :- N >= 0, split(Ns, As, Bs).
