% expect: map right
% expect: keep right
% expect: rename right
% expect: subterm right
% expect: replace right
map(_, [], []).
map(G, [X|Xs], [Y|Ys]) :- G =.. Parts, append(Parts, [X, Y], All), Goal =.. All, Goal, map(G, Xs, Ys).

keep(Test, List, Kept) :- findall(X, ( member(X, List), once(call(Test, X)) ), Kept).

rename(Term, Name, Renamed) :- functor(Term, _, N), functor(Renamed, Name, N), same(N, Term, Renamed).
same(0, _, _) :- !.
same(N, A, B) :- arg(N, A, X), arg(N, B, X), M is N - 1, same(M, A, B).

subterm(Part, Term) :- functor(Term, _, N), between(1, N, I), arg(I, Term, A), subterm(Part, A).
subterm(Term, Term).

replace(Old, New, Old, Result) :- !, Result = New.
replace(_, _, Term, Result) :- atomic(Term), !, Result = Term.
replace(Old, New, Term, Result) :- mapargs(replace(Old, New), Term, Result).
