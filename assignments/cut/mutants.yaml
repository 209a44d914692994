# Slips in the solution that leave it right, and why.
'larger/3 clause 1, `!` swapped with `Larger = A`':
  If the unification fails, so does the second clause's own test.
'larger/3 clause 2, cut added':
  It is the last clause, and its test leaves no choice.
'larger/3 clause 2, `A < B` dropped':
  The cut has already taken every case but `A < B`.
'larger/3 clause 2, `<` changed to `=<` in `A < B`':
  The cut has already taken every case but `A < B`.
'band/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'first_negative/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'add_new/3 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'split/3 clause 1, cut added':
  The first argument is given, so no other clause matches.
'split/3 clause 2, cut added':
  The first argument is given, so no other clause matches, and the body has at most one answer.
'split/3 clause 2, `Negatives = [Number|MoreNegatives]` swapped with `split(Numbers, MoreNegatives, Others)`':
  Unifying the result before or after the call gives the same lists.
'split/3 clause 2, `Others = [Number|MoreOthers]` swapped with `split(Numbers, Negatives, MoreOthers)`':
  Unifying the result before or after the call gives the same lists.
