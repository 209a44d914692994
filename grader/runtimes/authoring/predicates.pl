/** <module> What `grader new` needs to know of a solution's predicates */
:- module(predicates, [predicate/2]).

:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(hints).
:- use_module(mode_lines).

%!  predicate(+Clauses, -Predicate:dict) is nondet.
%
%   One for each predicate, in the order of the text.

predicate(Clauses, _{ name: Text, is_grammar: Grammar, is_called: Called, is_table: Table, spans: Spans,
                      mode_lines: Lines, summary: Summary, arguments: Arguments, tokens: Tokens }) :-
    findall(Predicate, ( member(Clause, Clauses), get_dict(predicate, Clause, Predicate) ), All),
    list_to_set(All, Predicates),
    member(Predicate, Predicates),
    Predicate =.. [Slash, Name, Arity],
    format(string(Text), "~q", [Name]),
    truth(Slash == (//), Grammar),
    truth(called(Clauses, Predicate), Called),
    truth(fact_table(Clauses, Predicate), Table),
    findall([From, To], ( member(Own, Clauses), _{predicate: Predicate, from: From, to: To} :< Own ), Spans),
    findall(Line, documentation(Clauses, Predicate, Line, _), Lines),
    first_or("", Summary, documentation(Clauses, Predicate, _, Summary)),
    first_or(null, Tokens, token_hint(Clauses, Tokens)),
    findall(Argument, ( between(1, Arity, Index), argument(Clauses, Predicate, Index, Argument) ), Arguments).

truth(Goal, Truth) :-
    (   \+ Goal
    ->  Truth = false
    ;   Truth = true
    ).

first_or(Default, Value, Goal) :-
    (   call(Goal)
    ->  true
    ;   Value = Default
    ).

%   By another predicate, perhaps with arguments that are added later.

called(Clauses, Predicate) :-
    Predicate =.. [_, Name, Arity],
    member(Clause, Clauses),
    _{predicate: Caller, body: Body-_} :< Clause,
    Caller \== Predicate,
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Name, Given, _),
    (   Given =:= Arity
    ;   Given < Arity,
        \+ ( member(Other, Clauses), get_dict(predicate, Other, Name/Given) )
    ).

argument(Clauses, Predicate, Index, _{name: Name, hint: Hint}) :-
    first_or(null, Name, variable_name(Clauses, Predicate, Index, Name)),
    first_or(null, Hint, hint(Clauses, Predicate, Index, Hint)).

variable_name(Clauses, Predicate, Index, Name) :-
    head_argument(Clauses, Predicate, Index, Clause, Argument),
    get_dict(variables, Clause, Variables),
    member(Written = Variable, Variables),
    Variable == Argument,
    \+ sub_atom(Written, 0, _, _, '_'),
    atom_string(Written, Name).
