# Slips in the solution that leave it right, and why.
'total/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'total_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'flip/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'flip_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'flip_/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'digits_value/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'digits_value_/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'digits_value_/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'fibonacci/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'fibonacci_/4 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
