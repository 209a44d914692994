:- module(grader_generators,
          [ check_generator/1,      % +Generator
            sample/2,               % +Generator, -Values
            small_generated/2,      % +Generator, -Values
            random_generated/3,     % +Generator, +Size, -Value
            near_generated/3,       % +Generator, +Value, -Other
            smaller_generated/3,    % +Generator, +Value, -Other
            was_generated/2,        % +Generator, +Value
            adopt/2,                % +Type, +Value
            adopt_results/2         % +Declaration, +Tuple
          ]).

/** <module> The values of a type that a generator in support.pl makes

Generator is the type generated(Name, Predicate, Near, Most). Most is the largest
size that it is called with. Near is `false`, `true`, or test(Predicate) for the
test that a near miss must pass.

Nothing but the generator knows what its values have in common, such as the order
of a search tree. So only a term that this module made in this fork may be asked,
and every other way of changing a value is turned down by was_generated/2.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(random)).
:- use_module(library(solution_sequences)).
:- use_module('../running/errors').
:- use_module('../declaring/mistake').
:- use_module('../declaring/oracle').
:- use_module('../declaring/types').
:- use_module(edits).
:- use_module(near, [bulk/3]).

:- dynamic
    known_sample/2,             % Name, Values
    known_small/2,              % Name, Values
    starts_at_one/1,            % Name
    made/1.                     % Hash

% All in inferences.
budget(call, 5_000_000).
budget(size_zero, 200_000).
budget(test, 200_000).
budget(sample, 3_000_000).
budget(fork, 30_000_000).

%!  check_generator(+Generator) is det.
%
%   Report the author's mistakes in it.

check_generator(Generator) :-
    Generator = generated(Name, Predicate, Near, Most),
    must_define(Name, Predicate/2, "Its arguments are a size, and the value that it makes."),
    forall(Near = test(Test), must_define(Name, Test/1, "It says whether a near miss may be asked.")),
    sample(Generator, Values),
    (   Values == []
    ->  mistake([types, Name], "`~q/2` of support.pl fails for every size up to ~d. Mend it, or raise `size`.",
                [Predicate, Most])
    ;   Near \== false,
        \+ ( limit(40, member(Value, Values)), near_generated(Generator, Value, _) )
    ->  doubt("No near miss of the type `~q` was found. Do its values vary, and does `near` accept any?", [Name])
    ;   true
    ).

must_define(Name, Predicate/Arity, Purpose) :-
    functor(Head, Predicate, Arity),
    (   predicate_property(support:Head, defined)
    ->  true
    ;   findall(Known, current_predicate(support:Known/Arity), Among),
        misspelt([types, Name], Predicate, Among, "support.pl does not define `~q/~d`. ~w", [Predicate, Arity, Purpose])
    ).

%!  sample(+Generator, -Values:list) is det.
%
%   Some values of each size. They are the same in every fork.

sample(Generator, Values) :-
    arg(1, Generator, Name),
    (   known_sample(Name, Known)
    ->  Values = Known
    ;   seeded(new_sample(Generator, Values)),
        assertz(known_sample(Name, Values)),
        maplist(remember(Generator), Values),
        forall(\+ arg(3, Generator, false), learn_places(Name, Values))
    ).

seeded(Goal) :-
    random_property(state(State)),
    set_random(seed(7)),
    call(Goal),
    set_random(state(State)).

new_sample(Generator, Values) :-
    Generator = generated(Name, _, _, Most),
    % A recursion that counts down to 1 need not be ready for 0.
    (   generator_call(Generator, 0, size_zero, [_]-_)
    ->  Least = 0
    ;   assertz(starts_at_one(Name)),
        Least = 1
    ),
    Rounds is 1 + 160 // (Most + 1),
    findall(Value,
            distinct(Value,
                     ( between(1, Rounds, Round),
                       ( Round =:= 1 -> true ; has_room(sample) ),
                       between(Least, Most, Size),
                       has_room(fork),
                       generator_call(Generator, Size, call, Outcome),
                       sampled(Outcome, Generator, Size, Value)
                     )),
            Values).

sampled([Value]-_, _, _, Value).
sampled([]-limit, generated(Name, Predicate, _, _), Size, _) :-
    budget(call, Budget),
    mistake([types, Name], "`~q(~d, Value)` of support.pl does not end within ~D inferences. Mend it, or lower `size`.",
            [Predicate, Size, Budget]).
sampled([]-error(Error), generated(Name, Predicate, _, _), Size, _) :-
    error_sentence(Error, Sentence),
    mistake([types, Name], "`~q(~d, Value)` of support.pl raises an error: ~w.", [Predicate, Size, Sentence]).

generator_call(generated(Name, Predicate, _, _), Size, Limit, Outcome) :-
    budget(Limit, Budget),
    statistics(inferences, Before),
    solutions(Plain, made_by(Predicate, Size, Plain), 1, Budget, Outcome),
    statistics(inferences, After),
    flag('$grader_generator_work', Work, Work + After - Before),
    (   Limit == call,
        Outcome = [Value]-_,
        ( var(Value) ; \+ acyclic_term(Value) )
    ->  mistake([types, Name], "`~q(~d, Value)` of support.pl must bind `Value` to a finite term.", [Predicate, Size])
    ;   true
    ).

made_by(Predicate, Size, Plain) :-
    call(support:Predicate, Size, Value),
    copy_term_nat(Value, Plain).

has_room(Limit) :-
    budget(Limit, Budget),
    flag('$grader_generator_work', Work, Work),
    Work < Budget.

%!  small_generated(+Generator, -Values:list) is det.
%
%   The sample and a near miss of each of its values, smallest first.

small_generated(Generator, Values) :-
    arg(1, Generator, Name),
    (   known_small(Name, Known)
    ->  Values = Known
    ;   sample(Generator, Sample),
        seeded(convlist(near_generated(Generator), Sample, Misses)),
        append(Sample, Misses, All),
        map_list_to_pairs(weight, All, Weighed),
        keysort(Weighed, Sorted),
        findall(Value, distinct(Value, member(_-Value, Sorted)), Values),
        assertz(known_small(Name, Values))
    ).

weight(Value, Nodes-Magnitude) :-
    bulk(Value, Nodes, Magnitude).

%!  random_generated(+Generator, +Size, -Value) is semidet.
%
%   A value of the sample stands in where the generator fails, and once it has used up its work.

random_generated(Generator, Size, Value) :-
    Generator = generated(Name, _, _, Most),
    ( known_sample(Name, _) -> true ; sample(Generator, _) ),
    ( starts_at_one(Name) -> Least = 1 ; Least = 0 ),
    Own is max(Least, min(Size, Most)),
    (   has_room(fork),
        catch(generator_call(Generator, Own, call, [New]-_), grader_mistake(_), fail)
    ->  remember(Generator, New),
        Value = New
    ;   sample(Generator, Values),
        random_member(Value, Values)
    ).

%!  near_generated(+Generator, +Value, -Other) is semidet.
%
%   Value with one edit at random, if the type has near misses.

near_generated(Generator, Value, Other) :-
    has_near_misses(Generator, Name),
    limit(12, random_edit(Name, Value, Other)),
    may_be_asked(Generator, Other),
    !.

has_near_misses(Generator, Name) :-
    Generator = generated(Name, _, Near, _),
    Near \== false,
    ( known_sample(Name, _) -> true ; sample(Generator, _) ).

may_be_asked(Generator, Value) :-
    budget(test, Budget),
    forall(arg(3, Generator, test(Test)), bounded(call(support:Test, Value), Budget, true)),
    remember(Generator, Value).

%!  smaller_generated(+Generator, +Value, -Other) is nondet.
%
%   Value with a part taken out, if the type has near misses, and new values that are smaller.

smaller_generated(Generator, Value, Other) :-
    has_near_misses(Generator, Name),
    limit(50, distinct(Other, ( reduction(Name, Value, Other), may_be_asked(Generator, Other) ))).
smaller_generated(Generator, Value, Other) :-
    Generator = generated(_, _, Near, Most),
    ( Near == false -> Count = 60 ; Count = 10 ),
    weight(Value, Weight),
    limit(Count, ( between(1, 200, _),
                   has_room(sample),
                   random_between(0, Most, Size),
                   random_generated(Generator, Size, Other),
                   weight(Other, Less),
                   Less @< Weight
                 )).

was_generated(Generator, Value) :-
    hash(Generator, Value, Hash),
    made(Hash).

remember(Generator, Value) :-
    hash(Generator, Value, Hash),
    ( made(Hash) -> true ; assertz(made(Hash)) ).

hash(generated(Name, _, _, _), Value, Hash) :-
    variant_sha1(Name-Value, Hash).

%!  adopt(+Type, +Value) is det.
%
%   Count the generated parts of Value as made in this fork.

adopt(Type, Value) :-
    Generator = generated(_, _, _, _),
    forall(typed_part(Type, Value, Generator, Part), remember(Generator, Part)).

%!  adopt_results(+Declaration, +Tuple) is det.
%
%   What the solution computes for a two-way argument may be handed back to it.

adopt_results(D, Tuple) :-
    (   has_generators
    ->  _{modes: Modes, types: Types} :< D,
        forall(( nth1(Place, Modes, both), nth1(Place, Types, Type), nth1(Place, Tuple, Value), ground(Value) ),
               adopt(Type, Value))
    ;   true
    ).
