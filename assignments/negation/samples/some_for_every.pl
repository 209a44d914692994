% expect: idle wrong_answer
% expect: alone wrong_answer
% expect: eligible wrong_answer
% expect: distinct wrong_answer
idle(S) :- student(S), course(C), \+ takes(S, C).

alone(S, C) :- takes(S, C), student(T), T \= S, \+ takes(T, C).

eligible(S, C) :- requires(C, P), passed(S, P), \+ passed(S, C).

all_distinct_items([]).
all_distinct_items([_]).
all_distinct_items([X, Y|Zs]) :- X \= Y, all_distinct_items([Y|Zs]).
