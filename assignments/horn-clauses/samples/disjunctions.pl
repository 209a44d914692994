% expect: meets_in right
% expect: taught_by right
% expect: busy right
% expect: graduates right
% expect: likes right
meets_in(C, hall) :- member(C, [logic, ai]).
meets_in(C, lab) :- C = databases ; C = ai.

taught_by(S, L) :- teaches(L, C), takes(S, C).

busy(P) :- teaches(P, _) ; hard(C), takes(P, C).

graduates(S) :- passed(S, logic), ( passed(S, ai) ; passed(S, databases) ).

likes(john, X) :- likes(X, wine).
likes(sue, X) :- likes(mary, X).
likes(tom, chess).
