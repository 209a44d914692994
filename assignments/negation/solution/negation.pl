%!  idle(?Student) is nondet.
%
%   Student takes no course.

idle(Student) :-
    student(Student),
    \+ takes(Student, _).

%!  alone(?Student, ?Course) is nondet.
%
%   Student is the only one who takes Course.

alone(Student, Course) :-
    takes(Student, Course),
    \+ has_classmate(Student, Course).

has_classmate(Student, Course) :-
    takes(Other, Course),
    Other \== Student.

%!  eligible(?Student, ?Course) is nondet.
%
%   Student has passed every prerequisite of Course, but not Course.

eligible(Student, Course) :-
    student(Student),
    course(Course),
    \+ passed(Student, Course),
    \+ lacks_prerequisite(Student, Course).

lacks_prerequisite(Student, Course) :-
    requires(Course, Earlier),
    \+ passed(Student, Earlier).

%!  only_in(?Item, +List, +Other) is nondet.
%
%   Item is in List and not in Other.

only_in(Item, List, Other) :-
    member(Item, List),
    \+ member(Item, Other).

%!  all_distinct_items(+List) is semidet.
%
%   No item is in List twice.

all_distinct_items([]).
all_distinct_items([Item|Items]) :-
    \+ member(Item, Items),
    all_distinct_items(Items).
