:- module(grader_predictions,
          [ read_query/1,       % +Text
            real_answers/3,     % +Values-Query, +Most, +Budget
            predicted/1         % +Values-Query
          ]).

/** <module> What a query yields, and what a student says that it yields

Both sides write an answer as the values of the query's named variables, so
equal answers have equal texts.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../running/attempt').
:- use_module('../running/errors').
:- use_module('../declaring/mistake').
:- use_module('../loading/program').
:- use_module('../running/texts').
:- use_module('../wire').

%!  read_query(+Text) is det.
%
%   Reply with Values-Query, and with the names of Values.

read_query(Text) :-
    authoring(( read_text(queries, Text, user, Query, Names),
                (   callable(Query)
                ->  true
                ;   mistake(queries, "`~w` is not a goal.", [Text])
                ),
                exclude(underscored, Names, Named),
                maplist(name_and_value, Named, Labels, Values),
                wire_text(Values-Query, Term),
                functor(Query, Name, _),
                atom_string(Name, Functor),
                reply(_{term: Term, names: Labels, functor: Functor})
              )).

underscored(Name=_) :-
    sub_atom(Name, 0, _, _, '_').

name_and_value(Name=Value, Label, Value) :-
    atom_string(Name, Label).

%!  real_answers(+Values-Query, +Most, +Budget) is det.
%
%   Reply with its first Most answers, and with how it ended.

real_answers(Values-Query, Most, Budget) :-
    begin_attempts([]),
    attempt(forall(limit(Most, user:Query), real_answer(Values)), Budget, Outcome, _),
    real_ending(Outcome).

real_answer(Values) :-
    value_texts(Values, Texts),
    term_attvars(Values, Constrained),
    length(Constrained, Count),
    observed(_{values: Texts, constrained: Count}).

real_ending(true) :-
    observed(_{ending: end}).
real_ending(raised(Error)) :-
    error_sentence(Error, Sentence),
    (   subsumes_term(error(existence_error(procedure, _), _), Error)
    ->  observed(_{ending: error, error: Sentence})
    ;   observed(_{ending: error})
    ).

%!  predicted(+Values-Query) is det.
%
%   Reply with the facts that predict its answers.

predicted(Values-Query) :-
    findall(Prediction, limit(5, prediction_for(Query, Values, Prediction)), Predictions),
    observed(_{predictions: Predictions}).

prediction_for(Query, Values, Prediction) :-
    own_predicate(Module:Head),
    Head =.. [prediction, Asked|Rest],
    clause(Module:Head, Body, Ref),
    student_clause(Ref, File, Line),
    (   Asked =@= Query
    ->  Asked = Query,
        (   Body \== true
        ->  Reading = _{trouble: rule}
        ;   Rest = [Answers]
        ->  reading(Answers, Values, Reading)
        ;   Reading = _{trouble: brackets}
        )
    ;   Query = (First, _),
        Rest = [_, _|_],
        Asked =@= First,
        Reading = _{trouble: brackets}
    ),
    put_dict(_{file: File, line: Line}, Reading, Prediction).

reading(Answers, Values, Reading) :-
    phrase(parts(;, Answers), Items),
    (   append(Listed, [Last], Items),
        atom(Last),
        ending(Last, Ending)
    ->  true
    ;   Listed = Items,
        Ending = end
    ),
    (   Answers == unknown
    ->  Reading = _{trouble: unknown}
    ;   member(Answer, Listed),
        phrase(parts(',', Answer), Bindings),
        member(Binding, Bindings),
        \+ binding(Binding)
    ->  term_text(Binding, Part),
        Reading = _{trouble: notation, part: Part}
    ;   maplist(predicted_answer(Values), Listed, Predicted),
        Reading = _{answers: Predicted, ending: Ending}
    ).

parts(Operator, Term) -->
    (   { compound(Term), compound_name_arguments(Term, Operator, [Left, Right]) }
    ->  parts(Operator, Left),
        parts(Operator, Right)
    ;   [Term]
    ).

ending(false, end).
ending(fail, end).
ending(no, end).
ending(loops, loops).
ending(error, error).
ending(more, more).

% Without a variable on one side, the query itself would do as its own answer.
binding(Binding) :-
    nonvar(Binding),
    (   Binding = (Left = Right)
    ->  ( var(Left) ; var(Right) )
    ;   memberchk(Binding, [true, yes])
    ).

% Bindings that contradict each other give `null`, which is no real answer.
predicted_answer(Values, Answer, Texts) :-
    phrase(parts(',', Answer), Bindings),
    (   findall(Found, ( maplist(bind, Bindings), value_texts(Values, Found) ), [Texts])
    ->  true
    ;   Texts = null
    ).

bind(Binding) :-
    (   Binding = (Left = Right)
    ->  Left = Right
    ;   true
    ).
