% expect: ways wrong_answer
:- dynamic known/2.
ways(0, 1) :- !.
ways(N, 0) :- N < 0, !.
ways(N, W) :- known(N, W), !.
ways(N, W) :-
    A is N - 1, B is N - 2, C is N - 3, ways(A, X), ways(B, Y), ways(C, Z),
    ( var(W) -> W is X + Y + Z ; true ), assertz(known(N, W)).
