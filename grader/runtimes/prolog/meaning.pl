:- module(grader_meaning,
          [ read_answer/2,      % +Text, -Answer
            covers/3,           % +Ways, +Answer, +Values
            stands_for/3,       % +Query-Types, +Answer, -Instances
            overlap/5           % +Query-Types, +Ways, +Answer, +Other, -Values
          ]).

/** <module> What an answer stands for

Answers are those of answer.pl, with ground ones as g(Values). A _way_ says when
two values of one variable are the same: `exact`, `close`, set(Way), bag(Way) or
by(Closure).
*/

:- use_module(library(apply)).
:- use_module(library(dif)).
:- use_module(library(lists)).
:- use_module(oracle).
:- use_module(values).
:- use_module(wire).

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

well_formed(Values, g(Values)) :-
    is_list(Values),
    ground(Values).
well_formed(v(Values), v(Values)) :-
    is_list(Values).
well_formed(c(Values, Goals, Instances, Complete), c(Values, Goals, Instances, Complete)) :-
    maplist(is_list, [Values, Goals, Instances]).

%!  covers(+Ways:list, +Answer, +Values:list) is semidet.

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

alike(close, Left, Right) :-
    (   number(Left)
    ->  number(Right),
        catch(abs(Left - Right) =< max(1.0e-12, 1.0e-9 * max(abs(Left), abs(Right))), error(_, _), fail)
    ;   compound(Left),
        compound(Right),
        compound_name_arguments(Left, Name, Lefts),
        compound_name_arguments(Right, Name, Rights),
        maplist(same(close), Lefts, Rights)
    ).
alike(set(Way), Left, Right) :-
    is_list(Left),
    is_list(Right),
    forall(member(Item, Left), ( member(Other, Right), same(Way, Item, Other) )),
    forall(member(Item, Right), ( member(Other, Left), same(Way, Item, Other) )).
alike(bag(Way), Left, Right) :-
    is_list(Left),
    is_list(Right),
    foldl(take(Way), Left, Right, []).
alike(by(Closure), Left, Right) :-
    bounded(call(Closure, Left, Right), 20_000_000, true).

take(Way, Item, List, Rest) :-
    select(Other, List, Others),
    same(Way, Item, Other),
    !,
    Rest = Others.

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
%   Both answers stand for Values.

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
        covers(Ways, Other, Values)
    ).
