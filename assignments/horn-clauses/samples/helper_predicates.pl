% expect: meets_in right
% expect: taught_by right
% expect: busy right
% expect: graduates right
% expect: likes right
room(hall, [logic, ai]).
room(lab, [ai, databases]).
meets_in(Course, Room) :- room(Room, Courses), member(Course, Courses).

taught_by(S, L) :- setof(C, ( takes(S, C), teaches(L, C) ), _).

lecturer(P) :- teaches(P, _).
struggles(P) :- takes(P, C), hard(C).
busy(P) :- struggles(P).
busy(P) :- lecturer(P).

elective(ai).
elective(databases).
graduates(S) :- elective(C), passed(S, C), passed(S, logic).

likes(P, X) :- P = tom, X = chess.
likes(P, X) :- P = sue, likes(mary, X).
likes(P, X) :- P = john, likes(X, wine).
