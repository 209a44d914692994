:- module(grader_generate,
          [ generate/3,         % +Declaration, +Size, +Partial
            admit/3,            % +Declaration, +Generated, +Written
            shrink/2,           % +Declaration, +Arguments
            given/3,            % +Mode, ?List, ?Given
            belongs/3,          % +Size, +Type, +Value
            spread/3,           % +Count, +List, -Some
            describe/2          % +Declaration, +Query
          ]).

/** <module> The queries of a problem

A query is a list of arguments, and a mode a list of `+` and `-`. Each mode gets
its smallest queries, large ones at random, the parts of true tuples, and near
misses of those.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(pairs)).
:- use_module(library(random)).
:- use_module(library(solution_sequences)).
:- use_module('../declaring/declare', [declaration/2]).
:- use_module('../running/errors').
:- use_module('../declaring/mistake').
:- use_module(generators, [adopt/2, adopt_results/2, was_generated/2]).
:- use_module(near).
:- use_module('../declaring/oracle').
:- use_module(sentences).
:- use_module('../running/show', [query_text/3]).
:- use_module('../declaring/types').
:- use_module(values).
:- use_module('../wire').

:- dynamic known_text/1.        % Whether this fork's declaration has a text type

%!  generate(+Pairs, +Size, +Partial:boolean) is det.
%
%   Reply with a record for each query: its text, and `small`, `large` or `partial`.

generate(Pairs, Size, Partial) :-
    declaration(Pairs, D),
    set_random(seed(1)),
    authoring(generated(D, Size, Partial)).

generated(D, Size, Partial) :-
    findall(Mode, maplist(direction, D.modes, Mode), Every),
    length(Every, Count),
    Share is max(0.15, min(1, 4 / Count)),
    findall(Mode-(Small-Large),
            ( member(Mode, Every),
              base(D, Size, Share, Mode, Small, Large),
              Small-Large \= []-[]
            ),
            Bases),
    pairs_keys(Bases, Modes),
    findall(Tuples, ( member(Base, Bases), true_tuples(D, Size, Modes, Base, Tuples) ), Lists),
    sentence_queries(D, Size, Drawn),
    include(maplist(may_belong, D.types), Drawn, Sentences),
    answered(D, Sentences, Parsed),
    append([Parsed|Lists], Found),
    by_bulk(Found, True),
    include(allowed(D), Sentences, Asked),
    report(Asked, large),
    forall(member(Mode-(Small-Large), Bases),
           ( report(Small, small),
             report(Large, large),
             around(D, Size, Share, Mode, True, Near),
             report(Near, large)
           )),
    (   Partial == true
    ->  partial_queries(D, Size, True, Open),
        report(Open, partial)
    ;   true
    ).

direction(in, +).
direction(both, -).
direction(both, +).
direction(out, -).

report(Queries, Origin) :-
    forall(member(Query, Queries), ( term_field(Query), field('', Origin), end_record )).

% The items of List at the places that Mode gives.
given([], [], []).
given([Direction|Mode], [Item|List], Given) :-
    (   Direction == (+)
    ->  Given = [Item|Rest]
    ;   Given = Rest
    ),
    given(Mode, List, Rest).

		 /*******************************
		 *        FROM THE TYPES        *
		 *******************************/

% A space of up to 1,000 queries is asked whole.
base(D, Size, Share, Mode, Small, Large) :-
    Whole is ceiling(1000 * Share),
    Probe is Whole + 1,
    findall(Query, limit(Probe, small_query(D, Size, Mode, 6000, Query)), First),
    (   length(First, Probe)
    ->  Count is ceiling(160 * Share),
        prefix_of(Count, First, Small)
    ;   Small = First
    ),
    Draws is ceiling(40 * Share),
    findall(Query, limit(Draws, large_query(D, Size, Mode, 1000, Query)), Large).

small_query(D, Size, Mode, Tries, Query) :-
    given(Mode, D.types, Types),
    limit(Tries, small_tuple(Types, Size, Values)),
    given(Mode, Query, Values),
    allowed(D, Query).

large_query(D, Size, Mode, Tries, Query) :-
    given(Mode, D.types, Types),
    Types \== [],
    between(1, Tries, Try),
    Own is Size - Try mod 4 * Size // 6,
    once(maplist(drawn(Own), Types, Drawn)),
    (   Try mod 3 =:= 0
    ->  echo(Types, Drawn, Values)
    ;   Values = Drawn
    ),
    maplist(belongs(Size), Types, Values),
    given(Mode, Query, Values),
    allowed(D, Query).

drawn(Size, Type, Value) :-
    random_value(Type, Size, Value).

% Independent draws are hardly ever equal, or part of one another.
echo(Types, Drawn, Values) :-
    findall(Changed,
            ( nth1(Place, Drawn, _, Others),
              nth1(Place, Types, Type),
              member(Other, Others),
              sub_term(Part, Other),
              conforms(Type, Part),
              nth1(Place, Changed, Part, Others)
            ),
            Choices),
    random_member(Values, [Drawn|Choices]).

belongs(Size, Type, Value) :-
    conforms(Type, Value),
    fits(Type, Size, Value).

allowed(D, Query) :-
    get_dict(precondition, D, Precondition),
    (   Precondition == none
    ->  true
    ;   get_dict(arguments, D, Arguments),
        copy_term(Arguments-Precondition, Query-Goal),
        bounded(Goal, 2_000_000, Result),
        precondition_held(Result, D, Query)
    ).

precondition_held(true, _, _).
precondition_held(limit, D, Query) :-
    query_text(D, Query, Text),
    mistake(precondition, "The precondition does not end on `~w`. Test with `nonvar/1` first.", [Text]).
precondition_held(error(Error), D, Query) :-
    query_text(D, Query, Text),
    error_sentence(Error, Sentence),
    doubt("Queries such as `~w` are not asked, because the precondition raises an error: ~w.", [Text, Sentence]),
    fail.

		 /*******************************
		 *      FROM THE SOLUTION       *
		 *******************************/

true_tuples(D, Size, Modes, Mode-(Small-Large), Tuples) :-
    spread(120, Small, Some),
    append(Some, Large, Queries),
    answered(D, Queries, Direct),
    length(Direct, Count),
    (   Count < 60,
        \+ ( member(Other, Modes), Other \== Mode, maplist(no_more_given, Other, Mode) )
    ->  % True tuples are rare, and no mode computes them.
        findall(Query, ( small_query(D, Size, Mode, 4000, Query) ; large_query(D, Size, Mode, 2000, Query) ), Many),
        sort(Many, Distinct),
        answered(D, Distinct, Sieved),
        append(Direct, Sieved, Tuples)
    ;   Tuples = Direct
    ).

no_more_given(-, _).
no_more_given(+, +).

answered(D, Queries, Tuples) :-
    statistics(inferences, Start),
    Call = D.arguments-D.goal,
    findall(Tuple,
            ( member(Query, Queries),
              statistics(inferences, Now),
              Now - Start < 8_000_000,
              copy_term(Call, Query-Goal),
              solutions(Query, user:Goal, 24, 200_000, Found-_),
              spread(6, Found, Some),
              member(Answer, Some),
              acyclic_term(Answer),
              copy_term_nat(Answer, Plain),
              write_length(Plain, _, [max_length(4000)]),
              tuple_of(D.types, Plain, Tuple),
              adopt_results(D, Tuple)
            ),
            Tuples).

tuple_of(Types, Answer, Tuple) :-
    (   ground(Answer)
    ->  Tuple = Answer
    ;   instances(Types, Answer, 3, Instances),
        spread(4, Instances, Some),
        member(Tuple, Some)
    ).

% Queries in Mode that are true, and ones that only just miss.
around(D, Size, Share, Mode, True, Queries) :-
    given(Mode, D.types, Types),
    findall(Values, ( member(Tuple, True), given(Mode, Tuple, Values), maplist(belongs(Size), Types, Values) ), Found),
    by_bulk(Found, Ordered),
    include(allowed_values(D, Mode), Ordered, Hits),
    (   ( memberchk(-, Mode), \+ ( nth1(Place, Mode, +), nth1(Place, D.modes, both) ) )
    ->  Counts = 30-20          % Only inputs are given, and any input is as good as another.
    ;   Counts = 100-240
    ),
    Counts = HitCount-MissCount,
    Kept is ceiling(HitCount * Share),
    spread(Kept, Hits, Some),
    given(Mode, D.modes, Declared),
    findall(Misses, ( member(Values, Some), misses(Types, Declared, Size, Values, Misses) ), Lists),
    Room is ceiling(MissCount * Share),
    shared_out(Lists, Room, Near),
    findall(Query, ( ( member(Values, Some) ; member(Values, Near) ), given(Mode, Query, Values), allowed(D, Query) ),
            Queries).

allowed_values(D, Mode, Values) :-
    given(Mode, Query, Values),
    allowed(D, Query).

% A wrong result for the right input is the likeliest thing to be accepted, so those come first.
misses(Types, Declared, Size, Values, Misses) :-
    findall(Mode-Changed,
            ( nth1(Place, Values, Value, Others),
              nth1(Place, Types, Type),
              nth1(Place, Declared, Mode),
              ( member(New, Others), New \=@= Value ; limit(300, near(Type, Value, New)) ),
              belongs(Size, Type, New),
              nth1(Place, Changed, New, Others)
            ),
            Found),
    sort(Found, Distinct),
    findall(Rank-Changed,
            ( member(Mode-Changed, Distinct),
              random(Chance),
              ( Mode == both -> Rank is Chance / 4 ; Rank = Chance )
            ),
            Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Misses).

% Half of Room takes every miss of the smallest tuples; the rest goes round all tuples in turn.
shared_out(Lists, Room, Items) :-
    Half is Room // 2,
    findall(Item, limit(Half, distinct(Item, ( member(List, Lists), member(Item, List) ))), First),
    findall(Turn-Item, ( member(List, Lists), nth1(Turn, List, Item) ), Turns),
    keysort(Turns, Sorted),
    findall(Item, limit(Room, distinct(Item, ( member(Item, First) ; member(_-Item, Sorted) ))), Items).

by_bulk(Terms, Ordered) :-
    findall(Nodes-Magnitude-Text-Term,
            ( member(Term, Terms), bulk(Term, Nodes, Magnitude), wire_text(Term, Text) ),
            Keyed),
    sort(1, @<, Keyed, Sorted),
    pairs_values(Sorted, Ordered).

% At most Count items: the first ones, and then others at even steps up to the last.
spread(Count, List, Some) :-
    length(List, Length),
    (   Length =< Count
    ->  Some = List
    ;   Head is Count // 2,
        length(Front, Head),
        append(Front, Back, List),
        Left is Count - Head,
        Rest =.. [items|Back],
        findall(Item, ( between(1, Left, N), Place is N * (Length - Head) // Left, arg(Place, Rest, Item) ), Others),
        append(Front, Others, Some)
    ).

prefix_of(Count, List, Prefix) :-
    findall(Item, limit(Count, member(Item, List)), Prefix).

		 /*******************************
		 *     PARTLY BOUND QUERIES     *
		 *******************************/

partial_queries(D, Size, True, Queries) :-
    include(maplist(belongs(Size), D.types), True, Typed),
    spread(60, Typed, Tuples),
    findall(Opened,
            ( member(Tuple, Tuples),
              misses(D.types, D.modes, Size, Tuple, Misses),
              prefix_of(1, Misses, Miss),
              member(Source, [Tuple|Miss]),
              findall(Query, ( opened(D.modes, Source, Query), allowed(D, Query) ), Found),
              random_permutation(Found, Opened)
            ),
            Lists),
    shared_out(Lists, 300, Queries).

% A part of a two-way argument becomes a variable, once or wherever it stands; or two arguments become one.
opened(Modes, Tuple, Query) :-
    nth1(Place, Modes, both),
    nth1(Place, Tuple, Value),
    (   hole(Value, Holed),
        nonvar(Holed),
        findall(N-Mode, nth1(N, Modes, Mode), Numbered),
        maplist(put_or_keep(Place, Holed), Numbered, Tuple, Query)
    ;   sub_term(Part, Value),
        Part \== [],
        maplist(share(Part, Variable), Modes, Tuple, Query),
        occurrences_of_var(Variable, Query, Count),
        Count > 1
    ;   nth1(Other, Modes, both),
        Other > Place,
        findall(N-Mode, nth1(N, Modes, Mode), Numbered),
        maplist(put_or_keep(Place, Variable), Numbered, Tuple, Half),
        maplist(put_or_keep(Other, Variable), Numbered, Half, Query)
    ).

hole(_, _).
hole(Term, Holed) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    select(Argument, Arguments, Inner, Changed),
    hole(Argument, Inner),
    compound_name_arguments(Holed, Name, Changed).

put_or_keep(Place, New, N-Mode, Old, Value) :-
    (   N == Place
    ->  Value = New
    ;   Mode == out
    ->  true
    ;   Value = Old
    ).

share(_, _, in, Value, Value).
share(_, _, out, _, _).
share(Part, Variable, both, Value, Shared) :-
    (   Value == Part
    ->  Shared = Variable
    ;   compound(Value)
    ->  compound_name_arguments(Value, Name, Arguments),
        maplist(share(Part, Variable, both), Arguments, Changed),
        compound_name_arguments(Shared, Name, Changed)
    ;   Shared = Value
    ).

		 /*******************************
		 *        WHAT IS ASKED         *
		 *******************************/

%!  admit(+Pairs, +Generated:list, +Written:list) is det.
%
%   Reply with a record for each query that may be asked of this database:
%   its text, mode, nodes and magnitude. The author's own need not keep to the types.

admit(Pairs, Generated, Written) :-
    declaration(Pairs, D),
    authoring(( forall(( member(Query, Generated), maplist(may_belong, D.types, Query), allowed(D, Query) ),
                       describe(D, Query)),
                forall(member(Query, Written), admit_written(D, Query))
              )).

may_belong(Type, Value) :-
    (   ground(Value)
    ->  conforms(Type, Value)
    ;   true
    ).

admit_written(D, Query) :-
    (   allowed(D, Query)
    ->  describe(D, Query)
    ;   query_text(D, Query, Text),
        doubt("The query `~w` is not asked, because the precondition does not hold of it.", [Text])
    ).

describe(D, Query) :-
    maplist(direction_of, D.modes, D.types, Query, Mode),
    atomic_list_concat(Mode, Text),
    (   has_text(D.types)
    ->  Tuple =.. [query|Query],
        typed_bulk(con(query, D.types), Tuple, Nodes, Magnitude)
    ;   bulk(Query, Nodes, Magnitude)
    ),
    term_field(Query),
    format(grader_out, '\x1f\~w\x1f\~d\x1f\~d', [Text, Nodes, Magnitude]),
    end_record.

has_text(Types) :-
    (   known_text(Known)
    ->  Known == true
    ;   reaches(any(Types), text(_, _))
    ->  assertz(known_text(true))
    ;   assertz(known_text(false)),
        fail
    ).

direction_of(Declared, Type, Value, Direction) :-
    (   var(Value),
        \+ ( Declared == in, conforms(Type, Value) )
    ->  Direction = (-)
    ;   Direction = (+)
    ).

%!  shrink(+Pairs, +Query) is det.
%
%   Reply as admit/3 does, with the queries that are a step smaller in one argument, or in two.

shrink(Pairs, Query) :-
    declaration(Pairs, D),
    set_random(seed(3)),
    maplist(adopt, D.types, Query),
    findall(Smaller, step(D.types, Query, Smaller), Single),
    findall(Smaller,
            limit(3000, ( \+ has_generators,
                          step(D.types, fewer, Query, First, Between),
                          step(D.types, fewer, Between, Second, Smaller),
                          First < Second
                        )),
            Double),
    append(Single, Double, Found),
    by_bulk(Found, Ordered),
    forall(( member(Smaller, Ordered), allowed(D, Smaller) ), describe(D, Smaller)).

step(Types, Query, Smaller) :-
    step(Types, any, Query, _, Smaller).

step(Types, How, Query, Place, Smaller) :-
    nth1(Place, Query, Value, Others),
    nth1(Place, Types, Type),
    ( ground(Value) -> true ; nonvar(Value), uses_generator(Type) ),
    smaller(Type, Value, New),
    (   How == fewer,
        compound(Value)
    ->  bulk(Value, Nodes, _),
        bulk(New, Fewer, _),
        Fewer < Nodes
    ;   true
    ),
    conforms(Type, New),
    Generator = generated(_, _, _, _),
    forall(typed_part(Type, New, Generator, Part), was_generated(Generator, Part)),
    nth1(Place, Smaller, New, Others).
