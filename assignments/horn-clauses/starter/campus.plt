% Run these with: swipl -g run_tests -t halt campus.plt

:- multifile likes/2.    % so that your clauses join the given ones

:- consult('../given/tastes.pl').
:- consult('../given/autumn.pl').
:- consult('campus.pl').

:- begin_tests(campus).

test(rooms_of_ai, set(Room == [hall, lab])) :- meets_in(ai, Room).
test(lecturers_of_sue, set(Who == [john, mary])) :- taught_by(sue, Who).
test(an_easy_course_keeps_nobody_busy, fail) :- busy(tom).
test(graduates, set(Who == [ravi])) :- graduates(Who).
test(liked_by_john, set(Who == [mary, ravi, sue])) :- likes(john, Who).

:- end_tests(campus).
