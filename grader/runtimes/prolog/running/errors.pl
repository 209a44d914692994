:- module(grader_errors,
          [ error_sentence/2,   % +Exception, -Sentence
            message_text/2,     % +Term, -Text
            lines_text/2,       % +Lines, -Text
            term_text/2         % +Term, -Text
          ]).

/** <module> Exceptions in plain words
*/

:- use_module(library(apply)).
:- use_module('../wire').

%!  error_sentence(+Exception, -Sentence:string) is det.
%
%   Sentence has no capital and no full stop. Backticks mark code.

error_sentence(Exception, Sentence) :-
    (   subsumes_term(error(_, _), Exception),
        Exception = error(Formal, Context),
        nonvar(Formal)
    ->  culprit(Context, Culprit),
        once(formal(Formal, Culprit, Format, Arguments))
    ;   term_text(Exception, Text),
        Format = "`~w` is thrown, and nothing catches it",
        Arguments = [Text]
    ),
    format(string(Long), Format, Arguments),
    clipped(Long, 300, Sentence).

culprit(Context, Culprit) :-
    (   subsumes_term(context(_, _), Context),
        Context = context(Qualified, _),
        nonvar(Qualified),
        strip_module(Qualified, _, Name/Arity),
        atom(Name),
        \+ sub_atom(Name, 0, _, _, $)
    ->  format(string(Culprit), "`~w/~w`", [Name, Arity])
    ;   Culprit = "a goal"
    ).

formal(instantiation_error, Culprit, "~w needs a value, but gets an unbound variable", [Culprit]).
formal(existence_error(procedure, Qualified), _, "`~w` is called, but is not defined", [Text]) :-
    strip_module(Qualified, _, Indicator),
    term_text(Indicator, Text).
formal(type_error(evaluable, Name/Arity), _, "`~w` is used in arithmetic, but is not a ~w", [Text, What]) :-
    (   Arity == 0
    ->  term_text(Name, Text),
        What = number
    ;   term_text(Name/Arity, Text),
        What = function
    ).
formal(type_error(Type, Value), Culprit, "~w needs a value of type ~w, but gets `~w`", [Culprit, Name, Text]) :-
    term_text(Type, Name),
    term_text(Value, Text).
formal(evaluation_error(zero_divisor), _, "it divides by zero", []).
formal(Formal, _, "~w", [Text]) :-
    acyclic_term(Formal),
    write_length(Formal, _, [max_length(2000)]),
    copy_term_nat(Formal, Named),
    numbervars(Named, 0, _, [singletons(true)]),
    message_text(error(Named, _), Text).
formal(Formal, _, "`~w`", [Text]) :-
    term_text(Formal, Text).

message_text(Term, Text) :-
    phrase(prolog:translate_message(Term), Lines),
    lines_text(Lines, Text).

lines_text(Lines, Text) :-
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    work_folder(Folder),
    atomic_list_concat(Parts, Folder, Printed),
    atomic_list_concat(Parts, Relative),
    normalize_space(string(Text), Relative).

%!  term_text(+Term, -Text:string) is det.
%
%   A short form that is the same on every run.

term_text(Term, Text) :-
    copy_term_nat(Term, Copy),
    term_variables(Copy, Variables),
    maplist(=('$VAR'('_')), Variables),
    format(string(Long), "~W",
           [Copy, [quoted(true), numbervars(true), max_depth(10), spacing(next_argument), cycles(true)]]),
    clipped(Long, 120, Text).
