# Slips in the solution that leave it right, and why.
'mother/2 clause 1, `parent(Mother, Child)` swapped with `female(Mother)`':
  Both are pure lookups in finite facts, so only the order of the answers changes.
'grandparent/2 clause 1, `parent(Grandparent, Parent)` swapped with `parent(Parent, Grandchild)`':
  Both are pure lookups in finite facts, so only the order of the answers changes.
'sibling/2 clause 1, `parent(Parent, A)` swapped with `parent(Parent, B)`':
  Both are pure lookups in finite facts, so only the order of the answers changes.
'sibling/2 clause 1, `parent(Parent, B)` swapped with `dif(A, B)`':
  "`dif/2` waits until both have values."
'aunt/2 clause 1, `parent(Parent, Child)` swapped with `sibling(Aunt, Parent)`':
  "`sibling/2` is pure and ends in every mode, so only the order of the answers changes."
'aunt/2 clause 1, `sibling(Aunt, Parent)` swapped with `female(Aunt)`':
  "`sibling/2` is pure and ends in every mode, so only the order of the answers changes."
'cousin/2 clause 1, `parent(ParentOfA, A)` swapped with `sibling(ParentOfA, ParentOfB)`':
  "`sibling/2` is pure and ends in every mode, so only the order of the answers changes."
'cousin/2 clause 1, `sibling(ParentOfA, ParentOfB)` swapped with `parent(ParentOfB, B)`':
  "`sibling/2` is pure and ends in every mode, so only the order of the answers changes."
