% For map/3.
twice(X, Y) :- Y is 2 * X.
add(N, X, Y) :- Y is N + X.

% No answer for 0, and two for anything larger.
near(X, Y) :- X > 0, ( Y is X - 1 ; Y is X + 1 ).

% For keep/3.
even(X) :- X mod 2 =:= 0.
below(Limit, X) :- X < Limit.

% Succeeds once for each way to write X as a sum of two positive integers.
composed(X) :- Most is X - 1, between(1, Most, _).
