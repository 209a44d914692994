%!  meets_in(?Course, ?Room) is nondet.
%
%   Course meets in Room.

meets_in(logic, hall).
meets_in(ai, hall).
meets_in(ai, lab).
meets_in(databases, lab).

%!  taught_by(?Student, ?Lecturer) is nondet.
%
%   Lecturer teaches a course that Student takes.

taught_by(Student, Lecturer) :-
    takes(Student, Course),
    teaches(Lecturer, Course).

%!  busy(?Person) is nondet.
%
%   Person teaches a course, or takes a hard one.

busy(Person) :-
    teaches(Person, _).
busy(Person) :-
    takes(Person, Course),
    hard(Course).

%!  graduates(?Student) is nondet.
%
%   Student has passed logic, and one of ai and databases.

graduates(Student) :-
    passed(Student, logic),
    passed(Student, ai).
graduates(Student) :-
    passed(Student, logic),
    passed(Student, databases).

%!  likes(?Person, ?Liked) is nondet.
%
%   These clauses follow the given facts.

likes(tom, chess).
likes(sue, Liked) :-
    likes(mary, Liked).
likes(john, Person) :-
    likes(Person, wine).
