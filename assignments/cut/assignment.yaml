format: 1
title: The cut
language: prolog
submit: [cut.pl]

types:
  small: between(-2, 2)
  letter: a ; b ; c
  mark: 0 ; 39 ; 40 ; 41 ; 69 ; 70 ; 71 ; 100
  band: fail ; pass ; distinction

defaults:
  check: relation
  duplicates: none
  require: [choice_point]
  points: 2

problems:
  larger:
    signature: larger(+A:small, +B:small, ?Larger:small)
  band:
    signature: band(+Mark:mark, ?Band:band)
  first_negative:
    signature: first_negative(+Numbers:list(small), ?Negative:small)
  add_new:
    signature: add_new(+Item:letter, +List:list(letter), ?Result:list(letter))
  split:
    signature: split(+Numbers:list(small), ?Negatives:list(small), ?Others:list(small))
    size: 5
