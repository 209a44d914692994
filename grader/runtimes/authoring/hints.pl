/** <module> The values to suggest for an argument */
:- module(hints, [hint/2, token_hint/2]).

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(inference).

%!  hint(+Type, -Hint) is det.
%
%   Hint is null, or a dict whose `kind` is number; float; list, with the hint for an `item`; or constants, terms or
%   goal, with `values` as assignment.yaml spells them. In those, '$self' stands for the type's own name.
%   A number has the `range` to ask. A list's `blanks` are `certain`, `possible` or `none`: whether the solution fills
%   items that are unbound.

hint(Type, Hint) :-
    hint([], Type, Hint).

hint(Outer, Type, Hint) :-
    forms(Type, Features),
    (   ( Features == [] ; Features == [atom] ; among(Outer, Type) )
    ->  Hint = null
    ;   member(goal(Extra), Features), usual_goals(Extra, Values)
    ->  Hint = _{kind: goal, values: Values}
    ;   maplist(numeric, Features)
    ->  range(Outer, Type, Low, High),
        (   memberchk(float, Features)
        ->  Hint = _{kind: float, range: [Low, High]}
        ;   Hint = _{kind: number, range: [Low, High]}
        )
    ;   Features = [list(Item)], Item \== Type
    ->  hint([Type|Outer], Item, Inner),
        blanks(Item, Blanks),
        Hint = _{kind: list, item: Inner, blanks: Blanks}
    ;   alternatives([Type], Type, Alternatives),
        (   maplist(atom, Alternatives)
        ->  Kind = constants
        ;   Kind = terms
        ),
        values(Alternatives, Values),
        Hint = _{kind: Kind, values: Values}
    ).

forms(Type, Forms) :-
    features(Type, Features),
    exclude(subsumes_term(use(_)), Features, Forms).

is_used(Type, Use) :-
    features(Type, Features),
    member(use(Use), Features).

%   An argument that is tested for being above 0 mostly counts down, and its task says nothing of negative numbers.

range(Outer, Type, Low, High) :-
    (   aggregate_all(min(Bound), is_used(Type, below(Bound)), Least)
    ->  Low is min(-9, 2 * Least), High = 9
    ;   Outer \== [], is_used(Type, positive)
    ->  Low = -9, High = 9
    ;   Outer \== [], is_used(Type, domain(From, To))
    ->  Low = From, High = To
    ;   Low = 0, High = 9
    ).

blanks(Item, Blanks) :-
    (   is_used(Item, blank)
    ->  Blanks = certain
    ;   is_used(Item, chosen)
    ->  Blanks = possible
    ;   Blanks = none
    ).

usual_goals(1, "<(2) ; >(2)").
usual_goals(2, "succ ; plus(2)").
usual_goals(3, "plus").

numeric(number).
numeric(float).
numeric(literal(_)).

among(Types, Type) :-
    member(Other, Types),
    Other == Type.

%   The last of Outer is the type that is being defined. Constants come first, as a definition's base cases do.

alternatives(Outer, Type, Alternatives) :-
    forms(Type, Features),
    maplist(alternative(Outer, Type, Features), Features, Stated),
    (   ( Features == [] ; Features = [shape(_, [])] ; Features = [list(Item)], Item == Type )
    ->  All = [atom|Stated]
    ;   All = Stated
    ),
    list_to_set(All, Distinct),
    partition(atomic, Distinct, Constants, Others),
    append(Constants, Others, Alternatives).

alternative(Outer, Type, Features, Feature, Alternative) :-
    (   Feature = shape(Name, Types)
    ->  maplist(inner(Outer), Types, Arguments),
        Alternative =.. [Name|Arguments]
    ;   Feature = list(Item)
    ->  inner(Outer, Item, Inner),
        Alternative = list(Inner)
    ;   Feature = literal(Number), memberchk(shape(_, _), Features), \+ memberchk(number, Features)
    ->  Alternative = Number
    ;   numeric(Feature)
    ->  range(Outer, Type, Low, High),
        Alternative = between(Low, High)
    ;   Alternative = atom
    ).

inner(Outer, Type, Written) :-
    (   last(Outer, Own), Own == Type
    ->  Written = '$self'
    ;   among(Outer, Type)
    ->  Written = atom
    ;   alternatives([Type|Outer], Type, Alternatives),
        reverse(Alternatives, [Last|Earlier]),
        foldl(either, Earlier, Last, Written)
    ).

either(Left, Right, (Left ; Right)).

values(Alternatives, Values) :-
    maplist(written, Alternatives, Texts),
    atomic_list_concat(Texts, " ; ", Joined),
    atom_string(Joined, Values).

written(Term, Text) :-
    format(string(Text), "~W", [Term, [quoted(true), spacing(next_argument), priority(999)]]).

%!  token_hint(+Clauses, -Hint:dict) is semidet.
%
%   The terminals of the grammar rules.

token_hint(Clauses, _{kind: constants, values: Values}) :-
    findall(Token, ( member(Clause, Clauses), _{kind: grammar, body: Body-_} :< Clause, terminal(Body, Token) ), All),
    list_to_set(All, [First|Rest]),
    values([First|Rest], Values).

terminal(Body, Token) :-
    nonvar(Body),
    (   is_list(Body)
    ->  member(Token, Body), atomic(Token)
    ;   string(Body)
    ->  string_codes(Body, Codes), member(Token, Codes)
    ;   Body =.. [Control, Left, Right],
        memberchk(Control, [',', ;, '|', ->]),
        ( terminal(Left, Token) ; terminal(Right, Token) )
    ).
