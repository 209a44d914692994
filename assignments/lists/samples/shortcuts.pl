% expect: final right
% expect: size error
% expect: join forbidden
% expect: pick right
% expect: stutter not_defined
final([X], X).
final([_|T], X) :- final(T, X).

size([], 0).
size([_|T], N) :- N is M + 1, size(T, M).

join(A, B, C) :- append(A, B, C).

pick(X, [X|T], T).
pick(X, [H|T], [H|R]) :- pick(X, T, R).

stuter([], []).
stuter([H|T], [H, H|R]) :- stuter(T, R).
