% expect: idle right
% expect: alone right
% expect: eligible right
% expect: only_in right
% expect: distinct right
idle(S) :- student(S), findall(C, takes(S, C), []).

alone(S, C) :- course(C), findall(T, takes(T, C), [S]).

eligible(S, C) :- course(C), student(S), forall(requires(C, P), passed(S, P)), not(passed(S, C)).

only_in(X, List, Other) :- maplist(dif(X), Other), member(X, List).

all_distinct_items([]).
all_distinct_items([X|Xs]) :- maplist(\==(X), Xs), all_distinct_items(Xs).
