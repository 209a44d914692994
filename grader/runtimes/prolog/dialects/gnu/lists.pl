:- module(gnu_lists,
          [ nth/3, nth0/3, nth1/3, delete/3, suffix/2, sublist/2, sort/1, msort/1, keysort/1,
            list/1, partial_list/1, list_or_partial_list/1, for/3, maplist/6, maplist/7, maplist/8, maplist/9
          ]).

/** <module> GNU Prolog's list predicates that SWI-Prolog lacks, or has with another meaning
*/

:- use_module(library(apply), [exclude/3, maplist/2, maplist/4]).
:- use_module(library(lists), [append/3]).

:- meta_predicate
    maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?),
    maplist(7, ?, ?, ?, ?, ?, ?, ?),
    maplist(8, ?, ?, ?, ?, ?, ?, ?, ?).

nth(Index, List, Item) :-
    indexed(Index, 1, List, Item).

nth1(Index, List, Item) :-
    indexed(Index, 1, List, Item).

nth0(Index, List, Item) :-
    indexed(Index, 0, List, Item).

% An index that is negative or no integer fails, where SWI-Prolog raises an error.
indexed(Index, First, List, Item) :-
    (   integer(Index)
    ->  Before is Index - First,
        after(Before, List, Item)
    ;   var(Index),
        \+ attvar(Index),
        numbered(List, First, Index, Item)
    ).

after(Before, [Head|Tail], Item) :-
    (   Before =:= 0
    ->  Item = Head
    ;   Before > 0,
        Fewer is Before - 1,
        after(Fewer, Tail, Item)
    ).

numbered([Head|Tail], Here, Index, Item) :-
    (   Index-Item = Here-Head
    ;   Next is Here + 1,
        numbered(Tail, Next, Index, Item)
    ).

% SWI-Prolog's also deletes what merely unifies.
delete(List, Item, Rest) :-
    exclude(==(Item), List, Rest).

suffix(Suffix, List) :-
    append(_, Suffix, List).

%!  sublist(?Part, ?List) is nondet.
%
%   The whole list comes first, and then those whose first gap is furthest to the left.

sublist(Part, List) :-
    (   Part = List
    ;   shorter(List, Part)
    ).

shorter([Head|Tail], Part) :-
    (   sublist(Part, Tail)
    ;   Tail = [_|_],
        Part = [Head|Rest],
        shorter(Tail, Rest)
    ).

sort(List) :-
    sort(List, Sorted),
    overwrite(List, Sorted).

msort(List) :-
    msort(List, Sorted),
    overwrite(List, Sorted).

keysort(List) :-
    keysort(List, Sorted),
    overwrite(List, Sorted).

overwrite(List, Sorted) :-
    (   Sorted = [Head|Tail]
    ->  setarg(1, List, Head),
        setarg(2, List, Tail)
    ;   true
    ).

list(Term) :-
    is_list(Term).

partial_list(Term) :-
    '$skip_list'(_, Term, Tail),
    var(Tail).

list_or_partial_list(Term) :-
    (   is_list(Term)
    ->  true
    ;   partial_list(Term)
    ).

for(Counter, Low, High) :-
    between(Low, High, Counter).

maplist(Goal, A, B, C, D, E) :- in_step([A, B, C, D, E], Goal).
maplist(Goal, A, B, C, D, E, F) :- in_step([A, B, C, D, E, F], Goal).
maplist(Goal, A, B, C, D, E, F, G) :- in_step([A, B, C, D, E, F, G], Goal).
maplist(Goal, A, B, C, D, E, F, G, H) :- in_step([A, B, C, D, E, F, G, H], Goal).

in_step(Lists, Goal) :-
    (   maplist(=([]), Lists)
    ;   maplist(cell, Lists, Heads, Tails),
        Call =.. [call, Goal|Heads],
        call(Call),
        in_step(Tails, Goal)
    ).

cell([Head|Tail], Head, Tail).
