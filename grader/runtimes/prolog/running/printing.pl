:- module(grader_printing,
          [ begin_printing/0,
            printed/1           % -Text
          ]).

/** <module> What a program prints, kept across backtracking
*/

:- use_module(library(memfile)).

begin_printing :-
    (   nb_current('$grader_printed', Old-Stream)
    ->  close(Stream, [force(true)]),
        free_memory_file(Old)
    ;   true
    ),
    new_memory_file(File),
    open_memory_file(File, write, Out, [encoding(utf8)]),
    nb_setval('$grader_printed', File-Out),
    set_stream(Out, alias(user_output)),
    set_output(Out).

%!  printed(-Text:string) is det.
%
%   Text was printed since the last call, or since begin_printing/0.

printed(Text) :-
    nb_getval('$grader_printed', File-Out),
    close(Out, [force(true)]),
    memory_file_to_string(File, Text),
    free_memory_file(File),
    nb_delete('$grader_printed'),
    begin_printing.
