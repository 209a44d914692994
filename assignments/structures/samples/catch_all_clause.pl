% expect: resistance wrong_answer
% expect: double wrong_answer
resistance(resistor(R), R).
resistance(series(A, B), R) :- resistance(A, X), resistance(B, Y), R is X + Y.
resistance(parallel(A, B), R) :- resistance(A, X), resistance(B, Y), R is X * Y / X + Y.

double(N, D) :- number(N), D is 2 * N.
double(neg(A), neg(B)) :- double(A, B).
double(plus(A, B), plus(C, D)) :- double(A, C), double(B, D).
double(times(A, B), times(C, D)) :- double(A, C), double(B, D).
double(X, X).
