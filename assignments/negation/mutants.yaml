# Slips in the solution that leave it right, and why.
'has_classmate/2 clause 1, cut added':
  It is called only under `\+`, which asks for one answer.
'eligible/2 clause 1, `\+ passed(Student, Course)` swapped with `\+ lacks_prerequisite(Student, Course)`':
  Both goals are ground tests.
'lacks_prerequisite/2 clause 1, cut added':
  It is called only under `\+`, which asks for one answer.
'all_distinct_items/1 clause 1, cut added':
  The first argument is given, so no other clause matches.
'all_distinct_items/1 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'all_distinct_items/1 clause 2, `\+ member(Item, Items)` swapped with `all_distinct_items(Items)`':
  Both goals are ground tests.
