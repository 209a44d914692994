# Slips in the solution that leave it right, and why.
'fahrenheit/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'factorial/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'greatest_divisor/3 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'prime/1 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'prime/1 clause 1, `N > 1` swapped with `Root is floor(sqrt(N))`':
  "`N` is not negative, so its root can be taken before the test."
'range/3 clause 2, `Low < High` swapped with `Next is Low + 1`':
  The sum has no part in the test.
'range/3 clause 2, `<` changed to `=<` in `Low < High`':
  One more call, with `Low` above `High`, fails in both clauses.
'mean/2 clause 1, cut added':
  The goal before the cut always raises.
'mean/2 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'mean/2 clause 2, `sum_list([First|Rest], Sum)` swapped with `length([First|Rest], Count)`':
  Neither goal needs the other's result.
