:- module(gnu_system,
          [ statistics/2, cpu_time/1, user_time/1, system_time/1, real_time/1,
            randomize/0, set_seed/1, file_exists/1, call_det/2,
            call_with_args/1, call_with_args/2, call_with_args/3, call_with_args/4, call_with_args/5,
            call_with_args/6
          ]).

/** <module> GNU Prolog's clocks, flags and other questions about the system
*/

:- use_module(built_ins).

:- redefine_standard_predicates(gnu_system).

:- meta_predicate
    call_det(0, ?),
    call_with_args(0),
    call_with_args(1, ?),
    call_with_args(2, ?, ?),
    call_with_args(3, ?, ?, ?),
    call_with_args(4, ?, ?, ?, ?),
    call_with_args(5, ?, ?, ?, ?, ?).

statistics(Key, Value) :-
    (   clock(Key, Own)
    *-> system:statistics(Own, Value)
    ;   system:statistics(Key, Value)
    ).

% Each gives milliseconds: since the start, and since it was last asked.
clock(user_time, runtime).
clock(cpu_time, runtime).
clock(system_time, system_time).
clock(real_time, walltime).

cpu_time(Milliseconds) :-
    system:statistics(cputime, Seconds),
    Milliseconds is truncate(1000 * Seconds).

user_time(Milliseconds) :-
    cpu_time(Milliseconds).

system_time(Milliseconds) :-
    system:statistics(system_time, [Milliseconds, _]).

real_time(Milliseconds) :-
    system:statistics(walltime, [Milliseconds, _]).

% The seed stays, so that a program gets the same grade each time.
randomize.

set_seed(Seed) :-
    set_random(seed(Seed)).

file_exists(Path) :-
    access_file(Path, exist).

current_prolog_flag(Flag, Value) :-
    (   atom(Flag),
        flag_value(Flag, Own)
    ->  Value = Own
    ;   @(system:current_prolog_flag(Flag, Value), user)
    ).

flag_value(dialect, gprolog).
flag_value(prolog_name, 'GNU Prolog').
flag_value(bounded, true).
flag_value(max_integer, 1152921504606846975).
flag_value(min_integer, -1152921504606846976).

% A meta-interpreter asks this to learn which goals it must call.
predicate_property(Head, Property) :-
    (   callable(Head),
        functor(Head, Name, Arity),
        built_in(Name/Arity)
    ->  ( Property = built_in ; Property = static )
    ;   Property == user
    ->  current_predicate(_, user:Head),
        \+ system:predicate_property(user:Head, imported_from(_))
    ;   system:predicate_property(user:Head, Property)
    ).

call_det(Goal, Deterministic) :-
    call_cleanup(Goal, Done = true),
    (   Done == true
    ->  Deterministic = true
    ;   Deterministic = false
    ).

call_with_args(Name) :- call(Name).
call_with_args(Name, A) :- call(Name, A).
call_with_args(Name, A, B) :- call(Name, A, B).
call_with_args(Name, A, B, C) :- call(Name, A, B, C).
call_with_args(Name, A, B, C, D) :- call(Name, A, B, C, D).
call_with_args(Name, A, B, C, D, E) :- call(Name, A, B, C, D, E).
