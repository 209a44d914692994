% expect: fahrenheit right
% expect: factorial right
% expect: divisor right
% expect: prime right
% expect: range right
% expect: mean right
fahrenheit(C, F) :- F is 1.8 * C + 32.

factorial(0, 1).
factorial(N, F) :- N > 0, M is N - 1, factorial(M, G), F is N * G.

greatest_divisor(A, B, D) :- D is gcd(A, B).

prime(N) :- N >= 2, no_factor(N, 2).
no_factor(N, N).
no_factor(N, D) :- D < N, N mod D =\= 0, E is D + 1, no_factor(N, E).

range(L, H, N) :- L =< H, ( N = L ; M is L + 1, range(M, H, N) ).

mean([], _) :- throw(error(domain_error(non_empty_list, []), mean/2)).
mean(Ns, Mean) :- sum_count(Ns, Sum, Count), Mean is float(Sum) / Count.
sum_count([], 0, 0).
sum_count([N|Ns], S, C) :- sum_count(Ns, S0, C0), S is S0 + N, C is C0 + 1.
