:- module(grader_load_notes,
          [ note_trouble/2,     % +Exception, +Place
            note_failure/1,     % +Place
            note_replaced/2,    % +Indicator, +Place
            note_built_in/2,    % +Indicator, +Place
            note_once/5,        % +Kind, +Level, +Place, +Format, +Arguments
            resume_noting/0,
            stop_noting/0
          ]).

/** <module> What goes wrong while a program loads, as notes

A place is File-Line, with line 0 for the file as a whole.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../running/errors').
:- use_module('../guard').
:- use_module('../wire').

:- dynamic
    noted/1,
    stopped/0.

resume_noting :-
    retractall(stopped).

stop_noting :-
    assertz(stopped).

note(Kind, Level, File-Line, Format, Arguments) :-
    format(string(Long), Format, Arguments),
    clipped(Long, 400, Message),
    (   predicate_property(noted(_), number_of_clauses(Count)),
        Count >= 60
    ->  true
    ;   assertz(noted(Message)),
        reply(_{note: Kind, level: Level, file: File, line: Line, message: Message})
    ).

note_trouble(Exception, Place) :-
    limit_status(Exception, Status),
    !,
    (   Status == halt
    ->  note(directive, warning, Place, "This directive halts Prolog. The grader went on without it.", [])
    ;   note(directive, error, Place, "This directive does not end, so the grader left it and went on.", [])
    ).
note_trouble(error(existence_error(source_sink, Spec), _), Place) :-
    !,
    note(missing_file, error, Place, "The file `~q` was not handed in, or does not exist.", [Spec]).
note_trouble(Exception, Place) :-
    error_sentence(Exception, Sentence),
    note(directive, error, Place, "This directive raises an error: ~w.", [Sentence]).

note_failure(Place) :-
    note(directive, warning, Place, "This directive fails.", []).

note_replaced(Indicator, Place) :-
    note_once(replaced, warning, Place, "The course supplies `~q`, so your clauses for it are left out.", [Indicator]).

note_built_in(Indicator, Place) :-
    note_once(built_in, error, Place,
              "`~q` is built in and cannot be redefined, so your clauses for it are left out. Give it another name.",
              [Indicator]).

note_once(Kind, Level, Place, Format, Arguments) :-
    format(string(Message), Format, Arguments),
    (   noted(Message)
    ->  true
    ;   note(Kind, Level, Place, "~w", [Message])
    ).

%!  message(+Term, +Level, +Lines) is semidet.
%
%   The message hook. Warnings about a library's own source are dropped.

message(Term, Level, Lines) :-
    memberchk(Level, [error, warning]),
    (   \+ stopped,
        message_place(Term, Place)
    ->  ignore(catch(message_note(Term, Level, Lines, Place), _, true))
    ;   true
    ).

message_place(Term, File-Line) :-
    (   Term = error(syntax_error(_), Context),
        nonvar(Context),
        ( Context = file(_, Line, _, _) ; Context = stream(_, Line, _, _) ),
        prolog_load_context(file, Path)
    ->  true
    ;   source_location(Path, Line)
    ->  true
    ;   prolog_load_context(file, Path),
        Line = 0
    ),
    (   work_folder(Folder),
        atom_concat(Folder, File, Path)
    ->  true
    ;   atom_concat('/given/', File, Path)
    ).

message_note(error(syntax_error(What), _), _, _, Place) :-
    !,
    message_text(error(syntax_error(What), _), Text),
    note(syntax_error, error, Place, "~w. Prolog skips this whole clause.", [Text]).
message_note(singletons(_, Names), _, _, Place) :-
    !,
    atomic_list_concat(Names, '`, `', Listed),
    (   Names = [_]
    ->  note(singleton, warning, Place,
             "`~w` appears only once in this clause. Check its spelling, or write `_` if any value will do.", [Listed])
    ;   note(singleton, warning, Place,
             "`~w` each appear only once in this clause. Check their spelling, or write `_` if any value will do.",
             [Listed])
    ).
message_note(discontiguous(Qualified, _, _), _, _, Place) :-
    !,
    strip_module(Qualified, _, Indicator),
    note_once(discontiguous, warning, Place,
              "The clauses of `~q` are not together. Is there a full stop where a comma belongs?", [Indicator]).
message_note(error(permission_error(modify, static_procedure, Qualified), _), _, _, Place) :-
    !,
    strip_module(Qualified, _, Indicator),
    built_in_note(Indicator, Place).
message_note(Term, _, _, Place) :-
    ( Term = cannot_redefine_comma ; Term = error(cannot_represent_due_to(_), _) ),
    !,
    built_in_note((',')/2, Place).
message_note(ignored_weak_import(_, _), _, _, _) :-
    !.
message_note(_, Level, Lines, Place) :-
    lines_text(Lines, Text),
    atom_concat(load_, Level, Kind),
    note(Kind, Level, Place, "~w", [Text]).

built_in_note((',')/2, Place) :-
    !,
    note(syntax_error, error, Place,
         "These goals have no head, so Prolog skips them. Is there a full stop where a comma belongs?", []).
built_in_note(Indicator, Place) :-
    note_built_in(Indicator, Place).
