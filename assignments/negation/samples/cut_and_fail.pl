% expect: idle right
% expect: alone right
% expect: eligible right
% expect: only_in right
% expect: distinct right
no(Goal) :- call(Goal), !, fail.
no(_).

idle(S) :- student(S), no(takes(S, _)).

alone(S, C) :- takes(S, C), no(( dif(S, T), takes(T, C) )).

eligible(S, C) :- student(S), course(C), no(passed(S, C)), findall(P, requires(C, P), Ps), maplist(passed(S), Ps).

only_in(X, List, Other) :- subtract(List, Other, Left), member(X, Left).

all_distinct_items(List) :- no(( append(_, [X|After], List), memberchk(X, After) )).
