% Univ, call, functor and arg.

%!  map(:Goal, +List, ?Mapped)
%   Goal relates each item of List to the one in its place in Mapped. Do not use maplist/3.


%!  keep(:Test, +List, ?Kept)
%   Kept has the items of List that pass Test. Do not use include/3, exclude/3 or partition/4.


%!  rename(+Term, +Name, --Renamed)
%   Renamed has the arguments of Term under Name.


%!  subterm(?Part, +Term)
%   Part is Term, or lies inside it. Do not use =../2 or sub_term/2.


%!  replace(+Old, +New, +Term, ?Result)
%   Result is Term with New for each outermost occurrence of Old.
