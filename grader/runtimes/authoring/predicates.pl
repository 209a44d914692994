/** <module> What `grader new` needs to know of a solution's predicates */
:- module(predicates, [predicate/3]).

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(ugraphs)).
:- use_module(hints).
:- use_module(inference).
:- use_module(mode_lines).
:- use_module('../prolog/editing/source').

%!  predicate(+Supplied, +Clauses, -Predicate:dict) is nondet.
%
%   One for each predicate of Clauses, in the order of the text, but for a `main` that a directive runs.

predicate(Supplied, Clauses,
          _{ name: Text, is_grammar: Grammar, is_called: Called, is_table: Table, is_exported: Exported, prints: Prints,
             spans: Spans, mode_lines: Lines, summary: Summary, arguments: Arguments, tokens: Tokens }) :-
    defined_predicates(Clauses, Defined),
    exclude(driver(Clauses), Defined, Predicates),
    findall(Caller-Callee, calls(Clauses, Predicates, Caller, Callee), Edges),
    vertices_edges_to_ugraph(Predicates, Edges, Graph),
    append(Supplied, Clauses, Program),
    argument_types(Program, Typed),
    first_or(null, Tokens, token_hint(Clauses, Tokens)),
    member(Predicate, Predicates),
    Predicate =.. [Slash, Name, Arity],
    format(string(Text), "~q", [Name]),
    truth(Slash == (//), Grammar),
    truth(( member(Other-Predicate, Edges), Other \== Predicate ), Called),
    truth(fact_table(Clauses, Predicate), Table),
    truth(( directive(Clauses, module(_, Exports)), memberchk(Predicate, Exports) ), Exported),
    truth(( reachable(Predicate, Graph, Reached), member(Printer, Reached), prints(Clauses, Printer) ), Prints),
    findall([From, To], ( member(Own, Clauses), _{predicate: Predicate, from: From, to: To} :< Own ), Spans),
    findall(Line, documentation(Clauses, Predicate, Line, _), Lines),
    first_or("", Summary, ( documentation(Clauses, Predicate, _, Summary) ; description(Clauses, Predicate, Summary) )),
    findall(Argument, ( between(1, Arity, Index), argument(Clauses, Typed, Predicate, Index, Argument) ), Arguments).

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

directive(Clauses, Directive) :-
    member(Clause, Clauses),
    get_dict(directive, Clause, Directive).

driver(Clauses, Name/0) :-
    directive(Clauses, Directive),
    sub_term(Goal, Directive),
    Goal == Name,
    \+ functor(Directive, module, _).

fact_table(Clauses, Predicate) :-
    forall(( member(Clause, Clauses), get_dict(predicate, Clause, Predicate) ),
           ( _{kind: fact, head: Head-_} :< Clause, ground(Head) )).

%   A goal may get its last arguments later, as a closure does.

calls(Clauses, Predicates, Caller, Callee) :-
    member(Caller, Predicates),
    body_goal(Clauses, Caller, Name/Given),
    (   member(Callee, [Name/Given, Name//Given]),
        memberchk(Callee, Predicates)
    ->  true
    ;   member(Callee, Predicates),
        Callee =.. [_, Name, Arity],
        Arity > Given
    ).

prints(Clauses, Predicate) :-
    body_goal(Clauses, Predicate, Goal),
    memberchk(Goal, [write/1, writeln/1, writeq/1, print/1, nl/0, tab/1, put_char/1, format/1, format/2]).

body_goal(Clauses, Predicate, Name/Arity) :-
    member(Clause, Clauses),
    _{predicate: Predicate, body: Body-_} :< Clause,
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Name, Arity, _).

argument(Clauses, Typed, Predicate, Index, _{name: Name, hint: Hint}) :-
    first_or(null, Name,
             ( commented_name(Clauses, Predicate, Index, Name) ; variable_name(Clauses, Predicate, Index, Name) )),
    first_or(null, Hint, ( memberchk(Predicate-Types, Typed), nth1(Index, Types, Type), hint(Type, Hint) )).

variable_name(Clauses, Predicate, Index, Name) :-
    member(Clause, Clauses),
    _{predicate: Predicate, head: Head-_, variables: Variables} :< Clause,
    arg(Index, Head, Argument),
    member(Written = Variable, Variables),
    Variable == Argument,
    \+ sub_atom(Written, 0, _, _, '_'),
    atom_string(Written, Name).
