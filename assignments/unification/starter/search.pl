% Unification and rule ordering. Replace each `unknown`; leave the queries as they are.

:- style_check(-singleton).    % a query's variables need not appear in its answer

% terms
prediction(point(X, 2) = point(1, Y), unknown).
prediction(pair(X, X) = pair(a, b), unknown).
prediction(f(X, g(X)) = f(h(Y), Z), unknown).
prediction(X + Y = 1 + 2 + 3, unknown).
prediction(1 + 2 = 3, unknown).

% lists
prediction([H|T] = [a], unknown).
prediction([A, B|C] = [[1, 2], 3, 4], unknown).
prediction([X, Y] = [a|[b, c]], unknown).
prediction([X|X] = [[a], Y], unknown).

% order
prediction(meal(Dish, Drink), unknown).
prediction((drink(Drink), dish(Dish)), unknown).
prediction(up(2, N), unknown).
prediction(down(2, N), unknown).

% endings
prediction(above(cup, Thing), unknown).
prediction(over(cup, Thing), unknown).
prediction((X > 1, member(X, [1, 2])), unknown).

:- style_check(+singleton).

%!  route(?From, ?To)
%   One or more roads lead from From to To. Reorder this so that it stops.

route(From, To) :- route(Next, To), road(From, Next).
route(From, To) :- road(From, To).
