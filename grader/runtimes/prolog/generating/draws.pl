:- module(grader_draws, [draw/4]).

/** <module> Draw random queries beyond the basic ones, within a cost allowance

A mode with few queries gets them all, in random order. Any other gets new
values for every argument, or a change to a query that was true or took a new
path through the solution (see paths.pl).

Cost is in units of about 0.1 microseconds of a right submission's time. It is
reckoned from inferences and characters, so every run draws the same queries.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(pairs)).
:- use_module(library(random)).
:- use_module(library(solution_sequences)).
:- use_module('../declaring/declare', [declaration/2]).
:- use_module(generate, [given/3, belongs/3, describe/2, spread/3]).
:- use_module(generators, [adopt/2, adopt_results/2]).
:- use_module(near).
:- use_module('../declaring/oracle').
:- use_module(paths).
:- use_module('../declaring/types').
:- use_module(values).

:- dynamic
    parent/3.                   % Number, Kind, Query: Kind is `true_query` or `new_path`

%!  draw(+Pairs, +Options:dict, +Modes:list, +Asked:list) is det.
%
%   Reply as admit/3 does, with queries in Modes that are not among Asked, and on which the solution ends.
%   Options has
%
%     - size, seed, and most: how many answers of a query count;
%     - budget: the solution's inferences for one query;
%     - traced: whether the solution is free of state, so that a copy of it can be run;
%     - allowance: count(Queries), or cost(Units, Overhead, PerPath, Most) with Overhead for each query.

draw(Pairs, Options, Modes, Asked) :-
    declaration(Pairs, D),
    set_random(seed(Options.seed)),
    trie_new(Seen),
    forall(member(Query, Asked), ignore(trie_insert(Seen, Query))),
    solution_integers(D.goal, Constants),
    C = Options.put(_{d: D, seen: Seen, constants: Constants}),
    convlist(source(C), Modes, Sources),
    (   Sources == []
    ->  true
    ;   trace_solution(D.goal),
        spread(200, Asked, Some),
        forall(( has_generators, member(Query, Some) ), maplist(adopt, D.types, Query)),
        forall(member(Query, Some), ignore(tried(C, Query, _))),
        statistics(inferences, Start),
        nb_setval('$grader_draws', progress(0, 0, 0, 0, Start)),
        partition(is_small, Sources, Small, Others),
        forall(( member(listed(Queries), Small), member(Query, Queries), has_room_for_whole(C.allowance, Query) ),
               offer(C, always, Query)),
        take_turns(Others, C)
    ).

		 /*******************************
		 *           SOURCES            *
		 *******************************/

% A source is listed(Queries), which are all asked; random(Mode, Types, Repeats), whose last Repeats
% draws gave nothing new; or mixed(Queries, Random), which takes from both until it has had them all.
source(C, Mode, Source) :-
    given(Mode, C.d.types, Types),
    (   all_tuples(Types, C.size, Tuples)
    ->  findall(Query, ( member(Values, Tuples), given(Mode, Query, Values), unseen(C, Query) ), Queries),
        Queries \== [],
        random_permutation(Queries, Shuffled),
        (   length(Queries, Count),
            ( Count =< 2000 ; Count =< 10_000, maplist(is_flat, Queries) )
        ->  Source = listed(Shuffled)
        ;   sparse(C, Shuffled)
        ->  include(precondition_holds(C), Shuffled, Allowed),
            Source = listed(Allowed)
        ;   Source = mixed(Shuffled, random(Mode, Types, 0))
        )
    ;   Source = random(Mode, Types, 0)
    ).

all_tuples(Types, Size, Tuples) :-
    foldl(all_within(Size), Types, Lists, 20_000, _),
    findall(Values, maplist(member, Values, Lists), Tuples).

all_within(Size, Type, Values, Room0, Room) :-
    all_values(Type, Size, Room0, Values),
    length(Values, Count),
    Room is Room0 // max(1, Count).

% By a sample, the precondition leaves few enough queries to ask them all.
sparse(C, Queries) :-
    C.d.precondition \== none,
    findall(Query, ( limit(200, member(Query, Queries)), precondition_holds(C, Query) ), Allowed),
    length(Allowed, Hits),
    length(Queries, Count),
    Hits * Count / 200 =< 3000.

is_small(listed(_)).

% Numbers and atoms are cheap to ask, and a bug may hang on any one of them.
is_flat(Query) :-
    \+ ( member(Value, Query), compound(Value) ).

unseen(C, Query) :-
    \+ trie_lookup(C.seen, Query, _).

precondition_holds(C, Query) :-
    (   C.d.precondition == none
    ->  true
    ;   copy_term(C.d.arguments-C.d.precondition, Query-Goal),
        bounded(Goal, 200_000, true)
    ).

take_turns(Sources, C) :-
    (   ( Sources == [] ; finished(C) )
    ->  true
    ;   convlist(take_turn(C), Sources, Left),
        take_turns(Left, C)
    ).

% It fails once the source has nothing more to give.
take_turn(C, mixed([Query|Queries], Random), mixed(Queries, Next)) :-
    offer(C, listed, Query),
    (   take_turn(C, listed, Random, Next)
    ->  true
    ;   Next = none
    ).
take_turn(C, Random, Next) :-
    take_turn(C, sampled, Random, Next).

take_turn(C, Keep, random(Mode, Types, Repeats0), random(Mode, Types, Repeats)) :-
    Repeats0 < 300,
    (   candidate(C, Mode, Types, Values),
        given(Mode, Query, Values),
        unseen(C, Query),
        maplist(belongs(C.size), Types, Values)
    ->  offer(C, Keep, Query),
        Repeats = 0
    ;   Repeats is Repeats0 + 1
    ).

		 /*******************************
		 *          CANDIDATES          *
		 *******************************/

candidate(C, Mode, Types, Values) :-
    random_member(Kind, [fresh, fresh, true_query, true_query, new_path]),
    (   random_parent(Kind, Parent)
    ->  given(Mode, Parent, Some),
        maplist(filled(C.size), Types, Some, Start),
        given(Mode, Query, Start),
        (   maybe,
            unseen(C, Query)
        ->  Values = Start
        ;   varied(C, Mode, Types, Start, Values)
        )
    ;   maplist(fresh(C.size), Types, Start),
        (   maybe(1, 4)
        ->  varied(C, Mode, Types, Start, Values)
        ;   Values = Start
        )
    ),
    !.

random_parent(Kind, Query) :-
    Kind \== fresh,
    flag(Kind, Count, Count),
    random_between(1, Count, Number),
    parent(Number, Kind, Query).

filled(Size, Type, Given, Value) :-
    (   var(Given)
    ->  fresh(Size, Type, Value)
    ;   Value = Given
    ).

% Each argument has a size of its own, since a bug may need one long and another short.
fresh(Size, Type, Value) :-
    random_between(0, Size, Any),
    random_member(Own, [Size, Size, Any]),
    random_value(Type, Own, Drawn),
    (   is_list(Drawn),
        \+ uses_generator(Type),
        maybe(1, 3),
        random_member(Pattern, [falling, mirrored, repeated, two_items]),
        patterned(Pattern, Drawn, Patterned),
        conforms(Type, Patterned)
    ->  Value = Patterned
    ;   Value = Drawn
    ).

% Lists that chance alone would hardly ever give.
patterned(falling, List, Falling) :-
    sort(0, @>=, List, Falling).
patterned(mirrored, List, Mirrored) :-
    halves(List, Front, Middle),
    reverse(Front, Back),
    append([Front, Middle, Back], Mirrored).
patterned(repeated, List, Repeated) :-
    halves(List, Front, Middle),
    append([Front, Front, Middle], Repeated).
patterned(two_items, [One, Other|Rest], List) :-
    same_length([One, Other|Rest], List),
    maplist(one_of([One, Other]), List).

halves(List, Front, Middle) :-
    length(List, Length),
    Half is Length // 2,
    Odd is Length mod 2,
    length(Front, Half),
    length(Middle, Odd),
    append(Front, Rest, List),
    append(Middle, _, Rest).

one_of(Items, Item) :-
    random_member(Item, Items).

varied(C, Mode, Types, Values, Varied) :-
    length(Values, Count),
    random_between(1, Count, Place),
    nth1(Place, Values, Value, Others),
    nth1(Place, Types, Type),
    (   maybe(1, 4),
        \+ uses_generator(Type),
        borrowed(Mode, Place, Value, Others, New),
        conforms(Type, New)
    ->  true
    ;   random_near(Type, C.size-C.constants, Value, New)
    ),
    nth1(Place, Changed, New, Others),
    (   maybe(1, 3)
    ->  varied(C, Mode, Types, Changed, Varied)
    ;   Varied = Changed
    ).

% Another argument or a part of it; or the list's start with the end of a true query's, as a wrong grammar allows.
borrowed(Mode, Place, Value, Others, New) :-
    (   is_list(Value),
        ( Others == [] ; maybe )
    ->  random_parent(true_query, Parent),
        given(Mode, Parent, Theirs),
        nth1(Place, Theirs, Other),
        random_split(Value, Front, _),
        random_split(Other, _, Back),
        append(Front, Back, New)
    ;   random_member(Other, Others),
        findall(Part, sub_term(Part, Other), Parts),
        random_member(Part, Parts),
        random_member(New, [Other, Part])
    ).

random_split(List, Front, Back) :-
    is_list(List),
    length(List, Length),
    random_between(0, Length, Place),
    length(Front, Place),
    append(Front, Back, List).

		 /*******************************
		 *           CHOOSING           *
		 *******************************/

% Keep is `always`; or `listed` or `sampled`, where a query on a known path is kept only while the allowance lasts.
offer(C, Keep, Query) :-
    (   trie_insert(C.seen, Query),
        precondition_holds(C, Query),
        tried(C, Query, tried(Cost, Succeeds, NewPath))
    ->  nb_getval('$grader_draws', Progress),
        (   NewPath == true
        ->  add(3, Progress, 1),
            nb_setarg(4, Progress, 0)
        ;   add(4, Progress, 1)
        ),
        (   worth_keeping(C, Keep, Succeeds, NewPath)
        ->  describe(C.d, Query),
            add(1, Progress, 1),
            add(2, Progress, Cost)
        ;   true
        )
    ;   true
    ).

% progress(Kept, Cost, NewPaths, SinceNewPath, InferencesAtStart)
add(Place, Progress, Amount) :-
    arg(Place, Progress, Old),
    New is Old + Amount,
    nb_setarg(Place, Progress, New).

worth_keeping(C, Keep, Succeeds, NewPath) :-
    (   ( Keep == always ; NewPath == true )
    ->  \+ at_the_limit(C.allowance)
    ;   Keep-Succeeds == sampled-false,
        C.allowance = cost(_, Overhead, _, _)
    ->  % Where true queries are rare, the last quarter is kept for them.
        units(C.allowance, Allowed),
        \+ has_cost(Overhead, 3 * Allowed / 4)
    ;   \+ spent(C.allowance)
    ).

% An ordinary recursion has up to about 30 paths. A solution with more has more places for a rare bug.
units(cost(Units, _, PerPath, Most), Allowed) :-
    path_count(Paths),
    Allowed is min(Most, Units + PerPath * max(0, Paths - 32)).
units(count(Queries), Allowed) :-
    Allowed is 2000 * Queries.

spent(Allowance) :-
    (   Allowance = cost(_, Overhead, _, _)
    ->  units(Allowance, Allowed),
        has_cost(Overhead, Allowed)
    ;   at_the_limit(Allowance)
    ).

at_the_limit(cost(_, Overhead, _, Most)) :-
    has_cost(Overhead, Most).
at_the_limit(count(Queries)) :-
    nb_getval('$grader_draws', progress(Kept, _, _, _, _)),
    Kept >= Queries.

% A small space is asked whole even past the allowance, unless its queries are costly.
has_room_for_whole(cost(Units, Overhead, _, _), Query) :-
    (   is_flat(Query)
    ->  Least = 600_000
    ;   Least = 80_000
    ),
    \+ has_cost(Overhead, max(Least, 2 * Units)),
    \+ has_worked(5_000_000).
has_room_for_whole(count(_), _).

has_cost(Overhead, Units) :-
    nb_getval('$grader_draws', progress(Kept, Cost, _, _, _)),
    Cost + Kept * Overhead >= Units.

% The search for new paths goes on after the allowance is spent, for as long as it finds some.
finished(C) :-
    nb_getval('$grader_draws', progress(_, _, NewPaths, SinceNewPath, _)),
    (   at_the_limit(C.allowance)
    ;   spent(C.allowance),
        SinceNewPath > min(300, 30 * NewPaths)
    ;   units(C.allowance, Allowed),
        has_worked(20 * Allowed)
    ),
    !.

has_worked(Inferences) :-
    nb_getval('$grader_draws', progress(_, _, _, _, Start)),
    statistics(inferences, Now),
    Now - Start > Inferences.

% It fails where the solution raises, runs long or has very many answers.
tried(C, Query, tried(Cost, Succeeds, NewPath)) :-
    _{d: D, most: Most, budget: Budget, traced: Traced} :< C,
    copy_term(D.arguments-D.goal, Tuple-Goal),
    copy_term(Query, Tuple),
    term_variables(Tuple, Values),
    statistics(inferences, Before),
    solutions(Tuple-Values, user:Goal, Most, Budget, Found-Status),
    statistics(inferences, After),
    ( Status == end ; Status-Most == more-1 ),
    !,
    acyclic_term(Found),
    pairs_keys_values(Found, Tuples, Answers),
    write_length(Query-Answers, Characters, [max_length(Budget), ignore_ops(true)]),
    ( Found == [] -> Succeeds = false ; Succeeds = true ),
    Cost is max(0, After - Before - 20) + 3 * Characters // 2,
    (   random_member(True, Tuples),
        ground(True)
    ->  adopt_results(D, True),
        add_parent(true_query, True)
    ;   True = Query
    ),
    Room is 10 * Budget,
    (   Traced == true,
        new_path(Goal, Most, Room)
    ->  NewPath = true,
        add_parent(new_path, True)
    ;   NewPath = false
    ).

add_parent(Kind, Query) :-
    flag(Kind, Count, Count + 1),
    Number is Count + 1,
    assertz(parent(Number, Kind, Query)).
