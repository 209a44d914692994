% expect: map right
% expect: keep right
% expect: rename right
% expect: subterm right
% expect: replace right
map(G, Xs, Ys) :- foldl(mapped(G), Xs, Ys, []).
mapped(G, X, [Y|Ys], Ys) :- call(G, X, Y).

keep(_, [], []).
keep(T, [X|Xs], [X|Ys]) :- once(call(T, X)), keep(T, Xs, Ys).
keep(T, [X|Xs], Ys) :- \+ call(T, X), keep(T, Xs, Ys).

rename(Term, Name, Name) :- atomic(Term).
rename(Term, Name, New) :- compound(Term), compound_name_arguments(Term, _, As), compound_name_arguments(New, Name, As).

subterm(Part, Term) :- ( Part = Term ; \+ atomic(Term), arg(_, Term, A), subterm(Part, A) ).

replace(Old, New, Old, New).
replace(Old, New, Term, Result) :-
    Term \== Old, Term =.. [F|As], maplist(replace(Old, New), As, Bs), Result =.. [F|Bs].
