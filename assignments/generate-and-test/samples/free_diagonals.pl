% expect: triple right
% expect: subset_sum right
% expect: safe right
% expect: queens right
% expect: queens_speed right
triple(Most, A, B, C) :-
    numlist(1, Most, Sides),
    append(_, [A|Longer], Sides), append(_, [B|Longest], Longer), member(C, Longest),
    A ** 2 + B ** 2 =:= C ** 2.

subset_sum(Numbers, Sum, Chosen) :- foldl(choose, Numbers, Chosen, []), sum_list(Chosen, Total), Total =:= Sum.
choose(N) --> [] ; [N].

safe(Rows) :-
    findall(Line, ( nth1(C, Rows, R), U is R + C, D is R - C, member(Line, [row(R), up(U), down(D)]) ), Lines),
    is_set(Lines).

queens(N, Rows) :- numlist(1, N, Up), reverse(Up, Free), place(Free, 1, [], [], Rows).
place([], _, _, _, []).
place(Free, C, Ups, Downs, [R|Rows]) :-
    select(R, Free, Rest),
    U is R + C, \+ memberchk(U, Ups),
    D is R - C, \+ memberchk(D, Downs),
    Next is C + 1,
    place(Rest, Next, [U|Ups], [D|Downs], Rows).
