% expect: final right
% expect: size right
% expect: join right
% expect: pick right
% expect: stutter right
% expect: compress right
final([X], X).
final([_|T], X) :- final(T, X).

size(L, N) :- size(L, 0, N).
size([], N, N).
size([_|T], N0, N) :- N1 is N0 + 1, size(T, N1, N).

join([H|T], L, [H|R]) :- join(T, L, R).
join([], L, L).

pick(X, L, Rest) :- join(Front, [X|Back], L), join(Front, Back, Rest).

stutter([], []).
stutter([H|T], D) :- D = [H, H|R], stutter(T, R).

compress([], []).
compress([X], [X]).
compress([X, X|T], C) :- compress([X|T], C).
compress([X, Y|T], [X|C]) :- dif(X, Y), compress([Y|T], C).
