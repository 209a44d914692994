format: 1
title: Generate and test, and N queens
language: prolog
submit: [queens.pl]

types:
  side: between(1, 13)
  row: between(1, 4)

defaults:
  check: relation
  credit: cases
  points: 2

problems:
  triple:
    signature: triple(+Most:between(4, 13), --A:side, --B:side, --C:side)
    queries: ["triple(20, A, B, C)"]
  subset_sum:
    signature: subset_sum(+Numbers:list(between(0, 3)), +Sum:between(0, 6), ?Chosen:list(between(0, 3)))
    size: 4
  safe:
    signature: safe(+Rows:list(row, 0, 4))
    queries: ["safe([1, 3, 5, 2, 4])", "safe([1, 4, 2, 7, 5])"]
    draw: {Rows: board}
  queens:
    signature: queens(+N:between(1, 6), --Rows:list(between(1, 6)))
    budget: 5000000
    draw: {Rows: board}
  queens_speed:
    check: efficiency
    query: queens(Size, Rows)
    sizes: [4, 6, 8, 10, 12]
    valid: placed(Size, Rows)
    tolerance: 40
