%!  search_tree(-Tree) is multi.
%
%   Every binary search tree with keys from 1 to 4.

search_tree(Tree) :-
    search_tree(1, 4, Tree).

search_tree(_, _, nil).
search_tree(Low, High, node(Left, Key, Right)) :-
    between(Low, High, Key),
    Below is Key - 1,
    Above is Key + 1,
    search_tree(Low, Below, Left),
    search_tree(Above, High, Right).
