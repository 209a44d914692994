% expect: map error
% expect: keep wrong_answer
% expect: subterm error
map(_, [], []).
map(Name, [X|Xs], [Y|Ys]) :- Goal =.. [Name, X, Y], call(Goal), map(Name, Xs, Ys).

keep(_, [], []).
keep(Test, [X|Xs], [X|Ys]) :- call(Test, X), !, keep(Test, Xs, Ys).
keep(Test, [_|Xs], Ys) :- keep(Test, Xs, Ys).

subterm(Term, Term).
subterm(Part, Term) :- arg(_, Term, A), subterm(Part, A).
