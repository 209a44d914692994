% expect: idle missing_answer
% expect: eligible missing_answer
% expect: only_in missing_answer
idle(S) :- \+ takes(S, _), student(S).

eligible(S, C) :- student(S), \+ passed(S, C), course(C), \+ ( requires(C, P), \+ passed(S, P) ).

only_in(X, List, Other) :- \+ member(X, Other), member(X, List).
