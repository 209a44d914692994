%!  resistance(+Circuit, --Ohms) is det.
%
%   Circuit has a resistance of Ohms.

resistance(resistor(Ohms), Ohms).
resistance(series(A, B), Ohms) :-
    resistance(A, OhmsA),
    resistance(B, OhmsB),
    Ohms is OhmsA + OhmsB.
resistance(parallel(A, B), Ohms) :-
    resistance(A, OhmsA),
    resistance(B, OhmsB),
    Ohms is OhmsA * OhmsB / (OhmsA + OhmsB).

%!  double(+Expression, ?Doubled) is semidet.
%
%   Doubled is Expression with every number doubled.

double(Expression, Doubled) :-
    (   number(Expression)
    ->  Doubled is 2 * Expression
    ;   atom(Expression)
    ->  Doubled = Expression
    ;   double_parts(Expression, Doubled)
    ).

double_parts(neg(A), neg(DoubleA)) :-
    double(A, DoubleA).
double_parts(plus(A, B), plus(DoubleA, DoubleB)) :-
    double(A, DoubleA),
    double(B, DoubleB).
double_parts(times(A, B), times(DoubleA, DoubleB)) :-
    double(A, DoubleA),
    double(B, DoubleB).

%!  mirror(?Tree, ?Mirrored) is nondet.
%
%   Mirrored is Tree with left and right swapped throughout.

mirror(nil, nil).
mirror(node(Left, Key, Right), node(NewLeft, Key, NewRight)) :-
    mirror(Left, NewRight),
    mirror(Right, NewLeft).

%!  insert(+Key, +Tree, ?Grown) is semidet.
%
%   Grown is the search tree Tree with Key in it.

insert(Key, Tree, Grown) :-
    insert_(Tree, Key, Grown).

insert_(nil, Key, node(nil, Key, nil)).
insert_(node(Left, Root, Right), Key, Grown) :-
    (   Key < Root
    ->  Grown = node(NewLeft, Root, Right),
        insert_(Left, Key, NewLeft)
    ;   Key > Root
    ->  Grown = node(Left, Root, NewRight),
        insert_(Right, Key, NewRight)
    ;   Grown = node(Left, Root, Right)
    ).
