% expect: fahrenheit wrong_answer
% expect: prime wrong_answer
% expect: range wrong_order
% expect: mean failed_test
fahrenheit(C, F) :- F is round(C) * 9 // 5 + 32.

prime(N) :- N > 1, \+ ( between(2, N, D), D * D < N, N mod D =:= 0 ).

range(L, H, N) :- L < H, M is L + 1, range(M, H, N).
range(L, H, L) :- L =< H.

mean(Ns, Mean) :- sum_list(Ns, Sum), length(Ns, Count), Count > 0, Mean is Sum / Count.
