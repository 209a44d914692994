:- module(grader_toplevel, [toplevel/2]).

/** <module> One typed query, answered as swipl's toplevel would
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(errors).
:- use_module('../guard').
:- use_module(input).
:- use_module('../declaring/mistake').
:- use_module(printing).
:- use_module(show).
:- use_module('../wire').

%!  toplevel(+Text:string, +Sources:list) is det.
%
%   Sources are what the query reads, as for feed/1. Each record is a piece of
%   the transcript, or else says which limit was passed.

toplevel(Text, Sources) :-
    authoring(( catch(feed(Sources), error(_, _), mistake(query, "A file of this query cannot be written.", [])),
                typed(Text)
              )).

typed(Text) :-
    (   read_text(query, Text, user, Read, Bindings)
    ->  (   subsumes_term(?-(_), Read)
        ->  Read = ?-(Query)
        ;   Query = Read
        ),
        exclude(anonymous, Bindings, Shown),
        converse(Query, Shown)
    ;   mistake(query, "Prolog cannot read this query.", [])
    ).

anonymous(Name=_) :-
    sub_atom(Name, 0, _, _, '_').

converse(Query, Bindings) :-
    arm(stopped),
    begin_printing,
    limit_from_now(10_000_000),
    catch(call_with_inference_limit(answers(Query, Bindings), 10_000_000, _), Error, raised(Error)).

answers(Query, Bindings) :-
    (   call_nth(call_cleanup(user:Query, Done = true), Count),
        maplist(arg(2), Bindings, Attributed),
        copy_term(Attributed, Values, Goals),
        (   acyclic_term(Values)
        ->  abbreviated(Values, Short),
            answer_text(Bindings, Short, Goals, Text)
        ;   Text = "a term that contains itself"
        ),
        (   Done == true
        ->  say("~w.", [Text])
        ;   say("~w ;", [Text]),
            Count >= 20,
            reply(_{stopped: more})
        )
    ->  true
    ;   say("false.", [])
    ).

% One long list, such as a generated input, must leave room for the other values.
abbreviated([Only], [Only]) :-
    !.
abbreviated(Values, Short) :-
    maplist(list_start, Values, Short).

list_start(Value, Short) :-
    (   is_list(Value),
        length(Value, Length),
        Length > 40
    ->  length(Start, 10),
        append(Start, _, Value),
        append(Start, '...', Short)
    ;   Short = Value
    ).

raised(Error) :-
    (   limit_status(Error, Status)
    ->  stopped(Status)
    ;   error_sentence(Error, Sentence),
        say("ERROR: ~w.", [Sentence])
    ).

stopped(Status) :-
    say("", []),
    reply(_{stopped: Status}).

say(Format, Arguments) :-
    printed(Long),
    clipped(Long, 4000, Printed),
    format(string(Line), Format, Arguments),
    reply(_{printed: Printed, line: Line}),
    flush_output(grader_out).
