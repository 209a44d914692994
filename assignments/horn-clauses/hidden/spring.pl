% An easy course's only lecturer, a course with two, and each way to just miss graduating.

hard(ai).

teaches(sue, databases).
teaches(ravi, compilers).
teaches(sue, compilers).

takes(john, ai).
takes(tom, ai).
takes(mary, compilers).
takes(mary, logic).

passed(john, logic).
passed(john, databases).
passed(ravi, databases).
passed(ravi, logic).
passed(mary, ai).
passed(mary, databases).
passed(tom, logic).
passed(tom, compilers).
passed(sue, logic).
passed(sue, ai).
