:- module(grader_sources,
          [ input_parameter/3,  % +Reading, +Parameters0, -Parameters
            reading_goal/6      % +Reading, +Parameters, +Types, +Call, -Goal, -Written
          ]).

/** <module> Declare the arguments that reach a predicate as a file or as standard input

Reading is `none` for a check that never feeds its queries, or else
reading(InputType, InputFormat, Files). InputType is text, and "" if there is no
input. Files holds Name-Format. See running/input.pl.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(mistake).
:- use_module('../loading/program').
:- use_module('../generating/values', [first_values/3]).

%!  input_parameter(+Reading, +Parameters0:list, -Parameters:list) is det.
%
%   Standard input is one more argument, `Input`.

input_parameter(Reading, Parameters0, Parameters) :-
    (   Reading = reading(Text, _, _),
        Text \== ""
    ->  (   memberchk(parameter(_, 'Input', _, _), Parameters0)
        ->  mistake(input, "`Input` stands for the standard input here. Give the argument another name.", [])
        ;   read_text(input, Text, support, Type, _),
            append(Parameters0, [parameter(in, 'Input', _, input-Type)], Parameters)
        )
    ;   Parameters = Parameters0
    ).

%!  reading_goal(+Reading, +Parameters, +Types, +Call, -Goal, -Written) is det.
%
%   Goal runs Call on its sources. Written is the form of the author's own queries.

reading_goal(none, _, _, Call, Call, Call).
reading_goal(reading(Text, Format, Files), Parameters, Types, Call, Goal, Written) :-
    maplist(file_source(Parameters, Types), Files, Saved),
    (   Text == ""
    ->  Sources-Written = Saved-Call
    ;   last(Parameters, parameter(_, _, Input, _)),
        last(Types, Type),
        must_fit(input, Format, Type),
        append(Saved, [input(Format, Input)], Sources),
        Written = (_ = Input, Call)
    ),
    (   Sources == [],
        \+ opens_files(Call)
    ->  Goal = Call
    ;   Call =.. [Name|Values],
        maplist(passed(Saved), Values, Passed),
        Named =.. [Name|Passed],
        Goal = (grader_input:feed(Sources), Named)
    ).

file_source(Parameters, Types, Name-Format, file(File, Format, Value)) :-
    (   nth1(Place, Parameters, parameter(Mode, Name, Value, signature-_))
    ->  true
    ;   maplist(arg(2), Parameters, Names),
        misspelt(files, Name, Names, "`~w` is not an argument of the signature.", [Name])
    ),
    (   Mode == in
    ->  true
    ;   mistake(files, "A file is always given. Write `+~w` in the signature.", [Name])
    ),
    nth1(Place, Types, Type),
    must_fit(files, Format, Type),
    downcase_atom(Name, Stem),
    atom_concat(Stem, '.txt', File).

passed(Saved, Value, Passed) :-
    (   member(file(File, _, Content), Saved),
        Content == Value
    ->  Passed = File
    ;   Passed = Value
    ).

must_fit(Key, Format, Type) :-
    first_values(Type, 20, Values),
    (   member(Value, Values),
        \+ fits(Format, Value)
    ->  shape(Format, Shape),
        mistake(Key, "To be written as `~w`, each value must be ~w, and `~q` is not. For a single term, write the \c
                      type in square brackets; for a text, choose `text`.", [Format, Shape, Value])
    ;   true
    ).

fits(text, _).
fits(terms, Value) :-
    is_list(Value).
fits(lines, Value) :-
    is_list(Value).
fits(rows, Value) :-
    is_list(Value),
    maplist(is_list, Value).

shape(terms, "a list of terms").
shape(lines, "a list of lines").
shape(rows, "a list of lists").

opens_files(Call) :-
    own(user:Call),
    called_from(user:Call, Predicates),
    member(Module:Head, Predicates),
    \+ predicate_property(Module:Head, number_of_rules(0)),
    clause(Module:Head, Body),
    body_goal(Module:Body, _:Goal),
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [see/1, open/3, open/4]),
    !.
