% expect: lists right
% expect: route no_termination
prediction([First|Rest] = [a], (Rest = [], First = a)).
prediction([P, Q|R] = [[1, 2], 3, 4], (P = [1|[2]], Q = 3, R = [4])).
prediction([_, _] = [a|[b, c]], no).
prediction([X|X] = [[a], Y], (Y = a, X = [a])).

route(From, To) :- road(From, To).
route(From, To) :- route(Next, To), road(From, Next).
