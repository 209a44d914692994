% Structures.

%!  resistance(+Circuit, --Ohms)
%   Circuit, made of resistor/1, series/2 and parallel/2, has a resistance of Ohms.


%!  double(+Expression, ?Doubled)
%   Doubled is Expression, made of numbers, atoms, neg/1, plus/2 and times/2, with every number doubled.


%!  mirror(?Tree, ?Mirrored)
%   Mirrored is Tree, made of nil and node/3, with left and right swapped throughout.


%!  insert(+Key, +Tree, ?Grown)
%   Grown is the search tree Tree with Key in it.
