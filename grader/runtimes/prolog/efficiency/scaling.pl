:- module(grader_scaling,
          [ sized_queries/4,    % +Query, +Input, +Valid, +Sizes
            same_answer/4,      % +Closeness, +Answers, +Expected, +Actual
            valid_answer/2      % +Values-Valid, +Answer
          ]).

/** <module> An efficiency problem's query at each size
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(solution_sequences)).
:- use_module('../running/attempt').
:- use_module('../declaring/declare', [read_goal/4]).
:- use_module('../running/errors').
:- use_module('../relation/meaning').
:- use_module('../declaring/mistake').
:- use_module('../declaring/oracle').
:- use_module('../loading/program').
:- use_module('../running/texts').
:- use_module('../wire').

%!  sized_queries(+Query:string, +Input:string, +Valid:string, +Sizes:list) is det.
%
%   Reply with the predicates that the query needs, and then with each size's
%   query. The three texts share their variables; "" is a key that is not set.

sized_queries(QueryText, InputText, ValidText, Sizes) :-
    authoring(( read_text(query, QueryText, user, Query, QueryNames),
                needs(Query, Needs),
                with_size(QueryNames, Size, Names),
                read_goal(input, InputText, Names, Input),
                read_goal(valid, ValidText, Names, Valid),
                (   free_of_var(Size, Query-Input)
                ->  mistake(query, "Neither `query` nor `input` has the variable `Size`, so nothing would grow.", [])
                ;   true
                ),
                reply(_{needs: Needs}),
                forall(member(Size, Sizes), sized_query(Size, Query, Input, Valid, Names))
              )).

needs(Query, Needs) :-
    findall(Need, distinct(Need, ( body_goal(user:Query, _:Goal), students_predicate(Goal, Need) )), Needs),
    (   Needs == []
    ->  mistake(query, "It calls no predicate that the solution defines.", [])
    ;   true
    ).

with_size(Names, Size, All) :-
    (   memberchk('Size'=Size, Names)
    ->  All = Names
    ;   All = ['Size'=Size|Names]
    ).

sized_query(Size, Query, Input, Valid, Names) :-
    recipe(Input, Query, Names, Recipe),
    make_input(Input, Size),
    term_variables(Query, Values),
    maplist(named(Names), Values, Outputs),
    include(asked_for, Outputs, Asked),
    wire_text(Asked-Query, Term),
    maplist(arg(2), Asked, Answer),
    wire_text(Answer-Valid, Judge),
    goal_text(Query, Names, Literal),
    (   Recipe \== none,
        string_length(Literal, Length),
        Length > 100
    ->  Shown = Recipe
    ;   Shown = Literal
    ),
    length(Asked, Count),
    reply(_{size: Size, term: Term, judge: Judge, shown: Shown, outputs: Count}).

make_input(none, _) :-
    !.
make_input(Input, Size) :-
    set_random(seed(Size)),
    solutions(Input, Input, 1, 100_000_000, Found-Status),
    (   Found = [Input]
    ->  true
    ;   Status = error(Error)
    ->  error_sentence(Error, Sentence),
        mistake(input, "For size ~d it raises an error: ~w.", [Size, Sentence])
    ;   Status == limit
    ->  mistake(input, "For size ~d it does not end.", [Size])
    ;   mistake(input, "For size ~d it fails.", [Size])
    ).

% A student can make a large input too, if that takes neither a helper nor chance.
recipe(Input, Query, Names, Recipe) :-
    (   Input = support:Goal,
        forall(body_goal(Input, Called), anybodys(Called))
    ->  goal_text((Goal, Query), Names, Recipe)
    ;   Recipe = none
    ).

anybodys(Module:Goal) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    \+ memberchk(Home, [support, user, random]),
    \+ ( sub_term(Part, Goal), callable(Part), functor(Part, Name, _), sub_atom(Name, 0, _, _, random) ).

named(Names, Variable, Name=Variable) :-
    (   member(Name=Known, Names),
        Known == Variable
    ->  true
    ;   Name = '_'
    ).

asked_for(Name=_) :-
    \+ sub_atom(Name, 0, _, _, '_').

%!  same_answer(+Closeness, +Answers:list, +Expected:string, +Actual:string) is det.
%
%   Reply with whether a program's answer means the same as the solution's. The query has no
%   types, so a variable counts as a `float` if it is one in any of the solution's Answers.

same_answer(Closeness, Answers, ExpectedText, ActualText) :-
    read_answer(ExpectedText, Expected),
    read_answer(ActualText, Actual),
    arg(1, Expected, Own),
    findall(close(Type, Closeness, left), ( nth1(Place, Own, _), seen_type(Answers, Place, Type) ), Ways),
    turned(Ways, Turned),
    (   Actual \== odd,
        arg(1, Actual, Given),
        covers(Ways, Expected, Given),
        covers(Turned, Actual, Own)
    ->  reply(_{passed: true})
    ;   reply(_{passed: false})
    ).

seen_type(Answers, Place, Type) :-
    (   member(Text, Answers),
        wire_term(Text, Values),
        nth1(Place, Values, Value),
        float(Value)
    ->  Type = float
    ;   Type = term
    ).

%!  valid_answer(+Judge:pair, +Answer:string) is det.
%
%   Reply with whether the author's goal holds of a program's answer as it
%   stands: the goal must not fill in what the program left unbound.

valid_answer(Values-Valid, Answer) :-
    bounded(( wire_term(Answer, Values), copy_term(Values, Before), Valid, Values =@= Before ), 100_000_000, Result),
    (   Result == true
    ->  reply(_{passed: true})
    ;   reply(_{passed: false})
    ).
