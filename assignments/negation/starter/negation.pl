% Negation as failure. The course supplies student/1, course/1, takes/2, passed/2 and requires/2.

%!  idle(?Student)
%   Student takes no course.


%!  alone(?Student, ?Course)
%   Student is the only one who takes Course.


%!  eligible(?Student, ?Course)
%   Student has passed every prerequisite of Course, but not Course.


%!  only_in(?Item, +List, +Other)
%   Item is in List and not in Other.


%!  all_distinct_items(+List)
%   No item is in List twice. Do not use is_set/1, sort/2, sort/4 or list_to_set/2.
