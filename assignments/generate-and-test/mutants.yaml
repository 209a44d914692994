# Slips in the solution that leave it right, and why.
'triple/4 clause 1, `1` changed to `2` in `between(1, Most, C)`':
  No triple has a side of 1.
'triple/4 clause 1, `1` changed to `0` in `between(1, Most, C)`':
  With 0 for this side, the next `between/3` has no answer.
'triple/4 clause 1, `1` changed to `2` in `between(1, C, B)`':
  No triple has a side of 1.
'triple/4 clause 1, `1` changed to `0` in `between(1, C, B)`':
  With 0 for this side, the next `between/3` has no answer.
'triple/4 clause 1, `1` changed to `2` in `between(1, B, A)`':
  No triple has a side of 1.
'subsequence/2 clause 1, cut added':
  The first argument is given, so no other clause matches.
'safe/1 clause 1, cut added':
  The first argument is given, so no other clause matches.
'safe/1 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'safe/1 clause 2, `spares(Rows, Row, 1)` swapped with `safe(Rows)`':
  Both goals are ground tests.
'spares/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'spares/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'spares/3 clause 2, `abs(Other - Row) =\= Distance` swapped with `Further is Distance + 1`':
  The sum has no part in the test.
'place/3 clause 1, cut added':
  With no free row, the second clause fails at `select/3`.
