% expect: final right
% expect: size right
% expect: compress right
final(List, Item) :- reverse(List, [Item|_]).

size(List, Size) :- foldl([_, N0, N]>>succ(N0, N), List, 0, Count), Size = Count.

compress(List, Compressed) :- clumped(List, Runs), pairs_keys(Runs, Compressed).
