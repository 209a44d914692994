%!  larger(+A, +B, ?Larger) is semidet.
%
%   Larger is the larger of A and B.

larger(A, B, Larger) :-
    A >= B,
    !,
    Larger = A.
larger(A, B, B) :-
    A < B.

%!  band(+Mark, ?Band) is semidet.
%
%   Mark lies in Band.

band(Mark, Band) :-
    (   Mark < 40
    ->  Band = fail
    ;   Mark < 70
    ->  Band = pass
    ;   Band = distinction
    ).

%!  first_negative(+Numbers, ?Negative) is semidet.
%
%   Negative is the first of Numbers that is below zero.

first_negative([Number|Numbers], Negative) :-
    (   Number < 0
    ->  Negative = Number
    ;   first_negative(Numbers, Negative)
    ).

%!  add_new(+Item, +List, ?Result) is semidet.
%
%   Result is List, with Item in front unless it is there already.

add_new(Item, List, Result) :-
    (   memberchk(Item, List)
    ->  Result = List
    ;   Result = [Item|List]
    ).

%!  split(+Numbers, ?Negatives, ?Others) is semidet.
%
%   Negatives are the Numbers below zero, and Others the rest.

split([], [], []).
split([Number|Numbers], Negatives, Others) :-
    (   Number < 0
    ->  Negatives = [Number|MoreNegatives],
        split(Numbers, MoreNegatives, Others)
    ;   Others = [Number|MoreOthers],
        split(Numbers, Negatives, MoreOthers)
    ).
