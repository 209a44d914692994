/** <module> The types that a solution's clauses give to the arguments of its predicates

A type is a variable with a list of features, and to unify two types joins their lists. A clause's own variables serve
as their types. As in ML, a constructor belongs to one type, and a predicate may be used at several.
*/
:- module(inference, [argument_types/2, features/2]).

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module('../prolog/editing/source').

%!  argument_types(+Clauses, -Typed:list(pair)) is det.
%
%   Typed has Predicate-Types for each predicate, or nothing if the program is too tangled to follow.

argument_types(Clauses, Typed) :-
    defined_predicates(Clauses, Predicates),
    convlist(plain_clause, Clauses, Program),
    call_with_inference_limit(maplist(typed(scope(Program, _, [])), Predicates, All), 20 000 000, Result),
    (   Result == inference_limit_exceeded
    ->  Typed = []
    ;   Typed = All
    ).

%!  features(+Type, -Features:list) is det.
%
%   Each is number, float, atom, literal(Number), list(Item), goal(ExtraArguments) or shape(Name, Types), or
%   use(Use) for what the program does with such a value:
%
%     - below(Bound): it is tested for being under Bound, which is at most 0;
%     - positive: it is tested for being above 0;
%     - blank: it may be unbound, since it is tested for that or constrained;
%     - chosen: it is one of some values, which may be tried in turn;
%     - domain(Low, High): those are its values.

features(Type, Features) :-
    (   get_attr(Type, inference, Known)
    ->  Features = Known
    ;   Features = []
    ).

plain_clause(Clause, Plain) :-
    _{kind: Kind, head: Head-_, body: Placed} :< Clause,
    (   Placed = Body-_
    ->  true
    ;   Body = true
    ),
    (   Kind == grammar
    ->  catch(dcg_translate_rule((Head --> Body), Plain), error(_, _), fail)
    ;   Plain = (Head :- Body)
    ).

typed(Scope, Predicate, Predicate-Types) :-
    plain_indicator(Predicate, Name/Arity),
    length(Types, Arity),
    ignore(call_types(Scope, Name, Types)).

%   A scope has the program, an open list of the constructors' types, and the calls that led here.

call_types(scope(Program, Constructors, Calls), Name, Types) :-
    length(Types, Arity),
    (   memberchk(Name/Arity-Known, Calls)
    ->  Types = Known
    ;   functor(Head, Name, Arity),
        findall(Head-Body, member((Head :- Body), Program), [First|Rest]),
        maplist(clause_types(scope(Program, Constructors, [Name/Arity-Types|Calls]), Types), [First|Rest])
    ).

clause_types(Scope, Types, Head-Body) :-
    Head =.. [_|Arguments],
    maplist(term_type(Scope), Arguments, Types),
    goal(Scope, Body).

term_type(Scope, Term, Type) :-
    (   var(Term)
    ->  Type = Term
    ;   float(Term)
    ->  has(float, Type)
    ;   number(Term)
    ->  has(literal(Term), Type)
    ;   Term == []
    ->  has(list(_), Type)
    ;   Term = [First|Rest]
    ->  term_type(Scope, First, Item),
        has(list(Item), Type),
        term_type(Scope, Rest, Type)
    ;   parts(Term, Name, Arguments)
    ->  maplist(term_type(Scope), Arguments, Types),
        has(shape(Name, Types), Type),
        constructor(Scope, Name, Arguments, Type)
    ;   true
    ).

parts(Term, Name, Arguments) :-
    (   atom(Term)
    ->  Name = Term, Arguments = []
    ;   compound(Term),
        compound_name_arguments(Term, Name, Arguments)
    ).

constructor(scope(_, Constructors, _), Name, Arguments, Type) :-
    length(Arguments, Arity),
    (   Arity =:= 2, memberchk(Name, [-, ',', =, :, /])    % pairs hold anything
    ->  true
    ;   memberchk(Name/Arity-Type, Constructors)
    ).

goal(Scope, Goal) :-
    (   parts(Goal, Name, Arguments),
        (   same_length(Arguments, Types),
            call_types(Scope, Name, Types)
        ->  maplist(term_type(Scope), Arguments, Types)
        ;   ignore(uses(Name, Arguments, Scope)),
            ignore(library(Name, Arguments, Scope))
        )
    ->  true
    ;   true
    ).

library(Name, Goals, Scope) :-
    memberchk(Name, [',', ;, ->, *->, \+, not, once, ignore, forall, ^]),
    maplist(goal(Scope), Goals).
library(Name, [Left, Right], Scope) :-
    memberchk(Name, [=, \=, ==, \==, dif, @<, @>, @=<, @>=]),
    term_type(Scope, Left, Type),
    term_type(Scope, Right, Type).
library(Name, [Left, Right], Scope) :-
    memberchk(Name, [is, <, >, =<, >=, =:=, =\=, #=, #\=, #<, #>, #=<, #>=, in]),
    term_variables(Left-Right, Operands),
    maplist(has(number), Operands),
    (   Name == (is), sub_term(Part, Right), inexact(Part)
    ->  term_type(Scope, Left, Type),
        has(float, Type)
    ;   true
    ).
library(Name, [Template, Goal, List], Scope) :-
    memberchk(Name, [findall, bagof, setof]),
    goal(Scope, Goal),
    term_type(Scope, [Template|List], _).
library(call, [Closure|Arguments], Scope) :-
    maplist(term_type(Scope), Arguments, Types),
    closure(Scope, Closure, Types).
library(maplist, [Closure|Lists], Scope) :-
    maplist(item_type(Scope), Lists, Items),
    closure(Scope, Closure, Items).
library(Name, [Closure|Lists], Scope) :-
    memberchk(Name, [include, exclude, partition]),
    maplist(item_type(Scope), Lists, Items),
    maplist(=(Item), Items),
    closure(Scope, Closure, [Item]).
library(foldl, [Closure, List, From, To], Scope) :-
    item_type(Scope, List, Item),
    maplist(term_type(Scope), [From, To], [Type, Type]),
    closure(Scope, Closure, [Item, Type, Type]).
library(Name, Arguments, Scope) :-
    same_length(Arguments, Declared),
    declared(Names, Declared),
    memberchk(Name, Names),
    maplist(declared_type, Declared, Types),
    maplist(term_type(Scope), Arguments, Types).

uses(Name, [Left, Right], _) :-
    comparison(Name, Sign, Mirrored),
    (   var(Left), number(Right)
    ->  sign_use(Sign, Right, Left)
    ;   var(Right), number(Left),
        sign_use(Mirrored, Left, Right)
    ).
uses(Name, [_, Expression], _) :-
    memberchk(Name, [is, #=]),
    term_variables(Expression, Variables),
    include(loses_sign(Expression), Variables, Signed),
    maplist(has(use(below(0))), Signed).
uses(Name, [Value], _) :-
    memberchk(Name, [var, nonvar, indomain]),
    var(Value),
    has(use(blank), Value).
uses(Name, Arguments, Scope) :-
    memberchk(Name, [label, labeling, fd_labeling]),
    last(Arguments, List),
    item_type(Scope, List, Item),
    has(use(blank), Item).
uses(in, [Value, Domain], _) :-
    var(Value),
    filled(blank, Domain, Value).
uses(ins, [List, Domain], Scope) :-
    item_type(Scope, List, Item),
    filled(blank, Domain, Item).
uses(between, [Low, High, Value], _) :-
    var(Value),
    filled(chosen, '..'(Low, High), Value).
uses(member, [Value, List], _) :-
    var(Value),
    is_list(List),
    maplist(integer, List),
    min_list(List, Low),
    max_list(List, High),
    filled(chosen, '..'(Low, High), Value).

comparison(Name, Sign, Mirrored) :-
    member(Names-Sign-Mirrored, [[<, #<]-(<)-(>), [>, #>]-(>)-(<), [=<, #=<]-(=<)-(>=), [>=, #>=]-(>=)-(=<),
                                 [=:=, =\=]-(=)-(=)]),
    memberchk(Name, Names).

sign_use(Sign, Number, Type) :-
    (   ( Number < 0 ; Number =:= 0, memberchk(Sign, [<, >=]) )
    ->  Bound is floor(Number),
        has(use(below(Bound)), Type)
    ;   Number =:= 0,
        Sign \== (=),
        has(use(positive), Type)
    ).

loses_sign(Expression, Variable) :-
    sub_term(Part, Expression),
    member(Same, [abs(Variable), sign(Variable), max(Variable, 0), max(0, Variable)]),
    Part == Same,
    !.

filled(How, Domain, Type) :-
    has(use(How), Type),
    (   nonvar(Domain), Domain = '..'(Low, High), integer(Low), integer(High)
    ->  has(use(domain(Low, High)), Type)
    ;   true
    ).

inexact(Term) :-
    float(Term).
inexact(Term) :-
    parts(Term, Name, _),
    memberchk(Name, [/, sqrt, sin, cos, tan, exp, log, pi, float]).

item_type(Scope, List, Item) :-
    term_type(Scope, [Item|List], _).

closure(Scope, Closure, Types) :-
    (   var(Closure)
    ->  length(Types, Extra),
        has(goal(Extra), Closure),
        maplist(has(number), Types)    % the goals that we can suggest are about numbers
    ;   Closure = (Parameters>>Body)
    ->  ignore(( is_list(Parameters), maplist(term_type(Scope), Parameters, Types) )),
        goal(Scope, Body)
    ;   parts(Closure, Name, Given),
        append(Given, Types, Arguments),
        Goal =.. [Name|Arguments],
        goal(Scope, Goal)
    ).

declared([atom], [atom]).
declared([number, integer], [number]).
declared([is_list], [[_]]).
declared([label, all_different, all_distinct], [[number]]).
declared([member, memberchk], [T, [T]]).
declared([length], [[_], number]).
declared([last], [[T], T]).
declared([reverse, permutation, msort, sort, list_to_set, subset], [[T], [T]]).
declared([append], [[[T]], [T]]).
declared([transpose], [[[T]], [[T]]]).
declared([labeling], [_, [number]]).
declared([sum_list, sumlist, max_list, min_list], [[number], number]).
declared([ins], [[number], _]).
declared([succ], [number, number]).
declared([append, subtract, union, intersection], [[T], [T], [T]]).
declared([select, selectchk], [T, [T], [T]]).
declared([delete], [[T], T, [T]]).
declared([nth0, nth1], [number, [T], T]).
declared([between, plus], [number, number, number]).
declared([numlist], [number, number, [number]]).

declared_type(Declared, Type) :-
    (   var(Declared)
    ->  Type = Declared
    ;   Declared = [Inner]
    ->  declared_type(Inner, Item),
        has(list(Item), Type)
    ;   has(Declared, Type)
    ).

has(Feature, Type) :-
    put_attr(Single, inference, [Feature]),
    Type = Single.

% The list is stored before its parts are unified, so that a recursive type meets itself and stops.
attr_unify_hook(Ours, Other) :-
    features(Other, Theirs),
    partition(counterpart(Theirs), Ours, Shared, New),
    append(Theirs, New, All),
    put_attr(Other, inference, All),
    maplist(join(Theirs), Shared).

counterpart(Features, Feature) :-
    \+ \+ ( outline(Feature, Outline), memberchk(Outline, Features) ).

join(Features, Feature) :-
    outline(Feature, Outline),
    memberchk(Outline, Features),
    Outline = Feature.

outline(Feature, Outline) :-
    (   Feature = shape(Name, Types)
    ->  same_length(Types, Open),
        Outline = shape(Name, Open)
    ;   Feature = list(_)
    ->  Outline = list(_)
    ;   Outline = Feature
    ).
