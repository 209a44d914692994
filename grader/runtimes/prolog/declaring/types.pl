:- module(grader_types,
          [ use_types/1,        % +Named
            known_level/5,
            known_flat/2,
            named_type/2,       % ?Name, ?Type
            conforms/2,         % +Type, +Value
            finite/1,           % +Type
            reaches/2,          % +Type, -Part
            slots/3,            % +Types, +Terms, -Slots
            slots_hold/1,       % +Slots
            tail_type/2,        % +ListType, -TailType
            spelt/3,            % +Kind, ?Text, ?Chars
            typed_part/4,       % +Type, +Value, ?PartType, -Part
            has_generators/0,
            uses_generator/1,   % +Type
            public_types/2      % +Named, -Public
          ]).

/** <module> Types, and which terms belong to them

A type is ref(Name), any(Types), const(Term), values(Terms), con(Name, Types),
list(Type, Shortest, Longest), set(Type), int(Low, High), atom(Usual),
integer, float, var or term. Longest and High may be `inf`. There are two more:

  - text(Kind, ListType), where Kind is string, atom, codes or chars, and
    ListType is the type of its list of characters;
  - generated(Name, Predicate, Near, Most), for generators.pl. Only that module
    knows its values, so here it is like `term`.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).

:- dynamic
    named_type/2,
    known_level/5,              % Hash, Type, Size, Weight, Values: what values.pl has worked out
    known_flat/2.               % Type, Boolean: likewise

use_types(Named) :-
    retractall(named_type(_, _)),
    retractall(known_level(_, _, _, _, _)),
    retractall(known_flat(_, _)),
    forall(member(Name-Type, Named), assertz(named_type(Name, Type))).

%!  conforms(+Type, +Value) is semidet.

conforms(Type, Value) :-
    (   var(Value)
    ->  once(open_type(Type))
    ;   once(conforms_(Type, Value))
    ).

open_type(var).
open_type(term).
open_type(ref(Name)) :-
    named_type(Name, Type),
    open_type(Type).
open_type(any(Types)) :-
    member(Type, Types),
    open_type(Type).

conforms_(ref(Name), Value) :-
    named_type(Name, Type),
    conforms_(Type, Value).
conforms_(any(Types), Value) :-
    member(Type, Types),
    conforms_(Type, Value).
conforms_(const(Constant), Value) :-
    Constant =@= Value.
conforms_(values(Values), Value) :-
    member(Known, Values),
    Known =@= Value.
conforms_(con(Name, Types), Value) :-
    compound(Value),
    compound_name_arguments(Value, Name, Arguments),
    maplist(conforms, Types, Arguments).
conforms_(list(Type, Shortest, Longest), Value) :-
    is_list(Value),
    length(Value, Length),
    between(Shortest, Longest, Length),
    maplist(conforms(Type), Value).
conforms_(set(Type), Value) :-
    is_set(Value),
    maplist(conforms(Type), Value).
conforms_(int(Low, High), Value) :-
    integer(Value),
    between(Low, High, Value).
conforms_(atom(_), Value) :-
    atom(Value).
conforms_(integer, Value) :-
    integer(Value).
conforms_(float, Value) :-
    number(Value).
conforms_(term, _).
conforms_(generated(_, _, _, _), _).
conforms_(text(Kind, List), Value) :-
    spelt(Kind, Value, Chars),
    conforms_(List, Chars).

%!  spelt(+Kind, ?Text, ?Chars:list) is semidet.
%
%   Text is of this Kind, and has these characters. One of the two is given.

spelt(string, Text, Chars) :-
    ( var(Text) ; string(Text) ),
    !,
    string_chars(Text, Chars).
spelt(atom, Text, Chars) :-
    ( var(Text) ; atom(Text) ),
    !,
    atom_chars(Text, Chars).
spelt(chars, Chars, Chars) :-
    is_list(Chars).
spelt(codes, Text, Chars) :-
    ( var(Text) ; is_list(Text) ),
    catch(maplist(char_code, Chars, Text), error(_, _), fail),
    !.

%!  finite(+Type) is semidet.

finite(Type) :-
    finite(Type, []).

finite(ref(Name), Open) :-
    \+ memberchk(Name, Open),
    named_type(Name, Type),
    finite(Type, [Name|Open]).
finite(any(Types), Open) :-
    forall(member(Type, Types), finite(Type, Open)).
finite(con(_, Types), Open) :-
    forall(member(Type, Types), finite(Type, Open)).
finite(list(Type, _, Longest), Open) :-
    Longest \== inf,
    (   Longest =:= 0
    ->  true
    ;   finite(Type, Open)
    ).
finite(set(Type), Open) :-
    finite(Type, Open).
finite(int(_, High), _) :-
    High \== inf.
finite(text(_, List), Open) :-
    finite(List, Open).
finite(const(_), _).
finite(values(_), _).
finite(var, _).

%!  reaches(+Type, -Part) is nondet.
%
%   Part is Type, or a type that it is made of.

reaches(Type, Part) :-
    reaches(Type, [], Part).

reaches(Type, _, Type).
reaches(generated(_, _, _, _), _, term).
reaches(ref(Name), Open, Part) :-
    \+ memberchk(Name, Open),
    named_type(Name, Type),
    reaches(Type, [Name|Open], Part).
reaches(Whole, Open, Part) :-
    (   ( Whole = any(Types) ; Whole = con(_, Types) ),
        member(Type, Types)
    ;   ( Whole = list(Type, _, _) ; Whole = set(Type) )
    ),
    reaches(Type, Open, Part).

%!  typed_part(+Type, +Value, ?PartType, -Part) is nondet.
%
%   Part is a text or a generated value within Value.

typed_part(Type, Value, PartType, Part) :-
    nonvar(Value),
    typed_part_(Type, Value, PartType, Part).

typed_part_(text(Kind, List), Value, text(Kind, List), Value).
typed_part_(generated(Name, Predicate, Near, Most), Value, generated(Name, Predicate, Near, Most), Value).
typed_part_(ref(Name), Value, PartType, Part) :-
    named_type(Name, Type),
    typed_part_(Type, Value, PartType, Part).
typed_part_(any(Types), Value, PartType, Part) :-
    once(( member(Type, Types), conforms(Type, Value) )),
    typed_part_(Type, Value, PartType, Part).
typed_part_(con(Name, Types), Value, PartType, Part) :-
    compound(Value),
    compound_name_arguments(Value, Name, Arguments),
    nth1(Place, Types, Type),
    nth1(Place, Arguments, Argument),
    typed_part(Type, Argument, PartType, Part).
typed_part_(list(Type, _, _), Value, PartType, Part) :-
    is_list(Value),
    member(Item, Value),
    typed_part(Type, Item, PartType, Part).
typed_part_(set(Type), Value, PartType, Part) :-
    typed_part_(list(Type, 0, inf), Value, PartType, Part).

has_generators :-
    named_type(_, generated(_, _, _, _)),
    !.

uses_generator(Type) :-
    has_generators,
    reaches(Type, generated(_, _, _, _)),
    !.

%!  public_types(+Named:list(pair), -Public:list(pair)) is det.
%
%   The types for a student's sandbox, which has no generators.

public_types(Named, Public) :-
    maplist(public_type, Named, Public).

public_type(Name-Type, Name-Public) :-
    (   Type = generated(_, _, _, _)
    ->  Public = term
    ;   Public = Type
    ).

%!  slots(+Types:list, +Terms:list, -Slots:list) is nondet.
%
%   Slots holds Variable-Type for each variable in Terms, and distinct(List)
%   for each set. Ground parts are not checked: an author's own query may go
%   outside the types. There is one solution for each way to read Terms.

slots(Types, Terms, Slots) :-
    foldl(slots_, Types, Terms, Slots, []).

slots_(Type, Term) -->
    (   { var(Term) }
    ->  [Term-Type]
    ;   { ground(Term) }
    ->  []
    ;   inner_slots(Type, Term)
    ).

inner_slots(ref(Name), Term) -->
    { named_type(Name, Type) },
    inner_slots(Type, Term).
inner_slots(any(Types), Term) -->
    { member(Type, Types) },
    inner_slots(Type, Term).
inner_slots(con(Name, Types), Term) -->
    { compound_name_arguments(Term, Name, Arguments) },
    foldl(slots_, Types, Arguments).
inner_slots(list(Type, Shortest, Longest), [Head|Tail]) -->
    { tail_type(list(Type, Shortest, Longest), Rest) },
    slots_(Type, Head),
    slots_(Rest, Tail).
inner_slots(set(Type), [Head|Tail]) -->
    slots_(Type, Head),
    slots_(set(Type), Tail),
    [distinct([Head|Tail])].
inner_slots(const(Value), Term) -->
    inner_slots(values([Value]), Term).
inner_slots(values(Values), Term) -->
    { copy_term_nat(Term, Shape),
      include(subsumes_term(Shape), Values, [Match|Matches])
    },
    [Term-values([Match|Matches])].
inner_slots(text(chars, List), Term) -->
    inner_slots(List, Term).
inner_slots(text(codes, list(values(Chars), Shortest, Longest)), Term) -->
    { maplist(char_code, Chars, Codes) },
    inner_slots(list(values(Codes), Shortest, Longest), Term).
inner_slots(generated(_, _, _, _), Term) -->
    inner_slots(term, Term).
inner_slots(term, Term) -->
    { term_variables(Term, Variables) },
    foldl(slots_(term), Variables).

tail_type(list(Type, Shortest0, Longest0), list(Type, Shortest, Longest)) :-
    Shortest is max(0, Shortest0 - 1),
    (   Longest0 == inf
    ->  Longest = inf
    ;   Longest0 > 0,
        Longest is Longest0 - 1
    ).

%!  slots_hold(+Slots) is semidet.
%
%   The slots have been filled with values of their types.

slots_hold(Slots) :-
    maplist(slot_holds, Slots).

slot_holds(distinct(List)) :-
    is_set(List).
slot_holds(Value-Type) :-
    conforms(Type, Value).
