:- meta_predicate
    map(2, +, ?),
    keep(1, +, ?).

%!  map(:Goal, +List, ?Mapped) is nondet.
%
%   Goal relates each item of List to the one in its place in Mapped.

map(Goal, List, Mapped) :-
    map_(List, Goal, Mapped).

map_([], _, []).
map_([X|Xs], Goal, [Y|Ys]) :-
    call(Goal, X, Y),
    map_(Xs, Goal, Ys).

%!  keep(:Test, +List, ?Kept) is semidet.
%
%   Kept has the items of List that pass Test.

keep(Test, List, Kept) :-
    keep_(List, Test, Kept).

keep_([], _, []).
keep_([Item|Items], Test, Kept) :-
    (   call(Test, Item)
    ->  Kept = [Item|Rest]
    ;   Kept = Rest
    ),
    keep_(Items, Test, Rest).

%!  rename(+Term, +Name, --Renamed) is det.
%
%   Renamed has the arguments of Term under Name.

rename(Term, Name, Renamed) :-
    Term =.. [_|Arguments],
    Renamed =.. [Name|Arguments].

%!  subterm(?Part, +Term) is nondet.
%
%   Part is Term, or lies inside it.

subterm(Term, Term).
subterm(Part, Term) :-
    compound(Term),
    arg(_, Term, Argument),
    subterm(Part, Argument).

%!  replace(+Old, +New, +Term, ?Result) is semidet.
%
%   Result is Term with New for each outermost occurrence of Old.

replace(Old, New, Term, Result) :-
    (   Term == Old
    ->  Result = New
    ;   Term =.. [Name|Arguments],
        map(replace(Old, New), Arguments, Replaced),
        Result =.. [Name|Replaced]
    ).
