# Slips in the solution that leave it right, and why.
'step/3 clause 1, `clear(Block, State)` swapped with `has_room(To, State)`':
  Both goals find their own values in the given state, so only the order of the answers changes.
'step/3 clause 1, `To \== Block` swapped with `select(on(Block, From), State, on(Block, To), Next)`':
  "`To` and `Block` have their values before either goal."
'plan/3 clause 1, cut added':
  Only the first plan counts, and the cut comes after it.
'plan_/4 clause 1, cut added':
  Only the first plan counts, and the cut comes after it.
'plan_/4 clause 2, cut added':
  Only the first plan counts, and the cut comes after it.
'shortest_plan/3 clause 1, cut added':
  Only the first plan counts, and the cut comes after it.
