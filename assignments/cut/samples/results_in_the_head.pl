% expect: larger wrong_answer
% expect: band wrong_answer
% expect: first_negative wrong_answer
% expect: add_new wrong_answer
% expect: split wrong_answer
larger(A, B, A) :- A >= B, !.
larger(_, B, B).

band(Mark, fail) :- Mark < 40, !.
band(Mark, pass) :- Mark < 70, !.
band(_, distinction).

first_negative(Ns, N) :- member(N, Ns), N < 0, !.

add_new(X, Xs, Xs) :- member(X, Xs), !.
add_new(X, Xs, [X|Xs]).

split([], [], []).
split([N|Ns], [N|As], Bs) :- N < 0, !, split(Ns, As, Bs).
split([N|Ns], As, [N|Bs]) :- split(Ns, As, Bs).
