format: 1
title: Family relations
language: prolog
submit: [family.pl]
databases: [given/small_family.pl, given/large_family.pl, hidden/blended_family.pl]

types:
  person: ann ; bob ; cal ; dee ; eve ; fay ; gus ; hal ; ivy

defaults:
  check: relation
  credit: cases

problems:
  mother:
    signature: mother(?Mother:person, ?Child:person)
  grandparent:
    signature: grandparent(?Grandparent:person, ?Grandchild:person)
  sibling:
    signature: sibling(?A:person, ?B:person)
    points: 2
  aunt:
    signature: aunt(?Aunt:person, ?Child:person)
    points: 2
  cousin:
    signature: cousin(?A:person, ?B:person)
    points: 2
  ancestor:
    signature: ancestor(?Elder:person, ?Younger:person)
    points: 2
