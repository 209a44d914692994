% List recursion.

%!  final(+List, ?Item)
%   Item is the last item of List. Do not use last/2.


%!  size(+List, ?Size)
%   List has Size items. Do not use length/2.


%!  join(?Front, ?Back, ?Whole)
%   Whole is Front followed by Back. Do not use append/2 or append/3.


%!  pick(?Item, +List, ?Rest)
%   Rest is List without one occurrence of Item. Do not use select/3.


%!  stutter(?List, ?Doubled)
%   Doubled has every item of List twice.


%!  compress(+List, ?Compressed)
%   Compressed has one item for each run of equal items in List.
