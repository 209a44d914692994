:- module(grader_wire,
          [ take_pipes/0,
            work_folder/1,      % -Prefix
            reply/1,            % +Dict
            field/2,            % +Tag, +Text
            term_field/1,       % +Term
            end_record/0,
            end_reply/1,        % +Word
            wire_text/2,        % +Term, -Text
            wire_text/3,        % +Term, +Prefix, -Text
            wire_term/2,        % +Text, -Term
            clipped/3,          % +Text, +Most, -Short
            exit/0
          ]).

/** <module> The request and reply protocol with grader.engines.prolog

A request is two terms: Number-Quotes, and a goal that is read with Quotes as
its `double_quotes`. A reply is any number of records, each ended by RS, and
then GS, the request's number and a line feed. A record is JSON, or fields that
each begin with US. Quoted terms never hold these control characters.
*/

:- use_module(library(apply)).
:- use_module(library(http/json)).
:- use_module(library(unix), [pipe/2, dup/2, kill/2]).

:- dynamic work_folder/1.

%!  take_pipes is det.
%
%   Move the protocol to private streams, so that a program cannot read or print into it.

take_pipes :-
    working_directory(Folder, Folder),
    assertz(work_folder(Folder)),
    pipe(In, Out),
    dup(0, In),
    dup(1, Out),
    open('/dev/null', read, Empty),
    open('/dev/null', write, Null),
    dup(Empty, 0),
    dup(Null, 1),
    dup(Null, 2),
    maplist(set_stream(In), [alias(grader_in), encoding(utf8)]),
    maplist(set_stream(Out), [alias(grader_out), encoding(utf8), buffer(full), buffer_size(65536)]),
    open_null_stream(Nowhere),
    set_prolog_IO(Empty, Nowhere, Nowhere),
    set_stream(user_input, eof_action(eof_code)).

reply(Dict) :-
    with_output_to(string(Json), json_write_dict(current_output, Dict, [width(0)])),
    format(grader_out, '~s\x1e\', [Json]).

field(Tag, Text) :-
    split_string(Text, "\x1d\\x1e\\x1f\", "", Parts),
    atomic_list_concat(Parts, '\xfffd\', Safe),
    format(grader_out, '\x1f\~w~w', [Tag, Safe]).

% One call writes the whole field, so that an inference limit cannot cut it short.
term_field(Term) :-
    term_variables(Term, Variables),
    foldl(name_variable('V'), Variables, Names, 0, _),
    format(grader_out, '\x1f\~W',
           [Term, [quoted(true), ignore_ops(true), module(grader_wire), variable_names(Names)]]).

end_record :-
    put_char(grader_out, '\x1e\').

end_reply(Word) :-
    format(grader_out, '\x1d\~w~n', [Word]),
    flush_output(grader_out).

%!  wire_text(+Term, -Text:string) is det.
%
%   Text is the same for variants, and reads back whatever operators there are.

wire_text(Term, Text) :-
    wire_text(Term, 'V', Text).

% Texts with different prefixes share no variable when they are put in one request.
wire_text(Term, Prefix, Text) :-
    term_variables(Term, Variables),
    foldl(name_variable(Prefix), Variables, Names, 0, _),
    format(string(Text), '~W',
           [Term, [quoted(true), ignore_ops(true), module(grader_wire), variable_names(Names)]]).

name_variable(Prefix, Variable, Name=Variable, N0, N) :-
    atom_concat(Prefix, N0, Name),
    N is N0 + 1.

%!  wire_term(+Text, -Term) is semidet.
%
%   Text may come from a student's process, so nothing in it is run.

wire_term(Text, Term) :-
    catch(term_string(Term, Text, [module(grader_wire), quasi_quotations([])]), error(_, _), fail).

clipped(Text, Most, Short) :-
    (   sub_string(Text, 0, Most, After, Start),
        After > 0
    ->  string_concat(Start, "…", Short)
    ;   text_to_string(Text, Short)
    ).

%!  exit is det.
%
%   End this fork at once. halt/1 would run the program's hooks.

exit :-
    flush_output(grader_out),
    current_prolog_flag(pid, Pid),
    kill(Pid, kill).
