format: 1
title: Assert and retract
language: prolog
submit: [memory.pl]

types:
  person: ann ; bob ; cal
  item: nut ; bolt
  amount: between(1, 3)

defaults:
  check: sequence

problems:
  tickets:
    operations:
      - next_ticket(--Number:integer)
      - reset_tickets
    points: 2
  queue:
    operations:
      - join_queue(+Person:person)
      - serve(--Person:person)
    questions:
      - waiting(?Person:person)
    points: 3
  stock:
    operations:
      - deliver(+Item:item, +Amount:amount)
      - sell(+Item:item, +Amount:amount)
    questions:
      - in_stock(?Item:item, --Amount:integer)
    points: 3
  ways:
    check: relation
    signature: ways(+Stairs:between(0, 7), ?Ways:between(0, 44))
  ways_speed:
    check: efficiency
    query: ways(Size, Ways)
    sizes: [4, 8, 32, 128]
