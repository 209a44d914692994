% expect: regions right
% expect: clash right
% expect: colouring right
% expect: fewest_colours right
regions([], []).
regions([A-B|Map], Regions) :- regions(Map, Rest), union([A, B], Rest, Regions).

clash([A-B|_], Colouring) :- memberchk(A-X, Colouring), memberchk(B-Y, Colouring), X == Y.
clash([_|Map], Colouring) :- clash(Map, Colouring).

colouring(Map, Colours, Colouring) :- regions(Map, Regions), any(Regions, Colours, Colouring), \+ clash(Map, Colouring).
any([], _, []).
any([R|Rs], Colours, [R-C|Rest]) :- member(C, Colours), any(Rs, Colours, Rest).

enough(Map, N) :- numlist(1, N, Colours), once(colouring(Map, Colours, _)).
fewest_colours(Map, N) :- regions(Map, Rs), length(Rs, Most), between(2, Most, N), M is N - 1, \+ enough(Map, M), enough(Map, N).
