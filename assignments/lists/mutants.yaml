# Slips in the solution that leave it right, and why.
'final/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'final_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'final_/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'size/2 clause 1, cut added':
  The first argument is given, so no other clause matches.
'size/2 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'stutter/2 clause 1, cut added':
  One list is given, so only one clause matches at each step.
'stutter/2 clause 2, cut added':
  One list is given, so only one clause matches at each step.
'compress/2 clause 1, cut added':
  The first argument is given, so no other clause matches.
'compress/2 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'compress_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'compress_/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'compress_/3 clause 2, `( Item == Previous -> Compressed = Tail ; Compressed = [Item|Tail] )` swapped with `compress_(Rest, Item, Tail)`':
  The test looks only at given items, and the unification can wait.
