# Slips in the solution that leave it right, and why.
'resistance/2 clause 1, cut added':
  The first argument is given, so no other clause matches.
'resistance/2 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'resistance/2 clause 3, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'double/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'double_parts/2 clause 1, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'double_parts/2 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'double_parts/2 clause 3, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'mirror/2 clause 1, cut added':
  One tree is given, so only one clause matches at each node.
'mirror/2 clause 2, cut added':
  One tree is given, so only one clause matches at each node.
'insert/3 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'insert_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'insert_/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'insert_/3 clause 2, `Grown = node(NewLeft, Root, Right)` swapped with `insert_(Left, Key, NewLeft)`':
  Unifying the result before or after the call gives the same tree.
'insert_/3 clause 2, `Grown = node(Left, Root, NewRight)` swapped with `insert_(Right, Key, NewRight)`':
  Unifying the result before or after the call gives the same tree.
