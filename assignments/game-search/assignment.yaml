format: 1
title: Game search
language: python
submit: [games.py]

defaults:
  check: game
  interface: aima
  credit: cases

problems:
  minimax:
    function: minimax
    algorithm: minimax
    sides: both
    points: 2
  alpha_beta:
    function: alpha_beta
    algorithm: alpha_beta
    arguments: [state, game, depth, evaluate]
    depth: moves
    depths: [1, 2, 3, 4, 5, 6]
    agents: [2, 3]
    returns: value_and_move
    points: 4
  expectimax:
    function: expectimax
    algorithm: expectimax
    arguments: [state, game, depth, evaluate]
    depth: rounds
    depths: [1, 2]
    agents: [2, 3]
    points: 2
  last_coin:
    function: last_coin
    algorithm: minimax
    interface: plain
    game: coins.py
    points: 2
