% expect: larger right
% expect: band right
% expect: first_negative right
% expect: add_new right
% expect: split right
larger(A, B, M) :- A > B, !, M = A.
larger(_, B, B).

band(Mark, distinction) :- Mark >= 70, !.
band(Mark, pass) :- Mark >= 40, Mark < 70, !.
band(Mark, fail) :- Mark < 40.

first_negative(Ns, Negative) :- member(N, Ns), N < 0, !, Negative = N.

add_new(X, Xs, Ys) :- member(X, Xs), !, Ys = Xs.
add_new(X, Xs, [X|Xs]).

split(Ns, Negatives, Others) :- partition(>(0), Ns, Negatives, Others).
