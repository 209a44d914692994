/** <module> What a solution's clauses suggest about the values of an argument */
:- module(hints, [hint/4, token_hint/2, head_argument/5, fact_table/2]).

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).

%!  hint(+Clauses, +Predicate, +Index, -Hint:dict) is semidet.
%
%   Its `kind` is number; list, with the hint for an `item` or null; constants, with the `values` that the facts have;
%   or terms, with `shapes`, each a `name` and a hint for each of its `arguments`. In those, the kind same recurs.

hint(Clauses, Predicate, Index, Hint) :-
    call_with_inference_limit(once(place_hint(Clauses, [], Predicate-Index, Hint)), 1 000 000, Result),
    Result \== inference_limit_exceeded.

%!  token_hint(+Clauses, -Hint:dict) is semidet.
%
%   The terminals of the grammar rules.

token_hint(Clauses, _{kind: constants, values: Values}) :-
    findall(Token, ( member(Clause, Clauses), _{kind: grammar, body: Body-_} :< Clause, terminal(Body, Token) ), All),
    list_to_set(All, [First|Rest]),
    maplist(quoted, [First|Rest], Values).

terminal(Body, Token) :-
    nonvar(Body),
    (   is_list(Body)
    ->  member(Token, Body), atomic(Token)
    ;   string(Body)
    ->  string_codes(Body, Codes), member(Token, Codes)
    ;   Body =.. [Control, Left, Right],
        memberchk(Control, [',', ;, '|', ->]),
        ( terminal(Left, Token) ; terminal(Right, Token) )
    ).

%!  fact_table(+Clauses, +Predicate) is semidet.

fact_table(Clauses, Predicate) :-
    forall(( member(Clause, Clauses), get_dict(predicate, Clause, Predicate) ),
           ( _{kind: fact, head: Head-_} :< Clause, ground(Head) )).

%!  head_argument(+Clauses, ?Predicate, ?Index, -Clause, -Argument) is nondet.

head_argument(Clauses, Predicate, Index, Clause, Argument) :-
    member(Clause, Clauses),
    _{predicate: Predicate, head: Head-_} :< Clause,
    compound(Head),
    arg(Index, Head, Argument).

%   A place is Predicate-Index. Those in Seen led here.

place_hint(Clauses, Seen, Place, Hint) :-
    \+ memberchk(Place, Seen),
    Place = Predicate-Index,
    findall(Clause-Argument, head_argument(Clauses, Predicate, Index, Clause, Argument), Uses),
    (   Uses == []
    ->  library_hint(Predicate, Index, Hint)
    ;   uses_hint(Clauses, [Place|Seen], Uses, Hint)
    ).

uses_hint(Clauses, Seen, Uses, _{kind: list, item: Item}) :-
    member(_-List, Uses),
    nonvar(List),
    ( List == [] ; List = [_|_] ),
    (   member(Clause-Argument, Uses), nonvar(Argument), Argument = [First|_],
        term_hint(Clauses, Seen, Clause, First, Item)
    ->  true
    ;   Item = null
    ).
uses_hint(Clauses, [Predicate-_|_], Uses, _{kind: constants, values: Values}) :-
    fact_table(Clauses, Predicate),
    forall(member(_-Argument, Uses), atom(Argument)),
    findall(Atom, ( head_argument(Clauses, Table, _, _, Atom), atom(Atom), fact_table(Clauses, Table) ), Atoms),
    list_to_set(Atoms, Distinct),
    maplist(quoted, Distinct, Values).
uses_hint(Clauses, Seen, Uses, Hint) :-
    member(Clause-Argument, Uses),
    number(Argument),
    term_hint(Clauses, Seen, Clause, Argument, Hint).
uses_hint(Clauses, Seen, Uses, _{kind: terms, shapes: Shapes}) :-
    findall(Name/Arity, ( member(_-Term, Uses), callable(Term), functor(Term, Name, Arity, _) ), Functors),
    list_to_set(Functors, Distinct),
    Distinct = [_, _|_],
    maplist(shape(Clauses, Seen, Uses), Distinct, Shapes).
uses_hint(Clauses, Seen, Uses, Hint) :-
    member(Clause-Argument, Uses),
    term_hint(Clauses, Seen, Clause, Argument, Hint).

shape(Clauses, Seen, Uses, Name/Arity, _{name: Text, arguments: Hints}) :-
    quoted(Name, Text),
    findall(Hint, ( between(1, Arity, Index), part_hint(Clauses, Seen, Uses, Name/Arity, Index, Hint) ), Hints).

part_hint(Clauses, Seen, Uses, Name/Arity, Index, Hint) :-
    Seen = [Place|_],
    (   member(Clause-Term, Uses), compound(Term), compound_name_arity(Term, Name, Arity), arg(Index, Term, Part),
        (   passed(Clause, Part, Place)
        ->  Hint = _{kind: same}
        ;   term_hint(Clauses, Seen, Clause, Part, Hint)
        )
    ->  true
    ;   Hint = null
    ).

term_hint(_, _, _, Term, _{kind: number}) :-
    number(Term).
term_hint(Clauses, Seen, Clause, Variable, Hint) :-
    var(Variable),
    (   goal(Clause, Goal),
        compound_name_arity(Goal, Name, 2),
        memberchk(Name, [is, <, >, =<, >=, =:=, =\=, #=, #<, #>, #=<, #>=]),
        contains_var(Variable, Goal),
        Hint = _{kind: number}
    ;   passed(Clause, Variable, Place),
        place_hint(Clauses, Seen, Place, Hint)
    ;   head_argument([Clause], Predicate, Index, _, Argument),
        Argument == Variable,
        place_hint(Clauses, Seen, Predicate-Index, Hint)
    ).

passed(Clause, Variable, Predicate-Index) :-
    goal(Clause, Goal),
    arg(Index, Goal, Argument),
    Argument == Variable,
    compound_name_arity(Goal, Name, Arity),
    member(Predicate, [Name/Arity, Name//Arity]).

goal(Clause, Goal) :-
    get_dict(body, Clause, Body-_),
    sub_term(Goal, Body),
    compound(Goal).

library_hint(Predicate, Index, Hint) :-
    member(Known, [ append(list, list, list), member(any, list), memberchk(any, list), length(list, number),
                    reverse(list, list), select(any, list, list), permutation(list, list), msort(list, list),
                    sort(list, list), findall(any, any, list), sum_list(numbers, number), succ(number, number),
                    between(number, number, number) ]),
    functor(Known, Name, Arity),
    Predicate == Name/Arity,
    arg(Index, Known, Kind),
    memberchk(Kind-Hint, [ list-_{kind: list, item: null}, number-_{kind: number},
                           numbers-_{kind: list, item: _{kind: number}} ]).

quoted(Atom, Text) :-
    format(string(Text), "~q", [Atom]).
