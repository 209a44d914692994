# Slips in the solution that leave it right, and why.
'map_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'map_/3 clause 2, `call(Goal, X, Y)` swapped with `map_(Xs, Goal, Ys)`':
  The items are mapped independently, so only the order of the answers changes.
'keep/3 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'keep_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'keep_/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'keep_/3 clause 2, `( call(Test, Item) -> Kept = [Item|Rest] ; Kept = Rest )` swapped with `keep_(Items, Test, Rest)`':
  The test looks only at a given item, and the unification can wait.
'rename/3 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'replace/4 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
