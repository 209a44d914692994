:- module(grader_values,
          [ small_tuple/3,      % +Types, +Size, -Values
            first_values/3,     % +Type, +Count, -Values
            all_values/4,       % +Type, +Size, +Most, -Values
            random_value/3,     % +Type, +Size, -Value
            fits/3,             % +Type, +Size, +Value
            made_like/2,        % +Type, -Other
            text_size/3,        % +ListType, +Size, -Length
            instances/4         % +Types, +Terms, +Count, -Instances
          ]).

/** <module> The values of a type: the small ones in order, and large ones at random

A value's _weight_ is 3 for each list cell and constructor, plus the logarithm
of each constant's place in its type. Short lists of all constants thus come
before long lists of the first few.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(random)).
:- use_module(library(solution_sequences)).
:- use_module('../declaring/types').
:- use_module(generators).
:- use_module(random_text).

%!  small_tuple(+Types:list, +Size, -Values:list) is nondet.
%
%   Values of Types, lightest first.

small_tuple(Types, Size, Values) :-
    small_tuple(Types, Size, 0, 0, Values).

% After 25 weights in a row without a value, the type has no more.
small_tuple(Types, Size, Weight, Gap0, Values) :-
    Gap0 < 25,
    (   tuple(Types, Size, Weight, Values)
    ;   Next is Weight + 1,
        (   \+ tuple(Types, Size, Weight, _)
        ->  Gap is Gap0 + 1
        ;   Gap = 0
        ),
        small_tuple(Types, Size, Next, Gap, Values)
    ).

first_values(Type, Count, Values) :-
    findall(Value, limit(Count, small_tuple([Type], 40, [Value])), Values).

tuple([], _, 0, []).
tuple([Type|Types], Size, Weight, [Value|Values]) :-
    (   Types == []
    ->  Own = Weight
    ;   between(0, Weight, Own)
    ),
    level(Type, Size, Own, Level),
    Level \== [],
    Rest is Weight - Own,
    tuple(Types, Size, Rest, Values),
    member(Shared, Level),
    copy_term(Shared, Value).

level(Type, Size, Weight, Values) :-
    term_hash(Type-Size-Weight, Hash),
    (   known_level(Hash, Type, Size, Weight, Known)
    ->  Values = Known
    ;   findall(Value, limit(600, weighs(Type, Size, Weight, Value)), Found),
        list_to_set(Found, Values),
        assertz(known_level(Hash, Type, Size, Weight, Values))
    ).

weighs(ref(Name), Size, Weight, Value) :-
    named_type(Name, Type),
    weighs(Type, Size, Weight, Value).
weighs(any(Types), Size, Weight, Value) :-
    nth0(Place, Types, Type),
    (   Type = const(_)
    ->  place_weight(Place, Weight),
        weighs(Type, Size, 0, Value)
    ;   tuple([Type], Size, Weight, [Value])
    ).
weighs(const(Value), _, 0, Value).
weighs(var, _, 0, _).
weighs(values(Values), _, Weight, Value) :-
    nth0(Place, Values, Value),
    place_weight(Place, Weight).
weighs(int(Low, High), Size, Weight, Value) :-
    Weight =< 12,
    First is (1 << Weight) >> 1,
    Last is (1 << Weight) - 1,
    between(First, Last, Place),
    top(Low, High, Size, Top),
    integer_at(Place, Low, Top, Value).
weighs(integer, Size, Weight, Value) :-
    Low is -Size,
    weighs(int(Low, Size), Size, Weight, Value).
weighs(con(Name, Types), Size, Weight, Value) :-
    Inner is Weight - 3,
    Inner >= 0,
    tuple(Types, Size, Inner, Arguments),
    compound_name_arguments(Value, Name, Arguments),
    fits(con(Name, Types), Size, Value).
weighs(list(_, 0, _), _, 0, []).
weighs(list(Type, Shortest, Longest), Size, Weight, [Head|Tail]) :-
    tail_type(list(Type, Shortest, Longest), Rest),
    (   Shortest > 0
    ->  Inner = Weight
    ;   Inner is Weight - 3
    ),
    Inner >= 0,
    tuple([Type, Rest], Size, Inner, [Head, Tail]),
    length(Tail, Length),
    Length < max(Size, Shortest).
weighs(set(_), _, 0, []).
weighs(set(Type), Size, Weight, [Head|Tail]) :-
    Inner is Weight - 3,
    Inner >= 0,
    tuple([Type, set(Type)], Size, Inner, [Head, Tail]),
    is_set([Head|Tail]),
    length(Tail, Length),
    Length < Size.
weighs(text(Kind, List), Size, Weight, Value) :-
    text_size(List, Size, Length),
    tuple([List], Length, Weight, [Chars]),
    spelt(Kind, Value, Chars).
weighs(generated(Name, Predicate, Near, Most), Size, Weight, Value) :-
    small_generated(generated(Name, Predicate, Near, Most), Values),
    weighs(values(Values), Size, Weight, Value).
weighs(Type, Size, Weight, Value) :-
    made_like(Type, Other),
    weighs(Other, Size, Weight, Value).

%!  text_size(+ListType, +Size, -Length) is det.
%
%   The longest text that is asked. A length in the type overrides Size.

text_size(list(_, Shortest, Longest), Size, Length) :-
    (   Longest == inf
    ->  Length is max(Shortest, Size)
    ;   Length is max(Shortest, min(Longest, 200))
    ).

place_weight(Place, Weight) :-
    Weight =:= msb(2 * Place + 1).

top(Low, High, Size, Top) :-
    (   High == inf
    ->  Top is max(0, Low) + Size
    ;   Top = High
    ).

% Nearest to zero first.
integer_at(Place, Low, High, Value) :-
    (   Low >= 0
    ->  Value is Low + Place
    ;   High =< 0
    ->  Value is High - Place
    ;   Place =< 2 * min(-Low, High)
    ->  Value is (Place + 1) // 2 * (2 * (Place mod 2) - 1)
    ;   High > -Low
    ->  Value is Place + Low
    ;   Value is High - Place
    ),
    between(Low, High, Value).

%!  all_values(+Type, +Size, +Most, -Values:list) is semidet.
%
%   Every value of Type up to Size. Fails if there are more than Most, or if Type is recursive or has no bounds.

all_values(Type, Size, Most, Values) :-
    count(Type, Size, [], Count),
    Count =< Most,
    findall(Value, ( each_value(Type, Size, Value), fits(Type, Size, Value) ), Values).

% Count may be too high, where alternatives overlap.
count(ref(Name), Size, Open, Count) :-
    \+ memberchk(Name, Open),
    named_type(Name, Type),
    count(Type, Size, [Name|Open], Count).
count(any(Types), Size, Open, Count) :-
    maplist(count_within(Size, Open), Types, Counts),
    sum_list(Counts, Count).
count(con(_, Types), Size, Open, Count) :-
    maplist(count_within(Size, Open), Types, Counts),
    foldl(times, Counts, 1, Count).
count(const(_), _, _, 1).
count(var, _, _, 1).
count(values(Values), _, _, Count) :-
    length(Values, Count).
count(int(Low, High), _, _, Count) :-
    integer(High),
    Count is High - Low + 1.
count(list(Type, Shortest, Longest), Size, Open, Count) :-
    count(Type, Size, Open, Items),
    Items < 1_000_000,
    aggregate_all(sum(Items ^ Length), list_length(Shortest, Longest, Size, Length), Count).
count(set(Type), Size, Open, Count) :-
    count(Type, Size, Open, Items),
    Items < 1_000_000,
    aggregate_all(sum(Orders), ( list_length(0, Items, Size, Length), arrangements(Items, Length, Orders) ), Count).
count(text(_, List), Size, Open, Count) :-
    text_size(List, Size, Length),
    count(List, Length, Open, Count).
count(atom(Usual), _, _, Count) :-
    length(Usual, Count).

count_within(Size, Open, Type, Count) :-
    count(Type, Size, Open, Count).

times(Factor, Product0, Product) :-
    Product is Product0 * Factor.

arrangements(Items, Length, Count) :-
    Least is Items - Length + 1,
    findall(Factor, between(Least, Items, Factor), Factors),
    foldl(times, Factors, 1, Count).

list_length(Shortest, Longest, Size, Length) :-
    Most is max(Shortest, integer(min(Size, Longest))),
    between(Shortest, Most, Length).

each_value(ref(Name), Size, Value) :-
    named_type(Name, Type),
    each_value(Type, Size, Value).
each_value(any(Types), Size, Value) :-
    member(Type, Types),
    each_value(Type, Size, Value).
each_value(con(Name, Types), Size, Value) :-
    maplist(each_within(Size), Types, Arguments),
    compound_name_arguments(Value, Name, Arguments).
each_value(const(Shared), _, Value) :-
    copy_term(Shared, Value).
each_value(var, _, _).
each_value(values(Values), _, Value) :-
    member(Shared, Values),
    copy_term(Shared, Value).
each_value(int(Low, High), _, Value) :-
    between(Low, High, Value).
each_value(list(Type, Shortest, Longest), Size, Value) :-
    list_length(Shortest, Longest, Size, Length),
    length(Value, Length),
    maplist(each_value(Type, Size), Value).
each_value(set(Type), Size, Value) :-
    findall(Item, each_value(Type, Size, Item), Found),
    list_to_set(Found, Items),
    length(Items, Count),
    list_length(0, Count, Size, Length),
    length(Value, Length),
    foldl(select, Value, Items, _).
each_value(text(Kind, List), Size, Value) :-
    text_size(List, Size, Length),
    each_value(List, Length, Chars),
    spelt(Kind, Value, Chars).
each_value(atom(Usual), _, Value) :-
    member(Value, Usual).

each_within(Size, Type, Value) :-
    each_value(Type, Size, Value).

%!  made_like(+Type, -Other) is semidet.
%
%   The values of an infinite type are drawn from those of Other.

made_like(atom(Usual), values(Usual)).
made_like(float, values([0.0, 1.0, -1.0, 0.5, 2.5, -0.25, 3.0, 10.0, -7.5, 0.1])).
made_like(term, any([const(a), const(b), int(0, 2), con(f, [term]), list(term, 0, 3), con(g, [term, term])])).

%!  fits(+Type, +Size, +Value) is semidet.
%
%   Value, which conforms to Type, is no larger than Size, and its generated parts come from their generators.

fits(ref(Name), Size, Value) :-
    !,
    named_type(Name, Type),
    fits(Type, Size, Value).
fits(any(Types), Size, Value) :-
    !,
    once(( member(Type, Types), conforms(Type, Value), fits(Type, Size, Value) )).
fits(con(Name, Types), Size, Value) :-
    !,
    (   uses_generator(con(Name, Types))
    ->  compound_name_arguments(Value, Name, Arguments),
        maplist(fits_within(Size), Types, Arguments)
    ;   has_few_constructors(Size, Value)
    ).
fits(list(Type, Shortest, _), Size, Value) :-
    !,
    length(Value, Length),
    Length =< max(Size, Shortest),
    maplist(fits(Type, Size), Value).
fits(set(Type), Size, Value) :-
    !,
    fits(list(Type, 0, inf), Size, Value).
fits(term, Size, Value) :-
    !,
    has_few_constructors(Size, Value).
fits(text(Kind, List), Size, Value) :-
    !,
    spelt(Kind, Value, Chars),
    length(Chars, Length),
    text_size(List, Size, Longest),
    Length =< Longest.
fits(generated(Name, Predicate, Near, Most), _, Value) :-
    !,
    was_generated(generated(Name, Predicate, Near, Most), Value).
fits(_, _, _).

fits_within(Size, Type, Value) :-
    fits(Type, Size, Value).

has_few_constructors(Size, Value) :-
    constructors(Value, 0, Count),
    Count =< Size.

constructors(Term, Count0, Count) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        (   Name == '[|]'
        ->  Count1 = Count0
        ;   Count1 is Count0 + 1
        ),
        foldl(constructors, Arguments, Count1, Count)
    ;   Count = Count0
    ).

%!  random_value(+Type, +Size, -Value) is semidet.

random_value(ref(Name), Size, Value) :-
    named_type(Name, Type),
    random_value(Type, Size, Value).
random_value(any(Types), Size, Value) :-
    partition(flat, Types, Flat, Deep),
    (   ( Deep == [] ; Flat \== [], ( Size =< 0 ; maybe(1, 5) ) )
    ->  random_member(Type, Flat),
        random_value(Type, Size, Value)
    ;   Size =< 0
    ->  first_values(any(Types), 3, Values),
        random_member(Value, Values)
    ;   random_member(Type, Deep),
        random_value(Type, Size, Value)
    ).
random_value(const(Shared), _, Value) :-
    copy_term(Shared, Value).
random_value(var, _, _).
random_value(values(Values), _, Value) :-
    random_member(Shared, Values),
    copy_term(Shared, Value).
random_value(int(Low, High), Size, Value) :-
    top(Low, High, 2 * max(1, Size), Top),
    (   maybe(1, 8)
    ->  random_member(Value, [Low, Top])
    ;   random_between(Low, Top, Value)
    ).
random_value(integer, Size, Value) :-
    High is 2 * max(4, Size),
    Low is -High,
    random_between(Low, High, Value).
random_value(con(Name, Types), Size, Value) :-
    Inner is Size - 1,
    random_parts(Types, Inner, Arguments),
    compound_name_arguments(Value, Name, Arguments).
random_value(list(Type, Shortest, Longest), Size, Value) :-
    Most is max(Shortest, integer(min(Size, Longest))),
    (   maybe
    ->  Length = Most
    ;   random_between(Shortest, Most, Length)
    ),
    length(Items, Length),
    Inner is min(Size - 1, 2 * Size // max(1, Length)),
    maplist(random_value(Type, Inner), Items),
    % Preconditions often ask for sorted lists, which chance alone would never give.
    (   maybe(1, 4)
    ->  msort(Items, Value)
    ;   Value = Items
    ).
random_value(set(Type), Size, Value) :-
    random_value(list(Type, 0, inf), Size, List),
    list_to_set(List, Value).
random_value(text(Kind, List), Size, Value) :-
    List = list(values(Alphabet), Shortest, _),
    text_size(List, Size, Longest),
    (   maybe(1, 3)
    ->  Length = Longest
    ;   random_between(Shortest, Longest, Length)
    ),
    random_text(Alphabet, Length, Chars),
    spelt(Kind, Value, Chars).
random_value(generated(Name, Predicate, Near, Most), Size, Value) :-
    random_generated(generated(Name, Predicate, Near, Most), Size, Value).
random_value(Type, Size, Value) :-
    made_like(Type, Other),
    random_value(Other, Size, Value).

% A type that takes no share of the size.
flat(Type) :-
    (   known_flat(Known, Flat),
        Known == Type
    ->  Flat == true
    ;   without_growth(Type)
    ->  assertz(known_flat(Type, true))
    ;   assertz(known_flat(Type, false)),
        fail
    ).

without_growth(Type) :-
    \+ ( reaches(Type, Part), memberchk(Part, [list(_, _, _), set(_), text(_, _), term]) ),
    \+ ( reaches(Type, ref(Name)), named_type(Name, Named), reaches(Named, ref(Name)) ).

random_parts([], _, []).
random_parts([Type|Types], Size, [Value|Values]) :-
    (   flat(Type)
    ->  Own = 0
    ;   maplist(flat, Types)
    ->  Own = Size
    ;   Most is max(0, Size),
        random_between(0, Most, Own)
    ),
    random_value(Type, Own, Value),
    Rest is Size - Own,
    random_parts(Types, Rest, Values).

%!  instances(+Types:list, +Terms:list, +Count, -Instances:list) is det.
%
%   The Count smallest instances of Terms within Types, and a few large ones.
%   A finite space is given ten times the room.

instances(Types, Terms, Count, Instances) :-
    set_random(seed(1)),
    findall(Terms,
            ( limit(8, slots(Types, Terms, Slots)),
              free_slots(Slots, Variables, Own),
              filling(Own, Count, Variables),
              slots_hold(Slots)
            ),
            Found),
    list_to_set(Found, Instances).

% Each variable once, with its narrowest type.
free_slots(Slots, Variables, Types) :-
    exclude(=(distinct(_)), Slots, Typed),
    partition(finite_slot, Typed, Finite, Others),
    partition(open_slot, Others, Open, Endless),
    append([Finite, Endless, Open], Ordered),
    foldl(add_slot, Ordered, [], Latest),
    pairs_keys_values(Latest, Variables, Types).

finite_slot(_-Type) :-
    finite(Type).

open_slot(_-term).

add_slot(Variable-Type, Slots, More) :-
    (   member(Other-_, Slots),
        Other == Variable
    ->  More = Slots
    ;   More = [Variable-Type|Slots]
    ).

filling(Types, Count, Values) :-
    (   maplist(finite, Types)
    ->  Most is 10 * Count
    ;   Most = Count
    ),
    findall(Tuple, limit(Most, small_tuple(Types, 40, Tuple)), Tuples),
    (   member(Values, Tuples)
    ;   length(Tuples, Most),
        Draws is 1 + Count // 4,
        between(1, Draws, _),
        once(maplist(large_value, Types, Large)),
        Values = Large
    ).

large_value(Type, Value) :-
    (   Type = atom(_)
    ->  Value = other
    ;   random_value(Type, 12, Value)
    ).
