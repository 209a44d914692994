format: 1
title: Heuristics for N-queens
language: python
submit: [heuristics.py]

types:
  board: >-
    tuple[between(0, 0), ..., 1, 1] | tuple[between(0, 3), ..., 4, 4] | tuple[between(0, 5), ..., 6, 6] |
    tuple[between(0, 7), ..., 8, 8]

defaults:
  check: function
  arguments: {board: board}
  credit: cases

problems:
  attacking_pairs:
    function: attacking_pairs
    compare: bag
  vertex_cover:
    function: vertex_cover
  largest_clique:
    function: largest_clique
  blocks:
    function: blocks
    compare: bag
  edges_per_node:
    function: edges_per_node
  edges_per_node_by_component:
    function: edges_per_node_by_component
  column_estimate:
    check: heuristic
    function: column_estimate
    space: queens_column
    sizes: [4, 5]
    require: consistent
    credit: strict
    tiers: [0.3, 0.5, 0.7]
    points: 3
  swap_estimate:
    check: heuristic
    function: swap_estimate
    space: queens_swap
    sizes: [4, 5, 6, 7]
    require: admissible
    credit: strict
    tiers: [0.2, 0.4, 0.55]
    points: 3
