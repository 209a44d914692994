%% final right
final([X], X).
final([_|T], X) :- final(T, X).
%% final right
final(List, Item) :-
    reverse(List, [Item|_]).
%% final wrong
final([], []).
final([X], X).
final([_|T], X) :- final(T, X).
%% size right
size([], 0).
size([_|T], N) :- size(T, M), N is M + 1.
%% size right
size(List, Size) :- count(List, 0, Size).

count([], Size, Size).
count([_|Rest], Seen, Size) :-
    Next is Seen + 1,
    count(Rest, Next, Size).
%% size wrong
size([], 0).
size([_|T], N) :- size(T, M), N = M + 1.
%% size wrong
size([], 0).
size([_|T], N) :- N is M + 1, size(T, M).
%% join right
join([], L, L).
join([H|T], L, [H|R]) :- join(T, L, R).
%% join right
join([Head|Front], Back, [Head|Whole]) :-
    join(Front, Back, Whole).
join([], Back, Back).
%% join wrong
join([], L, L).
join([H|T], L, Whole) :- join(T, [H|L], Whole).
%% join wrong
join(A, B, C) :- append(A, B, C).
%% join wrong
join([], L, L).
join([H|T], L, Whole) :-
    join(T, L, R),
    Whole = [H|R].
%% pick right
pick(X, [X|T], T).
pick(X, [H|T], [H|R]) :- pick(X, T, R).
%% pick right
pick(Item, [First|Others], Rest) :-
    (   Item = First, Rest = Others
    ;   Rest = [First|Left], pick(Item, Others, Left)
    ).
%% pick wrong
pick(X, [X|T], T) :- !.
pick(X, [H|T], [H|R]) :- pick(X, T, R).
%% pick wrong
pick(X, [X|T], T).
pick(X, [_|T], R) :- pick(X, T, R).
%% stutter right
stutter([], []).
stutter([H|T], [H, H|R]) :- stutter(T, R).
%% stutter right
stutter([], []).
stutter([Item|Items], Doubled) :-
    Doubled = [Item, Item|More],
    stutter(Items, More).
%% stutter wrong
stutter([X], [X, X]).
stutter([H|T], [H, H|R]) :- stutter(T, R).
%% stutter wrong
stutter([], []).
stutter([H|T], D) :-
    stutter(T, R),
    D = [H, H|R].
%% compress right
compress([], []).
compress([X], [X]).
compress([X, X|T], C) :- compress([X|T], C).
compress([X, Y|T], [X|C]) :- X \= Y, compress([Y|T], C).
%% compress right
compress([], []).
compress([Item|Rest], [Item|Compressed]) :-
    skip(Item, Rest, Others),
    compress(Others, Compressed).

skip(Item, List, Others) :-
    (   List = [Item|Rest]
    ->  skip(Item, Rest, Others)
    ;   Others = List
    ).
%% compress wrong
compress([], []).
compress([X, X|T], C) :- compress([X|T], C).
compress([X|T], [X|C]) :- compress(T, C).
%% compress wrong
compress([], []).
compress([X, X|T], C) :- compress([X|T], C).
compress([X, Y|T], [X|C]) :- X \= Y, compress([Y|T], C).
