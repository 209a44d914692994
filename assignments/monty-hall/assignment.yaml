format: 1
title: The Monty Hall problem
language: python
submit: [monty.py]

defaults:
  check: monty_hall

problems:
  host:
    function: open_door
    role: host
    fair: true
    points: 3
  simulation:
    function: simulate
    role: simulation
    points: 3
  player:
    function: final_door
    role: player
    points: 2
  exact:
    check: function
    function: chance_by_switching
    arguments:
      doors: between(3, 12)
      opened: between(0, 10)
    precondition: opened <= doors - 2
    credit: cases
    points: 2
