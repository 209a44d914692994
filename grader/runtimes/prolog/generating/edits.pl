:- module(grader_edits,
          [ learn_places/2,     % +Name, +Values
            random_edit/3,      % +Name, +Value, -Other
            reduction/3         % +Name, +Value, -Other
          ]).

/** <module> Small edits to a generated value that keep its form

The form is learnt from a sample of the type's values. Each part of a value stands
in a _place_: an argument of a functor, a field of a record, or an item of the
list in some place. A _record_ is a list whose items are of different kinds, as
[3, p, premise] is. An edit puts in a place only what the sample has there: the
same functors and constants, and numbers and lengths within the same bounds.
A puzzle's headings share a place with its squares, but are larger and always given.
So a blank needs one at the very same position, and a grid's number keeps to the
bounds of its position.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(random)).

% Key is a hash of the type's name and a place.
:- dynamic
    example/3,                  % Key, Symbol, Term
    bounds/4,                   % Key, Symbol, Least, Most: of integers, or of a list's length
    fixed_length/1,             % Key
    grid_square/1,              % Key
    blank_at/2.                 % Name, Path

		 /*******************************
		 *            PLACES            *
		 *******************************/

symbol(Term, Symbol) :-
    (   var(Term)
    ->  Symbol = blank
    ;   integer(Term)
    ->  Symbol = integer
    ;   is_list(Term)
    ->  convlist(kind, Term, Kinds),
        ( sort(Kinds, [_, _|_]) -> Symbol = record(Kinds) ; Symbol = list )
    ;   compound(Term)
    ->  compound_name_arity(Term, Name, Arity),
        Symbol = Name/Arity
    ;   Symbol = constant(Term)
    ).

kind(Term, Kind) :-
    nonvar(Term),
    (   number(Term)
    ->  Kind = number
    ;   is_list(Term)
    ->  Kind = list
    ;   Kind = other
    ).

children(Term, Children) :-
    (   is_list(Term)
    ->  Children = Term
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Children)
    ;   Children = []
    ).

with_children(Term, Children, Other) :-
    (   is_list(Term)
    ->  Other = Children
    ;   compound_name_arity(Term, Name, _),
        compound_name_arguments(Other, Name, Children)
    ).

% Each part is part(Key, Symbol, Term, Path). A path holds the children's numbers, from the part up to the whole.
parts(Name, Value, Parts) :-
    term_hash(Name, Key),
    parts(Name, Key, [], Value, Parts, []).

parts(Name, Key, Path, Term) -->
    { symbol(Term, Symbol), children(Term, Children) },
    [part(Key, Symbol, Term, Path)],
    child_parts(Children, 1, Name, Key, Symbol, Path).

child_parts([], _, _, _, _, _) -->
    [].
child_parts([Child|Children], N, Name, Key, Symbol, Path) -->
    { child_key(Symbol, Name, Key, N, Own), Next is N + 1 },
    parts(Name, Own, [N|Path], Child),
    child_parts(Children, Next, Name, Key, Symbol, Path).

child_key(Symbol, Name, Key, N, Own) :-
    (   Symbol == list
    ->  term_hash(item(Key), Own)
    ;   term_hash(Name-Symbol-N, Own)
    ).

%!  learn_places(+Name, +Values:list) is det.

learn_places(Name, Values) :-
    maplist(parts(Name), Values, Lists),
    forall(( member(Parts, Lists), member(Part, Parts) ), learn(Part)),
    forall(( member(Parts, Lists), member(part(_, blank, _, Path), Parts), \+ blank_at(Name, Path) ),
           assertz(blank_at(Name, Path))),
    maplist(list_lengths, Lists, Lengths),
    forall(( bounds(Key, list, _, _), child_key(list, Name, Key, 1, Row), are_even(Row, Lengths) ),
           ( child_key(list, Name, Row, 1, Square), assertz(grid_square(Square)) )),
    forall(( bounds(Key, list, _, _), child_key(list, Name, Key, 1, Row), are_rows(Row, Lengths) ),
           ( assertz(fixed_length(Key)), assertz(fixed_length(Row)) )),
    forall(( member(Parts, Lists), member(Part, Parts), square(Name, Part, Square) ), learn(Square)).

% An integer in a list of rows, with its position for a place.
square(Name, part(Key, integer, Integer, Path), part(Own, integer, Integer, Path)) :-
    grid_square(Key),
    term_hash(Name-Path, Own).

learn(part(Key, Symbol, Term, _)) :-
    (   ( \+ example(Key, Symbol, _) ; Symbol == integer, \+ example(Key, Symbol, Term) )
    ->  assertz(example(Key, Symbol, Term))
    ;   true
    ),
    (   measure(Symbol, Term, Measure),
        \+ within_bounds(Key, Symbol, Measure)
    ->  ( retract(bounds(Key, Symbol, Low, High)) -> true ; Low-High = Measure-Measure ),
        Least is min(Low, Measure),
        Most is max(High, Measure),
        assertz(bounds(Key, Symbol, Least, Most))
    ;   true
    ).

measure(integer, Integer, Integer).
measure(list, List, Length) :-
    length(List, Length).

within_bounds(Key, Symbol, Measure) :-
    bounds(Key, Symbol, Least, Most),
    between(Least, Most, Measure).

list_lengths(Parts, Lengths) :-
    findall(Key-Length, ( member(part(Key, list, List, _), Parts), length(List, Length) ), Found),
    sort(Found, Lengths).

% The lists in this place are of one length in each value, though not in all. A grid must keep its sides.
are_rows(Key, Lengths) :-
    bounds(Key, list, Least, Most),
    Least < Most,
    are_even(Key, Lengths).

are_even(Key, Lengths) :-
    \+ \+ bounds(Key, list, _, _),
    \+ ( member(Own, Lengths), nextto(Key-_, Key-_, Own) ).

has_form(Name, Value) :-
    parts(Name, Value, Parts),
    maplist(is_in_place, Parts),
    forall(( member(Part, Parts), square(Name, Part, Square) ), is_in_place(Square)),
    forall(member(part(_, blank, _, Path), Parts), blank_at(Name, Path)).

is_in_place(part(Key, Symbol, Term, _)) :-
    (   measure(Symbol, Term, Measure)
    ->  within_bounds(Key, Symbol, Measure)
    ;   \+ \+ example(Key, Symbol, _)
    ).

may_replace(part(Key, _, Old, _), New) :-
    New \=@= Old,
    symbol(New, Symbol),
    is_in_place(part(Key, Symbol, New, _)),
    (   fixed_length(Key)
    ->  maplist(is_list, [Old, New]),
        same_length(Old, New),
        maplist(same_width, Old, New)
    ;   true
    ).

same_width(Old, New) :-
    ( is_list(Old) -> is_list(New), same_length(Old, New) ; true ).

		 /*******************************
		 *            EDITS             *
		 *******************************/

%!  random_edit(+Name, +Value, -Other) is nondet.
%
%   Each answer is another draw.

random_edit(Name, Value, Other) :-
    parts(Name, Value, Parts),
    between(1, 60, _),
    random_member(Part, Parts),
    Part = part(_, Symbol, _, Path),
    once(( edits_of(Symbol, Edits), random_member(Edit, Edits), edit(Edit, Part, Parts, New) )),
    may_replace(Part, New),
    reverse(Path, Steps),
    (   Symbol \== blank,
        maybe(1, 3),
        edited_everywhere(Steps, Value, New, Everywhere)
    ->  Other = Everywhere
    ;   replaced(Steps, Value, New, Other)
    ),
    has_form(Name, Other).

edits_of(blank, [example]).
edits_of(integer, [step, step, peer, example]).
edits_of(constant(_), [peer, example, example, wrap]).
edits_of(_/_, [rename, rename, swap, unwrap, wrap, peer, example]).
edits_of(list, [drop, drop, repeat, swap]).
edits_of(record(_), [peer]).

edit(step, part(_, _, Integer, _), _, New) :-
    random_member(Step, [-1, 1]),
    New is Integer + Step.
edit(peer, part(Key, _, _, _), Parts, New) :-
    include(subsumes_term(part(Key, _, _, _)), Parts, Peers),
    random_member(part(_, _, Peer, _), Peers),
    copy_term(Peer, New).
edit(example, part(Key, _, _, _), _, New) :-
    random_example(Key, _, New).
edit(rename, part(Key, _/Arity, Term, _), _, New) :-
    random_example(Key, _/Arity, Example),
    children(Term, Children),
    with_children(Example, Children, New).
edit(wrap, part(Key, _, Term, _), _, New) :-
    random_example(Key, _/_, Example),
    children(Example, Children),
    random_split(Children, Front, [_|Back]),
    append(Front, [Term|Back], Changed),
    with_children(Example, Changed, New).
edit(unwrap, part(_, _, Term, _), _, New) :-
    children(Term, Children),
    random_member(New, Children).
edit(swap, part(_, _, Term, _), _, New) :-
    children(Term, Children),
    random_split(Children, Front, [One, Other|Back]),
    append(Front, [Other, One|Back], Changed),
    with_children(Term, Changed, New).
edit(drop, part(_, _, List, _), _, New) :-
    random_select(_, List, New).
edit(repeat, part(_, _, List, _), _, New) :-
    random_split(List, Front, [Item|Back]),
    copy_term(Item, Copy),
    append(Front, [Item, Copy|Back], New).

random_example(Key, Symbol, Term) :-
    findall(Example, example(Key, Symbol, Example), Examples),
    random_member(Term, Examples).

% Back is not empty.
random_split(List, Front, Back) :-
    length(List, Length),
    Length > 0,
    Place is random(Length),
    length(Front, Place),
    append(Front, Back, List).

replaced([], _, New, New).
replaced([N|Steps], Term, New, Other) :-
    children(Term, Children),
    nth1(N, Children, Child, Rest),
    replaced(Steps, Child, New, Changed),
    nth1(N, All, Changed, Rest),
    with_children(Term, All, Other).

% A formula that is changed in one place breaks every step that uses it. Changed in all, it may break just one.
edited_everywhere(Steps, Value, New, Other) :-
    findall(Outer, ( append(Outer, _, Steps), at(Outer, Value, Term), \+ number(Term), \+ is_list(Term) ), Choices),
    random_member(Outer, Choices),
    append(Outer, Inner, Steps),
    at(Outer, Value, Old),
    replaced(Inner, Old, New, Changed),
    substituted([Old-Changed], Value, Other).

at([], Term, Term).
at([N|Steps], Term, Part) :-
    children(Term, Children),
    nth1(N, Children, Child),
    at(Steps, Child, Part).

substituted(Pairs, Term, Other) :-
    (   member(Old-New, Pairs),
        Old == Term
    ->  Other = New
    ;   compound(Term)
    ->  children(Term, Children),
        maplist(substituted(Pairs), Children, Changed),
        with_children(Term, Changed, Other)
    ;   Other = Term
    ).

		 /*******************************
		 *          SHRINKING           *
		 *******************************/

%!  reduction(+Name, +Value, -Other) is nondet.
%
%   Value without some items of a list; then with a simpler term for a compound one.

reduction(Name, Value, Other) :-
    parts(Name, Value, Parts),
    (   member(Part, Parts),
        Part = part(_, list, List, Path),
        shortened(List, New),
        may_replace(Part, New),
        reverse(Path, Steps),
        replaced(Steps, Value, New, Shorter),
        ( renumbered(Name, Parts, Shorter, Other) ; Other = Shorter )
    ;   member(Part, Parts),
        Part = part(Key, _/_, Old, _),
        ( once(example(Key, constant(_), New)) ; arg(_, Old, New) ),
        may_replace(Part, New),
        substituted([Old-New], Value, Other)
    ),
    has_form(Name, Other).

shortened(List, Shorter) :-
    length(List, Length),
    Length >= 4,
    Half is Length // 2,
    length(Front, Half),
    append(Front, Back, List),
    member(Shorter, [Front, Back]).
shortened(List, Shorter) :-
    select(_, List, Shorter).

% Where integers label lines or nodes, the labels close up over those that are gone.
renumbered(Name, Parts, Shorter, Other) :-
    integers(Parts, Before),
    parts(Name, Shorter, Left),
    integers(Left, After),
    After \== Before,
    same_length(After, Lowest),
    append(Lowest, _, Before),
    Lowest \== After,
    pairs_keys_values(Pairs, After, Lowest),
    substituted(Pairs, Shorter, Other).

integers(Parts, Integers) :-
    findall(Integer, member(part(_, integer, Integer, _), Parts), Found),
    sort(Found, Integers).
