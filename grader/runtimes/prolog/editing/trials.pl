:- module(grader_trials, [try/2]).

/** <module> Run goals on edited copies of the loaded program
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(unix), [fork/1, wait/2]).
:- use_module('../loading/dialect', [as_in_dialect/2]).
:- use_module('../loading/pasted', [with_program_flags/1]).
:- use_module('../loading/program', [own_predicate/1, student_clause/3]).
:- use_module(replacing).
:- use_module('../wire').

%!  try(+Candidates:list(list), +Goals:list) is det.
%
%   Run each of Goals for each candidate, in a fork of its own, and follow its records with the record `=`.
%   A candidate holds change(Name/Arity, File, Line, Nth, Text): the clauses of Text take the place of the
%   predicate's Nth clause on that line.

try(Candidates, Goals) :-
    % An edit may call a library predicate, and the first one that is autoloaded costs more than a small budget.
    ignore(predicate_property(user:same_length(_, _), defined)),
    forall(( member(Changes, Candidates), member(Goal, Goals) ),
           ( flush_output(grader_out),
             fork(Pid),
             (   Pid == child
             ->  call_cleanup(ignore(catch(tried(Changes, Goal), _, true)), exit)
             ;   wait(Pid, _)
             ),
             end_record,
             put_char(grader_out, =),
             end_record
           )).

% An edit may square a number on every call. Small stacks end that soon.
tried(Changes, Goal) :-
    set_prolog_flag(stack_limit, 16_000_000),
    findall(Indicator, member(change(Indicator, _, _, _, _), Changes), Indicators),
    sort(Indicators, Changed),
    maplist(change_predicate(Changes), Changed),
    with_program_flags(Goal).

change_predicate(Changes, Name/Arity) :-
    functor(Head, Name, Arity),
    memberchk(change(Name/Arity, File, _, _, _), Changes),
    once(( own_predicate(Module:Head), nth_clause(Module:Head, _, Ref), student_clause(Ref, File, _) )),
    clauses_of(Module:Head, Clauses),
    foldl(changed_clause(Changes, Name/Arity, Module), Clauses, Lists, [], _),
    append(Lists, New),
    replace_clauses(Module:Head, New).

changed_clause(Changes, Indicator, Module, Ref-Clause, Clauses, Seen, [File-Line|Seen]) :-
    (   student_clause(Ref, File, Line)
    ->  true
    ;   File-Line = none-0
    ),
    (   member(change(Indicator, File, Line, Nth, Text), Changes),
        include(==(File-Line), Seen, Earlier),
        length([_|Earlier], Nth)
    ->  open_string(Text, In),
        read_clauses(In, Module, Clauses)
    ;   Clauses = [Clause]
    ).

read_clauses(In, Module, Clauses) :-
    read_term(In, Read, [module(Module)]),
    (   Read == end_of_file
    ->  Clauses = []
    ;   as_in_dialect(Read, Term),
        (   Term = (_ --> _)
        ->  dcg_translate_rule(Term, Clause)
        ;   Clause = Term
        ),
        Clauses = [Clause|Others],
        read_clauses(In, Module, Others)
    ).
