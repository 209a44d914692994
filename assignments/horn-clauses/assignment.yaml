format: 1
title: Facts and Horn clauses
language: prolog
submit: [campus.pl]
given: [given/tastes.pl]
extends: [likes/2]

types:
  person: john ; mary ; ravi ; sue ; tom
  course: ai ; compilers ; databases ; logic
  room: attic ; hall ; lab
  liked: person ; chess ; jazz ; wine

defaults:
  check: relation
  credit: cases

problems:
  meets_in:
    signature: meets_in(?Course:course, ?Room:room)
  taught_by:
    signature: taught_by(?Student:person, ?Lecturer:person)
    databases: &terms [given/autumn.pl, hidden/spring.pl]
    points: 2
  busy:
    signature: busy(?Person:person)
    databases: *terms
    points: 2
  graduates:
    signature: graduates(?Student:person)
    databases: *terms
    points: 2
  likes:
    signature: likes(?Person:person, ?Liked:liked)
    points: 3
