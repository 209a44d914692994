% expect: fahrenheit right
% expect: factorial right
% expect: divisor right
% expect: prime right
% expect: range right
% expect: mean right
fahrenheit(C, F) :- F is (C + 40) * 9 / 5 - 40.

factorial(N, F) :- product(1, N, 1, F).
product(I, N, P, F) :- I > N, !, F = P.
product(I, N, P, F) :- Q is P * I, J is I + 1, product(J, N, Q, F).

greatest_divisor(A, B, D) :- aggregate_all(max(X), ( between(1, B, X), A mod X + B mod X =:= 0 ), Most), D = Most.

prime(N) :- findall(D, ( between(1, N, D), 0 is N mod D ), [_, _]).

range(L, H, _) :- L > H, !, fail.
range(L, _, L).
range(L, H, N) :- M is L + 1, range(M, H, N).

mean(Ns, Mean) :-
    (   Ns == []
    ->  domain_error(non_empty_list, Ns)
    ;   foldl([N, S0, S]>>(S is S0 + N), Ns, 0, Sum), length(Ns, Count), Mean is Sum / Count
    ).
