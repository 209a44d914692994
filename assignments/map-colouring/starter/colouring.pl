% Map colouring. A map is a list of borders, [p-q, q-r]; a colouring is [p-red, q-green, r-red].

%!  regions(+Map, --Regions)
%   Regions lists the regions of Map, each once.


%!  clash(+Map, +Colouring)
%   Some border of Map has one colour on both sides.


%!  colouring(+Map, +Colours, --Colouring)
%   Colouring paints Map with Colours, without a clash.


%!  fewest_colours(+Map, ?Count)
%   Map can be coloured with Count colours, and no fewer.
