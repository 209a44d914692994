format: 1
title: N-queens and map colouring as constraint problems
language: python
submit: [constraints.py]
given: [given/model.py]

defaults:
  credit: cases

problems:
  models:
    check: pytest
    file: given/test_models.py
    tests:
      TestQueens: 1
      TestColouring: 1
  forward_check:
    check: csp
    function: forward_check
    task: forward_check
    points: 2
  ac3:
    check: csp
    function: ac3
    task: arc_consistency
    points: 3
  solve:
    check: csp
    function: solve
    task: solve
    propagation: required
    points: 3
