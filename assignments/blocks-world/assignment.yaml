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
  credit: cases

problems:
  clear:
    signature: clear(?Block:block, +State:state)
    queries: ["clear(Block, [on(a, floor), on(b, d), on(c, floor), on(d, a)])"]
    draw: {State: blocks}
    points: 2
  step:
    signature: step(+State:state, ?Move:move, --Next:state)
    queries: ["step([on(w, floor), on(x, w), on(y, z), on(z, floor)], Move, Next)"]
    draw: {Move: blocks}
    points: 3
  plan:
    signature: plan(+State:state, +Goal:goal, --Plan:list(move))
    answers: first
    valid: achieves(State, Goal, Plan)
    queries: ["plan([on(x, y), on(y, floor), on(z, floor)], [on(y, z)], Plan)"]
    draw: {Plan: blocks}
    points: 3
  shortest_plan:
    signature: shortest_plan(+State:state, +Goal:goal, --Plan:list(move))
    answers: first
    valid: achieves_soonest(State, Goal, Plan)
    queries: ["shortest_plan([on(x, y), on(y, floor), on(z, floor)], [on(y, z)], Plan)"]
    draw: {Plan: blocks}
    points: 2
