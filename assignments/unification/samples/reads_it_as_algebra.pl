% expect: terms wrong_answer
% expect: lists wrong_answer
% expect: route right
:- style_check(-singleton).
prediction(point(X, 2) = point(1, Y), (X = 1, Y = 2)).
prediction(pair(X, X) = pair(a, b), false).
prediction(f(X, g(X)) = f(h(Y), Z), (X = h(Y), Z = g(h(Y)))).
prediction(X + Y = 1 + 2 + 3, (X = 1, Y = 2 + 3)).
prediction(1 + 2 = 3, true).
prediction([H|T] = [a], false).
prediction([A, B|C] = [[1, 2], 3, 4], (A = [1, 2], B = 3, C = 4)).
prediction([X, Y] = [a|[b, c]], (X = a, Y = [b, c])).
prediction([X|X] = [[a], Y], (X = [a], Y = a)).

route(From, To) :- road(From, Next), route(Next, To).
route(From, To) :- road(From, To).
