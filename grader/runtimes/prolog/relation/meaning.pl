:- module(grader_meaning,
          [ read_answer/2,      % +Text, -Answer
            covers/3,           % +Ways, +Answer, +Values
            turned/2,           % +Ways, -Turned
            report_floats/1,    % +Texts
            stands_for/3,       % +Query-Types, +Answer, -Instances
            overlap/5           % +Query-Types, +Ways, +Answer, +Other, -Values
          ]).

/** <module> The instances of an answer, and when two values are equal

Answers are those of answer.pl, with ground ones as g(Values). A _way_ says when
two values of one variable are the same: `exact`, close(Type, Closeness, Side),
set(Way), bag(Way) or by(Closure). Every check that compares a program's answers
with the solution's does it here.

`close` is `exact` but for numbers where Type says `float` or the solution has a
float. Side, `left` or `right`, says which value is the solution's. Closeness is
closeness(Relative, Absolute, TinyIsReal), as in grader/checks/_floats.py.
*/

:- use_module(library(apply)).
:- use_module(library(dif)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module('../declaring/oracle').
:- use_module('../declaring/types').
:- use_module('../generating/values').
:- use_module('../wire').

%!  read_answer(+Text, -Answer) is det.
%
%   Whatever cannot be read, such as a cyclic term or a stream, is `odd`.

read_answer(Text, Answer) :-
    (   wire_term(Text, Term),
        nonvar(Term),
        well_formed(Term, Read)
    ->  Answer = Read
    ;   Answer = odd
    ).

well_formed(Values, Answer) :-
    is_list(Values),
    (   ground(Values)
    ->  Answer = g(Values)
    ;   Answer = v(Values)
    ).
well_formed(v(Values), v(Values)) :-
    is_list(Values).
well_formed(c(Values, Goals, Instances, Complete), c(Values, Goals, Instances, Complete)) :-
    maplist(is_list, [Values, Goals, Instances]).

%!  report_floats(+Texts:list) is det.
%
%   Reply with one record, which has a field for each float in these answers.

report_floats(Texts) :-
    forall(( member(Text, Texts), wire_term(Text, Term), sub_term(Float, Term), float(Float) ),
           (   float_class(Float, Class),
               memberchk(Class, [nan, infinite])
           ->  field('', nan)
           ;   term_field(Float)
           )),
    end_record.

%!  turned(+Ways:list, -Turned:list) is det.
%
%   The same ways, with the solution's value on the other side.

turned(Ways, Turned) :-
    maplist(turned_way, Ways, Turned).

turned_way(exact, exact).
turned_way(by(Closure), by(Closure)).
turned_way(close(Type, Closeness, Side), close(Type, Closeness, Other)) :-
    selectchk(Side, [left, right], [Other]).
turned_way(set(Way), set(Turned)) :-
    turned_way(Way, Turned).
turned_way(bag(Way), bag(Turned)) :-
    turned_way(Way, Turned).

%!  covers(+Ways:list, +Answer, +Values:list) is semidet.
%
%   Answer, on the left, stands for Values.

covers(Ways, g(Own), Values) :-
    maplist(same, Ways, Own, Values).
covers(Ways, v(Own), Values) :-
    (   subsumes_term(Own, Values)
    ->  true
    ;   \+ maplist(==(exact), Ways),
        \+ \+ ( copy_term(Values, Frozen),
                numbervars(Frozen, 0, _, [functor_name('$grader_var')]),
                maplist(matches, Ways, Own, Frozen)
              )
    ).
covers(Ways, c(Own, Goals, Instances, Complete), Values) :-
    (   member(Instance, Instances),
        maplist(same, Ways, Instance, Values)
    ->  true
    ;   ground(Values),
        subsumes_term(Own, Values),
        (   maplist(readable, Goals, Plain)
        ->  bounded(( Own = Values, maplist(call, Plain) ), 1_000_000, Result),
            Result \== false,
            Result \= error(_)
        ;   Complete \== true   % The rest is the program's own code, and gets the benefit of the doubt.
        )
    ).

% Constraints that run no code but the library's.
readable(Qualified, Goal) :-
    compound(Qualified),
    (   Qualified = dif(_, _)
    ->  Goal = Qualified
    ;   Qualified = Module:Constraint,
        Module == clpfd,
        compound(Constraint),
        compound_name_arity(Constraint, Name, _),
        memberchk(Name, [in, #=, #\=, #<, #>, #=<, #>=, #<==>, #==>, #\/, #/\, #\, all_different, all_distinct]),
        use_module(library(clpfd), []),
        Goal = Qualified
    ).

matches(Way, Own, Value) :-
    (   ground(Own)
    ->  same(Way, Own, Value)
    ;   Own = Value
    ->  true
    ;   ( Way = set(_) ; Way = bag(_) ),
        is_list(Own),
        is_list(Value),
        bounded(foldl(select, Own, Value, []), 100_000, Result),
        Result \== false
    ).

same(Way, Left, Right) :-
    (   Left == Right
    ->  true
    ;   alike(Way, Left, Right)
    ->  true
    ).

alike(close(Type, Closeness, Side), Left, Right) :-
    (   Side == left
    ->  close_to(Closeness, Type, Left, Right)
    ;   close_to(Closeness, Type, Right, Left)
    ).
alike(set(Whole), Left, Right) :-
    is_list(Left),
    is_list(Right),
    item_way(Whole, Way),
    forall(member(Item, Left), ( member(Other, Right), same(Way, Item, Other) )),
    forall(member(Other, Right), ( member(Item, Left), same(Way, Item, Other) )).
alike(bag(Whole), Left, Right) :-
    is_list(Left),
    is_list(Right),
    item_way(Whole, Way),
    foldl(take(Way), Left, Right, []).
alike(by(Closure), Left, Right) :-
    bounded(call(Closure, Left, Right), 20_000_000, true).

take(Way, Item, List, Rest) :-
    select(Other, List, Others),
    same(Way, Item, Other),
    !,
    Rest = Others.

item_way(exact, exact).
item_way(close(Type, Closeness, Side), close(Item, Closeness, Side)) :-
    part_types(Type, '[|]'/2, [Item, _]).

close_to(Closeness, Type, Expected, Actual) :-
    (   number(Expected),
        ( float(Expected) ; alternative(Type, float) )
    ->  number(Actual),
        ( Expected == Actual ; catch(close_numbers(Closeness, Expected, Actual), error(_, _), fail) )
    ;   compound(Expected)
    ->  compound(Actual),
        compound_name_arguments(Expected, Name, Own),
        compound_name_arguments(Actual, Name, Others),
        length(Own, Arity),
        part_types(Type, Name/Arity, Types),
        maplist(close_to(Closeness), Types, Own, Others)
    ;   Expected == Actual
    ),
    !.

close_numbers(closeness(Relative, Absolute, TinyIsReal), Expected, Actual) :-
    abs(Expected) < inf,
    abs(Actual) < inf,
    (   TinyIsReal == true,
        Expected =\= 0
    ->  Distance is min(Absolute, abs(Expected) / 100 + 2.2250738585072014e-308)
    ;   Distance = Absolute
    ),
    abs(Expected - Actual) =< max(Distance, Relative * max(abs(Expected), abs(Actual))).

% What the arguments of a term with this functor may be, if it is of Type.
part_types(Type, Name/Arity, Types) :-
    findall(Parts, ( alternative(Type, One), parts_of(One, Name, Parts), length(Parts, Arity) ), Choices),
    findall(any(Options),
            ( between(1, Arity, Place),
              findall(Option, ( member(Parts, Choices), nth1(Place, Parts, Option) ), Found),
              sort(Found, Options)
            ),
            Types).

parts_of(con(Name, Types), Name, Types).
parts_of(list(Item, _, _), '[|]', [Item, list(Item, 0, inf)]).
parts_of(set(Item), '[|]', [Item, set(Item)]).

alternative(Type, One) :-
    (   Type = ref(Name)
    ->  named_type(Name, Named),
        alternative(Named, One)
    ;   Type = any(Types)
    ->  member(Other, Types),
        alternative(Other, One)
    ;   One = Type
    ).

%!  stands_for(+Typed:pair, +Answer, -Instances:list) is det.
%
%   Typed is Query-Types. Instances are the small ones and a few large ones, within the types.

stands_for(_, g(Values), [Values]).
stands_for(Query-Types, v(Values), Instances) :-
    copy_term(Query, Pattern),
    copy_term(Query-Values, Bound-Own),
    term_variables(Bound, Asked),
    (   Asked = Own
    ->  instances(Types, Bound, 24, Tuples),
        findall(Variables, ( term_variables(Pattern, Variables), member(Pattern, Tuples) ), Instances)
    ;   Instances = []
    ).
stands_for(_, c(_, _, Instances, _), Instances).
stands_for(_, odd, []).

%!  overlap(+Typed, +Ways, +Answer, +Other, -Values) is nondet.
%
%   Both answers stand for Values. Answer is on the left.

overlap(Typed, Ways, Answer, Other, Values) :-
    (   Answer = v(Left),
        Other = v(Right)
    ->  copy_term(Left, Common),
        copy_term(Right, Copy),
        unify_with_occurs_check(Common, Copy),
        stands_for(Typed, v(Common), Instances),
        (   Instances == []
        ->  Left =@= Right,
            Values = Left
        ;   member(Values, Instances)
        )
    ;   ( Answer = v(_) ; Other = g(_) )
    ->  stands_for(Typed, Other, Instances),
        member(Values, Instances),
        covers(Ways, Answer, Values)
    ;   stands_for(Typed, Answer, Instances),
        member(Values, Instances),
        turned(Ways, Turned),
        covers(Turned, Other, Values)
    ).
