:- module(grader_input,
          [ feed/1,             % +Sources
            fed_goal/3,         % +Goal, -Feed, -Call
            remaining_input/1,  % -Feed
            source_texts/2,     % +Goal, -Texts
            keep_user_input/1   % :Seen
          ]).

/** <module> The files and the standard input that a query reads

The goal of a predicate that reads is `(grader_input:feed(Sources), Call)`, so
each run of it starts on fresh input, whoever calls it. A source is
file(Name, Format, Value) or input(Format, Value).
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../guard', [free_of_charge/1]).

:- meta_predicate keep_user_input(0).

%!  feed(+Sources:list) is det.
%
%   Close the files that earlier queries left open, write the files of Sources, and start a new standard input.

feed(Sources) :-
    free_of_charge(fed(Sources)).

fed(Sources) :-
    close_leftovers,
    forall(member(file(Name, Format, Value), Sources),
           setup_call_cleanup(open(Name, write, Out), write_value(Format, Value, Out), close(Out))),
    (   memberchk(input(Format, Value), Sources)
    ->  value_text(Format, Value, Text)
    ;   Text = ""
    ),
    open_string(Text, In),
    set_stream(In, eof_action(eof_code)),
    set_stream(In, alias(user_input)),
    set_input(In),
    (   nb_current('$grader_input', Old)
    ->  close_if_open(Old)
    ;   true
    ),
    nb_setval('$grader_input', In).

close_leftovers :-
    findall(Stream, stream_property(Stream, file_name(_)), Open),
    (   nb_current('$grader_streams', Kept)
    ->  subtract(Open, Kept, Left),
        % Only seen/0 undoes what see/1 remembers.
        forall(( member(_, Left), current_input(In), memberchk(In, Left) ), seen),
        maplist(close_if_open, Left)
    ;   nb_setval('$grader_streams', Open)
    ).

close_if_open(Stream) :-
    (   is_stream(Stream)
    ->  close(Stream, [force(true)])
    ;   true
    ).

%!  keep_user_input(:Seen) is det.
%
%   Run seen/0 as at a terminal, where it never closes `user_input`, and falls back on it.

keep_user_input(Seen) :-
    (   current_input(In),
        stream_property(In, alias(user_input))
    ->  true
    ;   call(Seen),
        (   current_input(Next),
            stream_property(Next, file_no(0))
        ->  set_input(user_input)
        ;   true
        )
    ).

%!  fed_goal(+Goal, -Feed, -Call) is det.
%
%   Feed is `true` if Goal reads nothing.

fed_goal(Goal, Feed, Call) :-
    (   subsumes_term((grader_input:feed(_), _), Goal)
    ->  Goal = (Feed, Call)
    ;   Feed-Call = true-Goal
    ).

%!  remaining_input(-Feed) is det.
%
%   After Feed, a goal reads what it would read from the current input now.

remaining_input(Feed) :-
    (   nb_current('$grader_input', _)
    ->  current_input(In),
        catch(peek_string(In, 20_000, Text), error(_, _), Text = ""),
        Feed = grader_input:feed([input(text, Text)])
    ;   Feed = true
    ).

%!  source_texts(+Goal, -Texts:list(dict)) is det.
%
%   What Goal is given to read. Standard input has no `file`.

source_texts(Goal, Texts) :-
    (   fed_goal(Goal, _:feed(Sources), _)
    ->  maplist(source_dict, Sources, Texts)
    ;   Texts = []
    ).

source_dict(file(Name, Format, Value), _{file: Name, text: Text}) :-
    value_text(Format, Value, Text).
source_dict(input(Format, Value), _{text: Text}) :-
    value_text(Format, Value, Text).

value_text(Format, Value, Text) :-
    with_output_to(string(Text), write_value(Format, Value, current_output)).

write_value(terms, Terms, Out) :-
    forall(member(Term, Terms),
           ( copy_term_nat(Term, Plain),
             numbervars(Plain, 0, _, [singletons(true)]),
             write_term(Out, Plain, [quoted(true), numbervars(true), spacing(next_argument), module(grader_notation),
                                     fullstop(true), nl(true)])
           )).
write_value(lines, Lines, Out) :-
    forall(member(Line, Lines), ( write_text(Line, Out), nl(Out) )).
write_value(rows, Rows, Out) :-
    forall(member(Row, Rows),
           ( forall(nth1(Place, Row, Word), ( Gap is min(1, Place - 1), tab(Out, Gap), write_text(Word, Out) )),
             nl(Out)
           )).
write_value(text, Text, Out) :-
    write_text(Text, Out).

% A string arrives as a list if the program sets `double_quotes`.
write_text(Value, Out) :-
    (   is_list(Value),
        catch(text_to_string(Value, Text), error(_, _), fail)
    ->  write(Out, Text)
    ;   write_term(Out, Value, [module(grader_notation)])
    ).
