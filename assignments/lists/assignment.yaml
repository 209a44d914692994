format: 1
title: List recursion
language: prolog
submit: [lists.pl]

types:
  letter: a ; b ; c

defaults:
  check: relation
  credit: cases

problems:
  final:
    signature: final(+List:list(letter), ?Item:letter)
    forbid: [last/2]
  size:
    signature: size(+List:list(letter), ?Size:between(0, 8))
    forbid: [length/2]
  join:
    signature: join(?Front:list(letter), ?Back:list(letter), ?Whole:list(letter))
    precondition: nonvar(Front) ; nonvar(Whole)
    forbid: [append/2, append/3]
    points: 2
  pick:
    signature: pick(?Item:letter, +List:list(letter), ?Rest:list(letter))
    forbid: [select/3]
    points: 2
  stutter:
    signature: stutter(?List:list(letter), ?Doubled:list(letter))
    precondition: nonvar(List) ; nonvar(Doubled)
    points: 2
  compress:
    signature: compress(+List:list(letter), ?Compressed:list(letter))
    points: 2
