%!  prediction(?Query, ?Answers) is nondet.
%
%   Answers is what the toplevel says to Query.

prediction(point(X, 2) = point(1, Y), (X = 1, Y = 2)).
prediction(pair(X, X) = pair(a, b), false).
prediction(f(X, g(X)) = f(h(Y), Z), (X = h(Y), Z = g(h(Y)))).
prediction(X + Y = 1 + 2 + 3, (X = 1 + 2, Y = 3)).
prediction(1 + 2 = 3, false).

prediction([H|T] = [a], (H = a, T = [])).
prediction([A, B|C] = [[1, 2], 3, 4], (A = [1, 2], B = 3, C = [4])).
prediction([_X, _Y] = [a|[b, c]], false).
prediction([X|X] = [[a], Y], (X = [a], Y = a)).

prediction(meal(Dish, Drink),
           ( Dish = soup, Drink = tea ; Dish = soup, Drink = milk
           ; Dish = pie, Drink = tea ; Dish = pie, Drink = milk )).
prediction((drink(Drink), dish(Dish)),
           ( Drink = tea, Dish = soup ; Drink = tea, Dish = pie
           ; Drink = milk, Dish = soup ; Drink = milk, Dish = pie )).
prediction(up(2, N), (N = 0 ; N = 1 ; N = 2)).
prediction(down(2, N), (N = 2 ; N = 1 ; N = 0)).

prediction(above(cup, Thing), (Thing = book ; Thing = desk ; loops)).
prediction(over(cup, _Thing), loops).
prediction((X > 1, member(X, [1, 2])), error).

%!  route(?From, ?To) is nondet.
%
%   One or more roads lead from From to To.

route(From, To) :-
    road(From, To).
route(From, To) :-
    road(From, Next),
    route(Next, To).
