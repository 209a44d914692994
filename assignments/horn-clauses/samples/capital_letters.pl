% expect: meets_in wrong_answer
% expect: taught_by right
% expect: likes missing_answer
meets_in(Logic, hall).
meets_in(ai, hall).
meets_in(databases, lab).
meets_in(ai, lab).

taught_by(Student, Lecturer) :- takes(Student, Course), teaches(Lecturer, Course).

likes(tom, chess).
likes(sue, thing) :- likes(mary, thing).
likes(john, Person) :- likes(Person, wine).
