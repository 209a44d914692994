format: 1
title: Unification and rule ordering
language: prolog
submit: [search.pl]
given: [given/program.pl]

types:
  town: ash ; bray ; cole ; deal ; eden

defaults:
  check: prediction

problems:
  terms:
    queries:
      - point(X, 2) = point(1, Y)
      - pair(X, X) = pair(a, b)
      - f(X, g(X)) = f(h(Y), Z)
      - X + Y = 1 + 2 + 3
      - 1 + 2 = 3
    points: 2
  lists:
    queries:
      - "[H|T] = [a]"
      - "[A, B|C] = [[1, 2], 3, 4]"
      - "[X, Y] = [a|[b, c]]"
      - "[X|X] = [[a], Y]"
    points: 2
  order:
    queries:
      - meal(Dish, Drink)
      - drink(Drink), dish(Dish)
      - up(2, N)
      - down(2, N)
    points: 2
  endings:
    queries:
      - above(cup, Thing)
      - over(cup, Thing)
      - X > 1, member(X, [1, 2])
    points: 2
  route:
    check: relation
    signature: route(?From:town, ?To:town)
    databases: [given/roads.pl, hidden/more_roads.pl]
    points: 2
