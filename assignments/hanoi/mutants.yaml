# Slips in the solution that leave it right, and why.
'move/4 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'print_move/1 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'moves/5 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'moves/5 clause 1, `moves(Smaller, From, Spare, To, Before)` swapped with `moves(Smaller, Spare, To, From, After)`':
  Neither call needs the other's result.
'moves/5 clause 1, `moves(Smaller, Spare, To, From, After)` swapped with `append(Before, [From-To|After], Moves)`':
  "`append/3` needs only its first list."
'move_count/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
