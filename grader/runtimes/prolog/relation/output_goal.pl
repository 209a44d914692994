:- module(grader_output_goal, [judge_output/2]).

/** <module> Judge printed text by the author's `output` goal
*/

:- use_module(library(lists)).
:- use_module('../declaring/declare', [declaration/2, optional_tuple/2]).
:- use_module(meaning, [read_answer/2]).
:- use_module('../declaring/oracle').
:- use_module('../wire').

%!  judge_output(+Pairs, +Trials:list) is det.
%
%   A trial is printed(Query, Answer, Output, Expected, Shared), where Shared says
%   that the solution gives this answer too. Reply with a field for each: `right` or `wrong`.

judge_output(Pairs, Trials) :-
    declaration(Pairs, D),
    forall(member(Trial, Trials), ( accepted(D, Trial) -> field('', right) ; field('', wrong) )),
    end_record.

accepted(D, printed(Query, Text, Output, Expected, Shared)) :-
    copy_term(Query, Tuple),
    term_variables(Tuple, Variables),
    read_answer(Text, Answer),
    ignore(( compound(Answer), arg(1, Answer, Variables) )),
    (   Shared == false,
        optional_tuple(D, Tuple)
    ->  true
    ;   copy_term(D.arguments-D.output, Tuple-printed(Output, Expected, Goal)),
        bounded(Goal, 50_000_000, true)
    ).
