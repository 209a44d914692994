% expect: fahrenheit wrong_answer
% expect: factorial error
% expect: divisor error
fahrenheit(C, F) :- F = C * 9 / 5 + 32.

factorial(0, 1).
factorial(N, F) :- N > 0, F is N * G, M is N - 1, factorial(M, G).

greatest_divisor(A, 0, A).
greatest_divisor(A, B, D) :- R is A mod B, greatest_divisor(B, R, D).
