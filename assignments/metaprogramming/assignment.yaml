format: 1
title: Univ, call, functor and arg
language: prolog
submit: [meta.pl]
given: [given/goals.pl]

types:
  small: between(0, 3)
  mapping: twice ; add(1) ; near
  test: even ; below(2) ; composed
  name: f ; g ; a
  leaf: a ; b ; 1
  ground: leaf ; f(ground) ; g(ground, ground) ; h(leaf, leaf, ground)

defaults:
  check: relation
  credit: cases
  size: 4
  points: 2

problems:
  map:
    signature: map(:Goal:mapping, +List:list(small), ?Mapped:list(between(0, 6)))
    forbid: [maplist/3]
  keep:
    signature: keep(:Test:test, +List:list(small), ?Kept:list(small))
    forbid: [include/3, exclude/3, partition/4]
  rename:
    signature: rename(+Term:ground, +Name:name, --Renamed:term)
  subterm:
    signature: subterm(?Part:ground, +Term:ground)
    forbid: [sub_term/2, "(=..)/2"]
    partial: true
    precondition: ground(Term)
  replace:
    signature: replace(+Old:ground, +New:leaf, +Term:ground, ?Result:ground)
    queries:
      - replace(f(a), b, g(f(a), f(f(a))), Result)
      - replace(a, f(a), g(a, b), Result)
      - replace(f, b, f(f), Result)
      - replace(a, b, k(a, [a, 1], 2, a), Result)
