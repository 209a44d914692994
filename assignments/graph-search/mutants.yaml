'best_first, `0` changed to `1` in `(0, next(tickets), problem.getStartState(), 0, [])`': The start is alone in the frontier, so its rank is never compared.
'best_first, `0` changed to `-1` in `(0, next(tickets), problem.getStartState(), 0, [])`': The start is alone in the frontier, so its rank is never compared.
'best_first, `0` changed to `1` in `(0, next(tickets), problem.getStartState(), 0, [])` (2)': Every path's cost rises by the same amount, so their order stays.
'best_first, `0` changed to `-1` in `(0, next(tickets), problem.getStartState(), 0, [])` (2)': Every path's cost falls by the same amount, so their order stays.
'best_first, `reopens` dropped from its condition': Expanding a state again on a cheaper path keeps every promise, and expands no further state.
