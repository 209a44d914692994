format: 1
title: Graph search
language: python
submit: [search.py]

defaults:
  check: search
  interface: berkeley
  credit: cases

problems:
  depth_first:
    function: depth_first
    guarantee: any
    points: 2
  breadth_first:
    function: breadth_first
    guarantee: shortest
    expansions: necessary
    points: 2
  uniform_cost:
    function: uniform_cost
    guarantee: cheapest
    expansions: necessary
    points: 2
  a_star:
    function: a_star
    guarantee: cheapest
    heuristic: consistent
    expansions: necessary
    points: 3
  a_star_reopening:
    function: a_star_reopening
    guarantee: cheapest
    heuristic: admissible
    expansions: necessary
