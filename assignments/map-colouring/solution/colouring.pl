%!  regions(+Map, --Regions) is det.
%
%   Regions are those that the borders of Map name.

regions(Map, Regions) :-
    pairs_keys_values(Map, Lefts, Rights),
    append(Lefts, Rights, Named),
    sort(Named, Regions).

%!  clash(+Map, +Colouring) is nondet.
%
%   Some border of Map has one colour on both sides.

clash(Map, Colouring) :-
    member(A-B, Map),
    member(A-Colour, Colouring),
    member(B-Colour, Colouring).

%!  colouring(+Map, +Colours, --Colouring) is nondet.
%
%   Colouring paints Map with Colours, without a clash.

colouring(Map, Colours, Colouring) :-
    regions(Map, Regions),
    foldl(paint(Map, Colours), Regions, [], Colouring).

paint(Map, Colours, Region, Painted, [Region-Colour|Painted]) :-
    member(Colour, Colours),
    \+ clash(Map, [Region-Colour|Painted]).

%!  fewest_colours(+Map, ?Count) is semidet.
%
%   Map can be coloured with Count colours, and no fewer.

fewest_colours(Map, Count) :-
    fewest_colours_(Map, 1, Count).

fewest_colours_(Map, Tried, Count) :-
    numlist(1, Tried, Colours),
    (   colouring(Map, Colours, _)
    ->  Count = Tried
    ;   More is Tried + 1,
        fewest_colours_(Map, More, Count)
    ).
