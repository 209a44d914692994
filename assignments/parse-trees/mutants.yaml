# Slips in the solution that leave it right, and why.
'noun_phrase//1 clause 1, cut added':
  No word has two categories, so given words have one such phrase at their start, and a given tree has one wording.
'noun_phrase//1 clause 1, `[Determiner]` swapped with `{ determiner(Determiner) }`':
  The lookup can propose the word, and the list then checks it.
'noun_phrase//1 clause 1, `[Noun]` swapped with `{ noun(Noun) }`':
  The lookup can propose the word, and the list then checks it.
'adjectives//1 clause 2, `[Adjective]` swapped with `{ adjective(Adjective) }`':
  The lookup can propose the word, and the list then checks it.
'sentence//1 clause 1, cut added':
  No word has two categories, so given words have one such phrase at their start, and a given tree has one wording.
'verb_phrase//1 clause 1, cut added':
  No word has two categories, so given words have one such phrase at their start, and a given tree has one wording.
'verb_phrase//1 clause 1, `[Verb]` swapped with `{ intransitive(Verb) }`':
  The lookup can propose the word, and the list then checks it.
'verb_phrase//1 clause 2, cut added':
  No word has two categories, so given words have one such phrase at their start, and a given tree has one wording.
'verb_phrase//1 clause 2, `[Verb]` swapped with `{ transitive(Verb) }`':
  The lookup can propose the word, and the list then checks it.
'factor//1 clause 1, cut added':
  The first token decides the clause, and brackets close in just one place.
'factor//1 clause 2, cut added':
  The first token decides the clause, and brackets close in just one place.
