%!  map(-Borders) is multi.

map(Borders) :-
    small_map(Borders).
% A ring of four, and one of five, which needs a third colour.
map([p-q, q-r, r-s, s-p]).
map([p-q, q-r, r-s, s-t, t-p]).
% Two islands.
map([p-q, s-r]).
% Taking the first free colour for each region in turn gets stuck on these.
map([p-r, q-s, r-s]).
map([p-q, s-r, q-r]).
map([p-r, q-s, r-s, p-t, r-t, s-t]).
% Four regions that all touch.
map([p-q, p-r, p-s, q-r, q-s, r-s]).

%!  small_map(-Borders) is multi.

small_map([p-q]).
small_map([q-p, q-r]).
small_map([p-q, q-r, r-p]).

%!  palette(-Colours) is multi.

palette([red]).
palette([blue, yellow]).
palette([red, green, blue]).
palette([red, green, blue, yellow]).

%!  painting(-Colouring) is multi.
%
%   Colourings of p, q and r, proper or not, in two orders.

painting(Colouring) :-
    member(Regions, [[p, q, r], [r, q, p]]),
    maplist(painted, Regions, Colouring).

painted(Region, Region-Colour) :-
    member(Colour, [red, green, blue]).

%!  proper(+Borders, +Colours, +Colouring) is semidet.
%
%   Colouring gives each region one of Colours, and neighbours different ones.

proper(Borders, Colours, Colouring) :-
    ground(Colouring),
    is_list(Colouring),
    setof(Region, Other^(member(Region-Other, Borders) ; member(Other-Region, Borders)), Regions),
    pairs_keys_values(Colouring, Coloured, Used),
    msort(Coloured, Regions),
    subset(Used, Colours),
    \+ ( member(A-B, Borders),
         member(A-Colour, Colouring),
         member(B-Colour, Colouring)
       ).
