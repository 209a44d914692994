format: 1
title: The Towers of Hanoi
language: prolog
submit: [hanoi.pl]

types:
  peg: left ; centre ; right

defaults:
  check: relation
  credit: cases

problems:
  move:
    signature: move(+N:between(1, 5), +From:peg, +To:peg, +Spare:peg)
    precondition: is_set([From, To, Spare])
    output: same
    draw: {output: pegs}
    points: 4
  moves:
    signature: moves(+N:between(0, 5), +From:peg, +To:peg, +Spare:peg, --Moves:list(term))
    precondition: is_set([From, To, Spare])
    draw: {Moves: pegs}
    points: 4
  move_count:
    signature: move_count(+N:between(0, 6), ?Count:between(0, 64))
    points: 2
