:- module(grader_state,
          [ isolation/2,        % +Names, -Isolation
            changes_nothing/1,  % +Goal
            loaded_state/1,     % -State
            undone/2,           % +State, :Goal
            state/1             % -State
          ]).

/** <module> Detect and undo the state that a query leaves behind
*/

:- use_module(library(lists)).
:- use_module(dialect, [changes_state/1]).

:- meta_predicate undone(+, 0).

%!  isolation(+Names:list, -Isolation) is det.
%
%   What a program that can reach Names needs between queries: `none`, `undo`,
%   or a fresh `fork`.

isolation(Names, Isolation) :-
    (   member(Name, Names),
        lasting(Name)
    ->  Isolation = fork
    ;   member(Name, Names),
        (   memberchk(Name, [assert, asserta, assertz, retract, retractall, flag, set_flag, gensym, nb_setval])
        ;   changes_state(Name)
        )
    ->  Isolation = undo
    ;   Isolation = none
    ).

lasting(Name) :-
    atom(Name),
    (   sub_atom(Name, 0, _, _, random)
    ->  true
    ;   memberchk(Name, [ abolish, erase, dynamic, recorda, recordz, nb_linkval, nb_delete, nb_setarg, maybe,
                          set_random, op, set_prolog_flag, create_prolog_flag, consult, ensure_loaded, load_files,
                          use_module, see, tell, set_input, set_output, set_stream, sleep, setenv, trace, debug,
                          thread_create, engine_create
                        ])
    ).

%!  changes_nothing(+Goal) is semidet.
%
%   Goal, of Prolog or a library, is known to leave the process as it was. The goals that it is handed are not looked at.

changes_nothing(Module:Goal) :-
    functor(Goal, Name, _),
    (   memberchk(Name, [ ',', ;, ->, *->, \+, not, !, true, fail, false, call, once, ignore, forall, findall, bagof,
                          setof, ^, phrase, =, \=, ==, \==, @<, @>, @=<, @>=, compare, is, <, >, =<, >=, =:=, =\=,
                          between, succ, plus, var, nonvar, ground, atom, atomic, number, integer, float, compound,
                          callable, is_list, functor, arg, =.., copy_term, length, memberchk, sort, msort, keysort,
                          atom_length, atom_chars, atom_codes, atom_concat, sub_atom, write, writeln, nl, tab, format
                        ])
    ->  true
    ;   predicate_property(Module:Goal, implementation_module(Home)),
        memberchk(Home, [lists, apply, pairs, ordsets, assoc, dif, aggregate, error, clpfd, gnu_lists])
    ).

loaded_state(loaded(Globals, Flags, Undefined)) :-
    findall(Key-Value, global(Key, Value), Globals),
    findall(Key-Value, ( current_flag(Key), get_flag(Key, Value) ), Flags),
    findall(Module:Head, undefined(Module, Head), Undefined).

global(Key, Value) :-
    nb_current(Key, Value),
    \+ sub_atom(Key, 0, _, _, $).

% Called by some clause, and so an error until an assert creates it.
undefined(Module, Head) :-
    module_property(Module, class(user)),
    '$c_current_predicate'(_, Module:Head),
    \+ '$get_predicate_attribute'(Module:Head, defined, 1).

%!  undone(+State, :Goal) is semidet.
%
%   Run Goal, and go back to State: far cheaper than a fork.

undone(loaded(Globals, Flags, Undefined), Goal) :-
    snapshot(Goal),
    forall(global(Key, _), nb_delete(Key)),
    forall(member(Key-Value, Globals), nb_setval(Key, Value)),
    forall(current_flag(Key), set_flag(Key, 0)),
    forall(member(Key-Value, Flags), set_flag(Key, Value)),
    forall(( member(Module:Head, Undefined), '$get_predicate_attribute'(Module:Head, (dynamic), 1) ),
           '$set_predicate_attribute'(Module:Head, (dynamic), false)).

%!  state(-State:list(pair)) is det.
%
%   Each thing that a program stores, as Label-Content.

state(State) :-
    findall(Label-Content, stored(Label, Content), State).

stored(Name/Arity, Clauses) :-
    grader_program:defined_here(Name, Module:Head),
    predicate_property(Module:Head, dynamic),
    functor(Head, Name, Arity),
    findall(Head-Body, clause(Module:Head, Body), Clauses),
    Clauses \== [].
stored(Key, Value) :-
    (   nb_current(Key, Value)
    ;   current_flag(Key),
        get_flag(Key, Value)
    ;   recorded(Key, Value)
    ),
    atom(Key),
    \+ sub_atom(Key, 0, _, _, $).
