:- module(grader_outline,
          [ outline/1,          % +Files
            names_reached/1,    % +Indicator
            file_clauses/4      % +File, -Module, -Text, -Clauses
          ]).

/** <module> Where the clauses of the student's files begin and end, with those that did not load
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../loading/load', [student_file/2]).
:- use_module('../loading/program', [mentioned/2]).
:- use_module(source).
:- use_module('../wire').

%!  outline(+Files:list(atom)) is det.
%
%   Reply for each clause with its extent in characters and its predicate, which is left out if it cannot be read.

outline(Files) :-
    forall(( member(File, Files),
             file_clauses(File, _, _, Clauses),
             member(Clause, Clauses),
             extent(Clause, Extent)
           ),
           ( atom_string(File, Name),
             put_dict(file, Extent, Name, Record),
             reply(Record)
           )).

extent(Clause, _{start: From, end: To}) :-
    get_dict(unreadable, Clause, From-To).
extent(Clause, _{start: From, end: To, name: Text, indicator: Indicator, shape: Shape}) :-
    _{predicate: Predicate, from: From, to: To} :< Clause,
    plain_indicator(Predicate, Name/Arity),
    atom_string(Name, Text),
    wire_text(Name/Arity, Indicator),
    shape(Clause, Shape).

shape(Clause, Shape) :-
    (   only_renames(Clause)
    ->  Shape = renaming
    ;   get_dict(body, Clause, Body-_),
        \+ is_list(Body),
        Body \== !
    ->  Shape = rule
    ;   Shape = fact
    ).

%!  file_clauses(+File, -Module, -Text, -Clauses:list(dict)) is semidet.
%
%   As source_clauses/3 reads a file that was loaded into Module. Only for a fork, since it declares operators again.

file_clauses(File, Module, Text, Clauses) :-
    student_file(Path, File),
    exists_file(Path),
    (   module_property(Module, file(Path))
    ->  true
    ;   Module = user
    ),
    setup_call_cleanup(open(Path, read, In), read_string(In, _, Text), close(In)),
    source_clauses(Text, Module, Clauses).

%!  names_reached(+Indicator) is det.
%
%   Reply with the predicate's name, and with every name that it leads to.

names_reached(Name/_) :-
    mentioned(Name, Names),
    maplist(atom_string, [Name|Names], [Own|Texts]),
    reply(_{name: Own, names: Texts}).
