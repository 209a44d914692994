% expect: map missing_answer
% expect: subterm forbidden
% expect: replace wrong_answer
map(_, [], []).
map(G, [X|Xs], [Y|Ys]) :- call(G, X, Y), !, map(G, Xs, Ys).

subterm(Term, Term).
subterm(Part, Term) :- Term =.. [_|As], member(A, As), subterm(Part, A).

replace(Old, New, Term, Result) :- Term =.. Parts, maplist(swap(Old, New), Parts, Swapped), swapped(Swapped, Result).
swap(Old, New, X, Y) :- ( X == Old -> Y = New ; Y = X ).
swapped([Name|As], Result) :- ( number(Name) -> Result = Name ; Result =.. [Name|As] ).
