% expect: final wrong_answer
% expect: size wrong_answer
% expect: join right
% expect: pick missing_answer
% expect: stutter right
% expect: compress wrong_answer
final([], []).
final([X], X).
final([_|T], X) :- final(T, X).

size([], 0).
size([_|T], N) :- size(T, M), N = M + 1.

join([], L, L).
join([H|T], L, [H|R]) :- join(T, L, R).

pick(X, [X|T], T) :- !.
pick(X, [H|T], [H|R]) :- pick(X, T, R).

stutter([], []).
stutter([H|T], [H, H|R]) :- stutter(T, R).

compress([], []).
compress([X, X|T], C) :- compress([X|T], C).
compress([X|T], [X|C]) :- compress(T, C).
