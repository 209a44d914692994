%!  final(+List, ?Item) is semidet.
%
%   Item is the last item of List.

final([First|Rest], Item) :-
    final_(Rest, First, Item).

% Looking one item ahead lets the first argument choose the clause.
final_([], Item, Item).
final_([Next|Rest], _, Item) :-
    final_(Rest, Next, Item).

%!  size(+List, ?Size) is semidet.
%
%   List has Size items.

size([], 0).
size([_|Rest], Size) :-
    size(Rest, SizeOfRest),
    Size is SizeOfRest + 1.

%!  join(?Front, ?Back, ?Whole) is nondet.
%
%   Whole is Front followed by Back.

join([], Back, Back).
join([Item|Front], Back, [Item|Whole]) :-
    join(Front, Back, Whole).

%!  pick(?Item, +List, ?Rest) is nondet.
%
%   Rest is List without one occurrence of Item.

pick(Item, [Item|Rest], Rest).
pick(Item, [Other|List], [Other|Rest]) :-
    pick(Item, List, Rest).

%!  stutter(?List, ?Doubled) is nondet.
%
%   Doubled has every item of List twice.

stutter([], []).
stutter([Item|List], [Item, Item|Doubled]) :-
    stutter(List, Doubled).

%!  compress(+List, ?Compressed) is semidet.
%
%   Compressed has one item for each run of equal items in List.

compress([], []).
compress([First|Rest], [First|Compressed]) :-
    compress_(Rest, First, Compressed).

compress_([], _, []).
compress_([Item|Rest], Previous, Compressed) :-
    (   Item == Previous
    ->  Compressed = Tail
    ;   Compressed = [Item|Tail]
    ),
    compress_(Rest, Item, Tail).
