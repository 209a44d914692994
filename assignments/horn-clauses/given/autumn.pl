hard(logic).
hard(compilers).

teaches(mary, ai).
teaches(john, logic).

takes(tom, ai).
takes(sue, ai).
takes(sue, logic).

passed(ravi, logic).
passed(ravi, ai).
passed(tom, logic).
passed(sue, databases).
