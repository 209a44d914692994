format: 1
title: Structures
language: prolog
submit: [structures.pl]

types:
  ohms: between(1, 3)
  circuit: resistor(ohms) ; series(circuit, circuit) ; parallel(circuit, circuit)
  number: between(0, 4)
  expression: x ; y ; number ; neg(expression) ; plus(expression, expression) ; times(expression, expression)
  key: between(1, 4)
  tree: nil ; node(tree, key, tree)
  search_tree: {from: search_tree}

defaults:
  check: relation
  credit: cases

problems:
  resistance:
    signature: resistance(+Circuit:circuit, --Ohms:float)
    draw: {Circuit: tree}
    points: 3
  double:
    signature: double(+Expression:expression, ?Doubled:expression)
    queries: ["double(plus(1.5, z), Doubled)", "double(-3, Doubled)"]
    size: 5
    points: 3
  mirror:
    signature: mirror(?Tree:tree, ?Mirrored:tree)
    precondition: nonvar(Tree) ; nonvar(Mirrored)
    draw: {Mirrored: tree}
    points: 2
  insert:
    signature: insert(+Key:key, +Tree:search_tree, ?Grown:search_tree)
    draw: {Tree: tree, Grown: tree}
    points: 2
