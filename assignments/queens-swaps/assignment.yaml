format: 1
title: N-queens by swaps, and local search
language: python
submit: [queens.py]

defaults:
  credit: cases

problems:
  formulation:
    check: formulation
    class: Queens
    space: queens_swap
    sizes: [4, 5, 6]
    states: lists
    require: admissible
    strength: 0.3
    points: 4
  climb:
    check: local_search
    function: climb
    algorithm: hill_climbing
    space: queens_swap
    sizes: [5, 7, 8]
    success: 0.4
    runs: 100
    points: 2
  restart:
    check: local_search
    function: climb_with_restarts
    algorithm: hill_climbing
    space: queens_swap
    sizes: [4, 6]
    success: 0.95
    runs: 100
    points: 1
  min_conflicts:
    check: local_search
    function: min_conflicts
    algorithm: min_conflicts
    sizes: [7, 8]
    success: 0.7
    runs: 100
    points: 3
