% expect: meets_in right
% expect: taught_by wrong_answer
% expect: busy missing_answer
% expect: graduates wrong_answer
meets_in(logic, hall).
meets_in(ai, hall).
meets_in(databases, lab).
meets_in(ai, lab).

taught_by(S, L) :- takes(S, _), teaches(L, _).

busy(P) :- teaches(P, _), takes(P, C), hard(C).

graduates(S) :- passed(S, logic), passed(S, ai) ; passed(S, databases).
