% cal is no student and ai no course here, so neither may turn up in an answer.

student(ann).
student(bob).
student(dee).

course(logic).
course(maths).
course(robots).

requires(robots, maths).
requires(robots, logic).
requires(logic, maths).

takes(dee, logic).
takes(dee, maths).

passed(ann, maths).
passed(bob, maths).
passed(bob, logic).
