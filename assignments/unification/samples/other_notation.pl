% expect: terms right
% expect: lists right
% expect: order right
% expect: endings right
% expect: route right
:- style_check(-singleton).
prediction(point(X, 2) = point(1, Y), (Y = 2, X = 1)).
prediction(pair(X, X) = pair(a, b), fail).
prediction(f(X, g(X)) = f(h(Y), Z), (Z = g(X), X = h(Y))).
prediction(A + B = 1 + 2 + 3, (A = +(1, 2), 3 = B)).
prediction(1 + 2 = 3, false).
prediction([H|T] = [a], (H = a, T = [] ; false)).
prediction([A, B|C] = [[1, 2], 3, 4], (A = [1, 2], B = 3, C = [4|[]])).
prediction([X, Y] = [a|[b, c]], false).
prediction([X|X] = [[a], Y], (X = [Y], Y = a)).
prediction(meal(Dish, Drink),
    ((Dish = soup, Drink = tea) ; (Dish = soup, Drink = milk) ; (Dish = pie, Drink = tea) ; (Dish = pie, Drink = milk))).
prediction((drink(Drink), dish(Dish)),
    (Dish = soup, Drink = tea ; Dish = pie, Drink = tea ; Dish = soup, Drink = milk ; Dish = pie, Drink = milk)).
prediction(up(2, N), (N = 0 ; N = 1 ; N = 2)).
prediction(down(2, N), (N = 2 ; N = 1 ; N = 0 ; false)).
prediction(above(cup, Thing), (Thing = book ; Thing = desk ; loops)).
prediction(over(cup, Thing), loops).
prediction((X > 1, member(X, [1, 2])), error).

route(From, To) :- road(Last, To), route(From, Last).
route(From, To) :- road(From, To).
