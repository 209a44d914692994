% expect: regions right
% expect: colouring missing_answer
% expect: fewest_colours wrong_answer
regions(Map, Regions) :- setof(R, S^( member(R-S, Map) ; member(S-R, Map) ), Regions).

colouring(Map, Colours, Colouring) :- regions(Map, Regions), foldl(greedy(Map, Colours), Regions, [], Colouring).
greedy(Map, Colours, R, Done, [R-C|Done]) :-
    member(C, Colours),
    \+ ( member(S-C, Done), ( member(R-S, Map) ; member(S-R, Map) ) ),
    !.

fewest_colours(Map, Count) :- between(1, 5, Count), numlist(1, Count, Colours), colouring(Map, Colours, _), !.
