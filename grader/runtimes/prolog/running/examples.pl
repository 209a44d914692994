:- module(grader_examples, [example/3]).

/** <module> A query of the statement, beside the answers that the statement shows

This runs beside the solution.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(errors).
:- use_module('../guard').
:- use_module('../declaring/mistake').
:- use_module(printing).
:- use_module('../wire').

%!  example(+Earlier:list(string), +Text:string, +Answers:list(string)) is det.
%
%   Run the Earlier queries, and then Text. The first record counts the answers
%   that are shown. Each of the next says which of them one real answer matches,
%   and the last says how the query ended.

example(Earlier, Text, Answers) :-
    authoring(( read_text(query, Text, user, Query, Bindings),
                maplist(shown_answers, Answers, Nested),
                append(Nested, Shown),
                length(Shown, Count),
                reply(_{shown: Count}),
                maplist(replay, Earlier),
                arm(ended),
                begin_printing,
                limit_from_now(20_000_000),
                catch(call_with_inference_limit(answers(Query, Bindings, Shown), 20_000_000, _), Error, raised(Error))
              )).

replay(Text) :-
    catch(( read_text(query, Text, user, Query, _),
            ignore(call_with_inference_limit(user:Query, 1_000_000, _))
          ), _, true).

% Each is a list of Name=Value.
shown_answers(Text, Shown) :-
    read_text(query, Text, user, Term, Names),
    findall(Names, ( alternative(Term, Answer), Answer \== false, bind(Answer) ), Shown).

alternative(Term, Answer) :-
    (   subsumes_term((_ ; _), Term)
    ->  Term = (Left ; Right),
        ( alternative(Left, Answer) ; alternative(Right, Answer) )
    ;   Answer = Term
    ).

% Constraints are left out.
bind(Goal) :-
    (   subsumes_term((_, _), Goal)
    ->  Goal = (First, Rest),
        bind(First),
        bind(Rest)
    ;   subsumes_term(_ = _, Goal)
    ->  ignore(Goal)
    ;   true
    ).

answers(Query, Bindings, Shown) :-
    (   call_nth(user:Query, Count),
        findall(Number, ( nth1(Number, Shown, Answer), matches(Answer, Bindings) ), Matches),
        printed(Printed),
        reply(_{matches: Matches, printed: Printed}),
        Count >= 500
    ->  ended(more)
    ;   ended(end)
    ).

matches(Answer, Bindings) :-
    forall(( member(Name=Shown, Answer), memberchk(Name=Value, Bindings) ), alike(Shown, Value)).

% A variable and `...` stand for anything. A float may be rounded.
alike(Shown, _) :-
    ( var(Shown) ; Shown == '...' ; subsumes_term(['...'|_], Shown) ),
    !.
alike(Shown, Value) :-
    number(Shown),
    number(Value),
    !,
    (   float(Shown)
    ->  once(( abs(Shown - Value) =< 1.0e-9 * abs(Value) ; abs(Shown - Value) < 1.0e-12 ; rounded(Shown, Value) ))
    ;   Shown =:= Value
    ).
alike(Shown, Value) :-
    (   compound(Shown),
        compound(Value)
    ->  compound_name_arguments(Shown, Name, Left),
        compound_name_arguments(Value, Name, Right),
        once(( Left == ['...'] ; maplist(alike, Left, Right) ))
    ;   Shown == Value
    ).

% To the decimals that are shown. With two or more, it may be cut off instead.
rounded(Shown, Value) :-
    once(( between(0, 12, Digits),
           Scale is 10 ** Digits,
           round(Shown * Scale) / Scale =:= Shown
         )),
    (   Digits >= 1,
        round(Value * Scale) =:= round(Shown * Scale)
    ;   Digits >= 2,
        truncate(Value * Scale) =:= round(Shown * Scale)
    ).

raised(Error) :-
    (   limit_status(Error, Status)
    ->  ended(Status)
    ;   subsumes_term(error(existence_error(_, _), _), Error)
    ->  ended(missing)
    ;   ended(error)
    ).

ended(Ending) :-
    printed(Printed),
    reply(_{ending: Ending, printed: Printed}),
    flush_output(grader_out).
