% Facts and Horn clauses. The course supplies takes/2, teaches/2, passed/2, hard/1 and some of likes/2.

%!  meets_in(?Course, ?Room)
%   logic and ai meet in the hall; databases and ai meet in the lab.


%!  taught_by(?Student, ?Lecturer)
%   A student is taught by whoever teaches a course that the student takes.


%!  busy(?Person)
%   Anyone who teaches a course is busy. So is anyone who takes a hard one.


%!  graduates(?Student)
%   A student graduates who has passed logic, and has also passed ai or databases.


%!  likes(?Person, ?Liked)
%   tom likes chess. sue likes whatever mary likes. john likes anyone who likes wine.
