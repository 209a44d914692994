format: 1
title: Map colouring
language: prolog
submit: [colouring.pl]

types:
  map: {from: map}
  small_map: {from: small_map}
  palette: {from: palette}
  painting: {from: painting}

defaults:
  check: relation
  credit: cases

problems:
  regions:
    signature: regions(+Map:map, --Regions:list(atom))
    compare: {Regions: bag}
    points: 2
  clash:
    signature: clash(+Map:small_map, +Colouring:painting)
    draw: {Colouring: map}
    points: 2
  colouring:
    signature: colouring(+Map:map, +Colours:palette, --Colouring:term)
    answers: some
    valid: proper(Map, Colours, Colouring)
    draw: {Colouring: map}
    points: 4
  fewest_colours:
    signature: fewest_colours(+Map:map, ?Count:between(1, 5))
    draw: {Map: map}
    points: 2
