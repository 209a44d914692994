format: 1
title: Planning in the blocks world
language: prolog
submit: [blocks.pl]

types:
  block: a ; b ; c
  place: block ; floor
  move: move(block, place)
  state: {from: state}
  goal: {from: goal}

defaults:
  check: relation

problems:
  clear:
    signature: clear(?Block:block, +State:state)
    queries: ["clear(Block, [on(a, floor), on(b, d), on(c, floor), on(d, a)])"]
    draw: {State: blocks}
    points: 2
  step:
    signature: step(+State:state, ?Move:move, --Next:state)
    draw: {Move: blocks}
    points: 3
  plan:
    signature: plan(+State:state, +Goal:goal, --Plan:list(move))
    answers: first
    valid: achieves(State, Goal, Plan)
    draw: {Plan: blocks}
    points: 3
  shortest_plan:
    signature: shortest_plan(+State:state, +Goal:goal, --Plan:list(move))
    answers: first
    valid: achieves_soonest(State, Goal, Plan)
    draw: {Plan: blocks}
    points: 2
