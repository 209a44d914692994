format: 1
title: Arithmetic
language: prolog
submit: [arithmetic.pl]

defaults:
  check: relation
  credit: cases

problems:
  fahrenheit:
    signature: fahrenheit(+Celsius:between(-5, 5), --Fahrenheit:float)
    queries: ["fahrenheit(100, F)", "fahrenheit(36.6, F)"]
  factorial:
    signature: factorial(+N:between(0, 5), ?Factorial:between(0, 120))
    queries: ["factorial(20, F)"]
    points: 2
  divisor:
    signature: greatest_divisor(+A:between(0, 12), +B:between(1, 12), ?Divisor:between(1, 12))
    points: 2
  prime:
    signature: prime(+N:between(0, 50))
    queries: ["prime(97)", "prime(121)", "prime(169)", "prime(323)", "prime(331)"]
    points: 2
  range:
    signature: range(+Low:between(-1, 3), +High:between(-1, 3), ?N:between(-2, 4))
    answers: ordered
    duplicates: none
    forbid: [between/3, numlist/3]
    points: 2
  mean:
    check: plunit
    file: hidden/mean.plt
    weights: {empty_list: 2}
    points: 3
