% expect: regions wrong_answer
% expect: clash missing_answer
% expect: colouring wrong_answer
regions(Map, Regions) :- findall(R, ( member(R-_, Map) ; member(_-R, Map) ), Regions).

clash(Map, [A-C|Rest]) :- member(B-C, Rest), member(A-B, Map).
clash(Map, [_|Rest]) :- clash(Map, Rest).

colouring(Map, Colours, Colouring) :- regions(Map, All), sort(All, Regions), paint(Regions, Map, Colours, Colouring).
paint([], _, _, []).
paint([R|Rs], Map, Colours, [R-C|Done]) :- paint(Rs, Map, Colours, Done), member(C, Colours), \+ clash(Map, [R-C|Done]).
