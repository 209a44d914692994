fill(Row) :- exclude(atomic, Row, Blanks), ones(Blanks).
ones([1]).
ones([1, 1, 1|Rest]) :- ones(Rest).
% expect: fill line=3
