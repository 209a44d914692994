student(ann).
student(bob).
student(cal).
student(dee).

course(ai).
course(logic).
course(maths).
course(robots).

requires(ai, logic).
requires(ai, maths).
requires(robots, ai).

takes(ann, ai).
takes(bob, maths).
takes(cal, maths).
takes(cal, logic).

passed(ann, logic).
passed(ann, maths).
passed(bob, logic).
