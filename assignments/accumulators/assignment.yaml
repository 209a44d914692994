format: 1
title: Accumulators
language: prolog
submit: [accumulators.pl]

types:
  letter: a ; b ; c
  digit: 0 ; 1 ; 2 ; 9

defaults:
  check: relation
  credit: cases

problems:
  total:
    signature: total(+Numbers:list(between(-1, 3)), ?Sum:between(-8, 24))
    forbid: &sums [sum_list/2, sumlist/2, aggregate_all/3]
  total_space:
    check: efficiency
    query: total(Numbers, Sum)
    input: numlist(1, Size, Numbers)
    sizes: [50, 200, 800, 3200]
    measure: [stack]
    forbid: *sums
  flip:
    signature: flip(+List:list(letter), ?Flipped:list(letter))
    forbid: [reverse/2]
  flip_speed:
    check: efficiency
    query: flip(List, Flipped)
    input: numlist(1, Size, List)
    sizes: [16, 64, 256, 1024]
    forbid: [reverse/2]
  digits_value:
    signature: digits_value(+Digits:list(digit, 1, 4), ?Value:between(0, 9999))
    points: 2
  fibonacci:
    signature: fibonacci(+N:between(0, 10), ?F:between(0, 55))
  fibonacci_speed:
    check: efficiency
    query: fibonacci(Size, F)
    sizes: [5, 10, 40, 160]
