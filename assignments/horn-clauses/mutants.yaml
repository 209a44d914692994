# Slips in the solution that leave it right, and why.
'taught_by/2 clause 1, `takes(Student, Course)` swapped with `teaches(Lecturer, Course)`':
  Both are pure lookups in finite facts, so only the order of the answers changes.
'busy/1 clause 2, `takes(Person, Course)` swapped with `hard(Course)`':
  Both are pure lookups in finite facts, so only the order of the answers changes.
'graduates/1 clause 1, `passed(Student, logic)` swapped with `passed(Student, ai)`':
  Both are pure lookups in finite facts, so only the order of the answers changes.
'graduates/1 clause 2, `passed(Student, logic)` swapped with `passed(Student, databases)`':
  Both are pure lookups in finite facts, so only the order of the answers changes.
