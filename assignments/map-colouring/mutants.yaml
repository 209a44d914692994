# Slips in the solution that leave it right, and why.
'regions/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'clash/2 clause 1, cut added':
  Both arguments are given, so a second answer would only repeat the first.
'clash/2 clause 1, `member(A-B, Map)` swapped with `member(A-Colour, Colouring)`':
  Both lists are given, so the lookups can come in any order.
'clash/2 clause 1, `member(A-Colour, Colouring)` swapped with `member(B-Colour, Colouring)`':
  Both lists are given, so the lookups can come in any order.
'colouring/3 clause 1, cut added':
  One colouring is enough.
'fewest_colours/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'fewest_colours/2 clause 1, `1` changed to `2` in `fewest_colours_(Map, 1, Count)`':
  Every map has a border, so one colour never does.
'fewest_colours_/3 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
