% expect: regions right
% expect: clash right
% expect: colouring right
% expect: fewest_colours right
regions(Map, Regions) :- findall(R, ( member(A-B, Map), member(R, [B, A]) ), Rs), list_to_set(Rs, Regions).

clash(Map, Colouring) :- member(A-C, Colouring), member(B-C, Colouring), memberchk(A-B, Map), !.

colouring(Map, Colours, Colouring) :-
    regions(Map, Regions),
    pairs_keys_values(Colouring, Regions, Shades),
    maplist(differ(Colouring), Map),
    once(maplist(one_of(Colours), Shades)).
differ(Colouring, A-B) :- memberchk(A-X, Colouring), memberchk(B-Y, Colouring), dif(X, Y).
one_of(Colours, Colour) :- member(Colour, Colours).

fewest_colours(Map, Count) :- between(1, inf, N), numlist(1, N, Colours), colouring(Map, Colours, _), !, Count = N.
