:- module(grader_build, [build/2]).

/** <module> Compile the runtime to a saved state

Every other .pl file in this folder or one below goes in, with the libraries
that most homework uses. yall stays out: once it is loaded, lambdas are compiled,
and then treat their free variables differently than in a plain swipl.
*/

:- use_module(library(lists)).
:- use_module(library(qsave)).

%!  build(+Libraries:list, +Dialect:atom) is det.
%
%   Say `ready`, then write the state as one line of hexadecimal digits.

build(Libraries, Dialect) :-
    format("ready~n"),
    flush_output,
    forall(member(Library, Libraries), use_module(library(Library), [])),
    module_property(grader_build, file(Here)),
    file_directory_name(Here, Folder),
    forall(runtime_file(Folder, Dialect, File), use_module(File, [])),
    statistics(errors, 0),
    forall(ours(Module), seal(Module)),
    forall(module_property(Module, class(library)), link(Module)),
    qsave_program(state, [autoload(false), goal(grader_server:serve), class(development)]),
    open(state, read, State, [type(binary)]),
    set_stream(user_output, buffer(full)),
    write_bytes(State),
    flush_output,
    read(_).

runtime_file(Folder, Dialect, File) :-
    format(atom(Own), '/dialects/*/~w.pl', [Dialect]),
    member(Wildcard, ['/*.pl', '/*/*.pl', Own]),
    atom_concat(Folder, Wildcard, Pattern),
    expand_file_name(Pattern, Files),
    member(File, Files).

write_bytes(In) :-
    get_byte(In, Byte),
    (   Byte < 0
    ->  nl
    ;   High is Byte >> 4,
        Low is Byte /\ 15,
        format("~16r~16r", [High, Low]),
        write_bytes(In)
    ).

ours(Module) :-
    module_property(Module, file(_)),
    sub_atom(Module, 0, _, _, grader_).

% A student's predicates, operators and flags live in `user`, and must not reach our code.
seal(Module) :-
    set_module(Module:base(system)),
    set_module(Module:class(library)).

% Linking at first use costs thousands of inferences, again in every fork.
link(Module) :-
    forall(( '$c_current_predicate'(_, Module:Head),
             \+ '$get_predicate_attribute'(Module:Head, defined, 1),
             predicate_property(Module:Head, implementation_module(Home)),
             ( ours(Module) ; module_property(Home, file(_)) )
           ),
           ignore(predicate_property(Module:Head, defined))).
