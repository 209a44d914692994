format: 1
title: Grammars and parse trees
language: prolog
submit: [grammar.pl]
given: [given/lexicon.pl]

types:
  bracket: open ; close
  determiner: the ; a
  adjective: old ; grey
  noun: cat ; dog
  intransitive: sleeps
  transitive: sees ; chases
  word: determiner ; adjective ; noun ; intransitive ; transitive
  np: np(determiner, list(adjective, 0, 3), noun)
  vp: vp(intransitive) ; vp(transitive, np)
  sentence: s(np, vp)
  words: list(word)
  brackets: list(bracket)
  formula: {from: formula}
  digit: between(1, 3)
  tree: digit ; minus(tree, tree) ; times(tree, tree)

defaults:
  check: relation
  credit: cases

problems:
  balanced:
    signature: balanced//
    tokens: brackets
    precondition: nonvar(Tokens)
    points: 2
  noun_phrase:
    signature: noun_phrase(?Tree:np)//
    tokens: words
    precondition: nonvar(Tokens) ; nonvar(Tree)
    draw: {Tree: tree}
    points: 2
  sentence:
    signature: sentence(?Tree:sentence)//
    tokens: words
    precondition: nonvar(Tokens) ; nonvar(Tree)
    queries:
      - phrase(sentence(Tree), [the, cat, sees])
      - phrase(sentence(Tree), [the, cat, sleeps, a, dog])
      - phrase(sentence(Tree), [the, old, cat, chases, a, grey, old, dog])
    draw: {Tree: tree}
    points: 3
  expression:
    signature: expression(--Tree:tree)//
    tokens: formula
    precondition: nonvar(Tokens)
    draw: {Tree: tree}
    points: 3
