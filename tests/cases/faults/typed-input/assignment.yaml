format: 1
title: Read two numbers, from the keyboard and from a file
language: prolog
submit: [a.pl]
defaults: {check: relation}
types:
  pair: "[between(0, 3), between(0, 3)]"
problems:
  larger:
    signature: larger
    input: pair
    output: same
  smaller:
    signature: smaller(+Numbers:pair, --Least:integer)
    files: {Numbers: terms}
