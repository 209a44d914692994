dish(soup).
dish(pie).

drink(tea).
drink(milk).

meal(Dish, Drink) :- dish(Dish), drink(Drink).

up(Top, N) :- Top > 0, Lower is Top - 1, up(Lower, N).
up(Top, Top).

down(Top, Top).
down(Top, N) :- Top > 0, Lower is Top - 1, down(Lower, N).

on(cup, book).
on(book, desk).

above(X, Y) :- on(X, Y).
above(X, Y) :- above(X, Z), on(Z, Y).

over(X, Y) :- over(Z, Y), on(X, Z).
over(X, Y) :- on(X, Y).
