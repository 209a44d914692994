:- module(grader_near,
          [ near/3,             % +Type, +Value, -Other
            random_near/4,      % +Type, +Within, +Value, -Other
            smaller/3,          % +Type, +Value, -Other
            bulk/3,             % +Term, -Nodes, -Magnitude
            typed_bulk/4        % +Type, +Value, -Nodes, -Magnitude
          ]).

/** <module> Near misses: the values that differ from a value by one edit

They need not belong to the type: the caller checks.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module('../declaring/types').
:- use_module(generators).
:- use_module(random_text).
:- use_module(values).

%!  near(+Type, +Value, -Other) is nondet.

near(Type, Value, Other) :-
    near(wrong, Type, Value, Other).

% Purpose is `wrong`, or `smaller`, where a generated value only gets edits that shrink it.
near(Purpose, Type, Value, Other) :-
    nonvar(Value),
    (   reshaped(Value, Other)
    ;   first_values(Type, 4, Values),
        member(Other, Values)
    ;   shape(Type, Value, Shape),
        changed(Shape, Purpose, Value, Other)
    ),
    Other \=@= Value.

reshaped(Value, Other) :-
    integer(Value),
    member(Step, [1, -1]),
    Other is Value + Step.
reshaped(List, Other) :-
    is_list(List),
    (   select(_, List, Other)
    ;   reverse(List, Other)
    ;   msort(List, Other)
    ;   append(Front, [Item|Back], List),
        (   append(Front, [Item, Item|Back], Other)
        ;   Back = [Next|Rest],
            append(Front, [Next, Item|Rest], Other)
        ;   Front = [_, _|_],
            (   Other = [Item|Rest], append(Front, Back, Rest)
            ;   Other = [Item|Back]
            ;   Other = Front
            )
        )
    ).
reshaped(Term, Other) :-
    compound(Term),
    \+ is_list(Term),
    compound_name_arguments(Term, Name, Arguments),
    (   member(Other, Arguments)
    ;   reverse(Arguments, Reversed),
        compound_name_arguments(Other, Name, Reversed)
    ).

% The alternative of Type that Value belongs to.
shape(ref(Name), Value, Shape) :-
    !,
    named_type(Name, Type),
    shape(Type, Value, Shape).
shape(any(Types), Value, Shape) :-
    !,
    (   member(Type, Types),
        conforms(Type, Value)
    ->  (   shape(Type, Value, Shape)
        ;   Shape = among(Types)
        )
    ).
shape(term, Value, Shape) :-
    !,
    (   is_list(Value)
    ->  Shape = list(term, 0, inf)
    ;   compound(Value),
        compound_name_arity(Value, Name, Arity),
        length(Types, Arity),
        maplist(=(term), Types),
        Shape = con(Name, Types)
    ).
shape(set(Type), _, list(Type, 0, inf)) :-
    !.
shape(Type, _, Type).

changed(list(Type, _, _), Purpose, List, Other) :-
    (   select(Item, List, New, Other),
        near(Purpose, Type, Item, New)
    ;   first_values(Type, 3, Items),
        member(Item, Items),
        ( Other = [Item|List] ; append(List, [Item], Other) )
    ).
changed(con(Name, Types), Purpose, Term, Other) :-
    compound_name_arguments(Term, Name, Arguments),
    nth1(Place, Arguments, Argument, Rest),
    nth1(Place, Types, Type),
    near(Purpose, Type, Argument, New),
    nth1(Place, Changed, New, Rest),
    compound_name_arguments(Other, Name, Changed).
changed(among(Types), _, Term, Other) :-
    member(con(Name, Inner), Types),
    (   compound(Term),
        compound_name_arguments(Term, _, Arguments),
        same_length(Arguments, Inner)
    ;   Inner = [_],
        Arguments = [Term]
    ),
    compound_name_arguments(Other, Name, Arguments).
changed(text(Kind, List), Purpose, Text, Other) :-
    spelt(Kind, Text, Chars),
    near(Purpose, List, Chars, Changed),
    spelt(Kind, Other, Changed).
changed(generated(Name, Predicate, Near, Most), Purpose, Value, Other) :-
    Generator = generated(Name, Predicate, Near, Most),
    (   Purpose == smaller
    ->  smaller_generated(Generator, Value, Other)
    ;   between(1, 4, _),
        near_generated(Generator, Value, Other)
    ).
changed(values(Values), _, Value, Other) :-
    (   nextto(Value, Other, Values)
    ;   nextto(Other, Value, Values)
    ).

%!  random_near(+Type, +Within, +Value, -Other) is semidet.
%
%   Value with one part changed at random. Within is Size-Constants: a new part
%   is no larger than Size, and a new integer is often at or beside one of Constants.

random_near(Type, Size-Constants, Value, Other) :-
    (   nonvar(Value),
        maybe(5, 6),
        once(shape(Type, Value, Shape)),
        random_change(Shape, Size-Constants, Value, Changed)
    ->  Other = Changed
    ;   random_between(0, Size, Own),
        random_value(Type, Own, Other)
    ).

random_change(list(Type, _, _), Size-Constants, List, Other) :-
    length(List, Length),
    random_between(0, Length, Place),
    length(Front, Place),
    append(Front, Back, List),
    Inner is Size // 2,
    (   Back = [Item|Rest],
        maybe(3, 4)
    ->  random_member(Change, [edit, edit, edit, drop, repeat, swap, copy, rename]),
        (   Change == rename
        ->  random_near(Type, Inner-Constants, _, New),
            maplist(renamed(Item, New), List, Other)
        ;   item_change(Change, Type, Inner-Constants, List, Item, Rest, Changed),
            append(Front, Changed, Other)
        )
    ;   random_near(Type, Inner-Constants, _, New),
        append(Front, [New|Back], Other)
    ).
random_change(con(Name, Types), Size-Constants, Term, Other) :-
    compound_name_arguments(Term, Name, Arguments),
    length(Arguments, Arity),
    random_between(1, Arity, Place),
    nth1(Place, Arguments, Argument, Rest),
    nth1(Place, Types, Type),
    Inner is max(0, Size - 2),
    random_near(Type, Inner-Constants, Argument, New),
    nth1(Place, Changed, New, Rest),
    compound_name_arguments(Other, Name, Changed).
random_change(text(Kind, List), Within, Text, Other) :-
    spelt(Kind, Text, Chars),
    (   maybe(1, 5),
        ( maybe -> other_case(Chars, Changed) ; random_permutation(Chars, Changed) )
    ->  true
    ;   random_change(List, Within, Chars, Changed)
    ),
    spelt(Kind, Other, Changed).
random_change(generated(Name, Predicate, Near, Most), _, Value, Other) :-
    near_generated(generated(Name, Predicate, Near, Most), Value, Other).
random_change(int(Low, High), _-Constants, Value, Other) :-
    beside(Constants, Value, Other),
    between(Low, High, Other).
random_change(integer, _-Constants, Value, Other) :-
    beside(Constants, Value, Other).

renamed(Old, New, Item, Renamed) :-
    ( Item == Old -> Renamed = New ; Renamed = Item ).

item_change(edit, Type, Within, _, Item, Rest, [New|Rest]) :-
    random_near(Type, Within, Item, New).
item_change(drop, _, _, _, _, Rest, Rest).
item_change(repeat, _, _, _, Item, Rest, [Item, Item|Rest]).
item_change(swap, _, _, _, Item, [Next|Rest], [Next, Item|Rest]).
item_change(copy, _, _, List, _, Rest, [New|Rest]) :-
    random_member(New, List).

beside(Constants, Value, Other) :-
    (   maybe,
        random_member(Start, Constants)
    ->  random_between(-1, 1, Step)
    ;   Start = Value,
        random_member(Step, [-1, 1])
    ),
    Other is Start + Step.

%!  smaller(+Type, +Value, -Other) is nondet.

smaller(Type, Value, Other) :-
    typed_bulk(Type, Value, Nodes, Magnitude),
    (   near(smaller, Type, Value, Other)
    ;   integer(Value),
        Other is Value // 2
    ),
    typed_bulk(Type, Other, FewerNodes, Less),
    FewerNodes-Less @< Nodes-Magnitude.

%!  typed_bulk(+Type, +Value, -Nodes, -Magnitude) is det.
%
%   As bulk/3, but a text counts as the list of its characters, and these by their places in its alphabet.

typed_bulk(Type, Value, Nodes, Magnitude) :-
    bulk(Value, Plain, Numbers),
    findall(text(Kind, List)-Text, typed_part(Type, Value, text(Kind, List), Text), Texts),
    foldl(text_bulk, Texts, Plain-Numbers, Nodes-Magnitude).

text_bulk(text(Kind, list(values(Alphabet), _, _))-Text, Nodes0-Magnitude0, Nodes-Magnitude) :-
    (   spelt(Kind, Text, Chars),
        maplist(place_in(Alphabet), Chars, Places)
    ->  bulk(Text, Counted, CountedMagnitude),
        bulk(Places, Own, OwnMagnitude),
        Nodes is Nodes0 - Counted + Own,
        Magnitude is Magnitude0 - CountedMagnitude + OwnMagnitude
    ;   Nodes-Magnitude = Nodes0-Magnitude0
    ).

place_in(Alphabet, Char, Place) :-
    once(nth0(Place, Alphabet, Char)).

%!  bulk(+Term, -Nodes, -Magnitude) is det.
%
%   "Smaller" means fewer Nodes, and then numbers nearer to zero.

bulk(Term, Nodes, Magnitude) :-
    bulk_(Term, 0-0, Nodes-Magnitude).

bulk_(Term, Nodes0-Magnitude0, Bulk) :-
    Nodes is Nodes0 + 1,
    (   var(Term)
    ->  Bulk = Nodes0-Magnitude0
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(bulk_, Arguments, Nodes-Magnitude0, Bulk)
    ;   number(Term),
        abs(Term) < 1.0e15
    ->  Magnitude is Magnitude0 + ceiling(abs(2 * Term - 0.5)),
        Bulk = Nodes-Magnitude
    ;   Bulk = Nodes-Magnitude0
    ).
