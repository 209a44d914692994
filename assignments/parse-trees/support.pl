%!  formula(-Tokens) is multi.
%
%   Every list of up to three tokens, most of them ill-formed; then longer
%   ones that show precedence, grouping and brackets.

formula(Tokens) :-
    between(0, 3, Length),
    length(Tokens, Length),
    maplist(token, Tokens).
formula(Tokens) :-
    operator(A),
    operator(B),
    member(Tokens, [ [1, A, 2, B, 3],
                     [open, 1, A, 2, close, B, 3],
                     [1, A, open, 2, B, 3, close],
                     [open, 1, A, 2, B, 3],
                     [1, A, 2, B]
                   ]).
formula([1, A, 2, B, 3, C, 1]) :-
    maplist(operator, [A, B, C]).
formula([open, open, 2, close, close]).

token(Token) :-
    member(Token, [1, minus, times, open, close]).

operator(minus).
operator(times).
