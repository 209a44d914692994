% expect: terms not_defined
% expect: order wrong_order
% expect: endings wrong_answer
:- style_check(-singleton).
prediction(point(X, 2) = point(1, Y), unknown).
prediction(meal(Dish, Drink), (Dish = soup, Drink = tea ; Dish = pie, Drink = milk)).
prediction(up(2, N), (N = 2 ; N = 1 ; N = 0)).
prediction(down(2, N), (N = 2 ; N = 1 ; N = 0)).
prediction(above(cup, Thing), (Thing = book ; Thing = desk)).
prediction(over(cup, Thing), (Thing = desk ; Thing = book)).
prediction((X > 1, member(X, [1, 2])), X = 2).
