format: 1
title: Negation as failure
language: prolog
submit: [negation.pl]

types:
  student: ann ; bob ; cal ; dee
  course: ai ; logic ; maths ; robots
  letter: a ; b ; c

defaults:
  check: relation
  points: 2

problems:
  idle:
    signature: idle(?Student:student)
    databases: &records [given/records.pl, hidden/other_records.pl]
  alone:
    signature: alone(?Student:student, ?Course:course)
    databases: *records
  eligible:
    signature: eligible(?Student:student, ?Course:course)
    databases: *records
  only_in:
    signature: only_in(?Item:letter, +List:list(letter), +Other:list(letter))
    size: 4
  distinct:
    signature: all_distinct_items(+List:list(letter))
    forbid: [is_set/1, sort/2, sort/4, list_to_set/2]
