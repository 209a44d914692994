:- module(grader_additions,
          [ added_goal/5,       % +Clauses, +Clause, -Kind, -Likelihood, -Changes
            added_clause/5,     % +Clauses, +Clause, -Kind, -Likelihood, -Changes
            sibling/3           % +Clauses, +Clause, -Sibling
          ]).

/** <module> Repairs that add a guard, a cut or a base case. Changes are as in mutations.pl.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(solution_sequences)).
:- use_module(mutations).
:- use_module(source).

%!  added_goal(+Clauses, +Clause, -Kind, -Likelihood, -Changes) is nondet.

added_goal(Clauses, Clause, "a guard added", Likelihood, [Change]) :-
    \+ only_passes_on(Clauses, Clause),
    (   variables_in(Clause, Clause.head, Variables),
        guard(Clauses, Clause, Variables, Guard, Likelihood),
        first_in_body(Clause, Guard, Change)
    ;   variables_in(Clause, Clause.head-Clause.body, Variables),
        guard(Clauses, Clause, Variables, Guard, Early),
        Likelihood is Early / 2,
        after_goal(Clause, _, [], Guard, Change)
    ).
added_goal(Clauses, Clause, "a guard added", 0.6, [Change]) :-
    \+ only_renames(Clause),
    _{kind: rule, head: Head-HeadPosition, body: Body-_} :< Clause,
    calls_own(Clauses, Body),
    unwrapped(HeadPosition, term_position(_, _, _, _, [One, Other])),
    \+ ( arg(_, Head, Argument), \+ subsumes_term(Argument, [_|_]), \+ subsumes_term([_|_], Argument) ),
    first_in_body(Clause, pieces(["same_length(", at(One), ", ", at(Other), ")"]), Change).
added_goal(Clauses, Clause, "a cut added", 0, [Change]) :-
    \+ ( sub_term(Cut, Clause.body), Cut == ! ),
    once(clause_place(Clauses, Clause, place(_, Later))),
    (   Later > 0,
        first_in_body(Clause, "!", Change)
    ;   after_goal(Clause, Before, _, "!", Change),
        % After a call of the student's own, it would hide the further answers of a faulty clause elsewhere.
        \+ ( member(Goal-_, Before), calls_own(Clauses, Goal) )
    ).

% A guard in a clause that only calls another predicate would make up for a fault there.
only_passes_on(Clauses, Clause) :-
    clause_place(Clauses, Clause, place(0, 0)),
    get_dict(body, Clause, Goal-_),
    is_own(Clauses, Goal).

calls_own(Clauses, Goal) :-
    sub_term(Part, Goal),
    is_own(Clauses, Part).

is_own(Clauses, Goal) :-
    callable(Goal),
    functor(Goal, Name, Arity, _),
    member(Clause, Clauses),
    get_dict(predicate, Clause, Predicate),
    memberchk(Predicate, [Name/Arity, Name//Arity]).

first_in_body(Clause, Goal, At-At-pieces(Pieces)) :-
    as_goal(Clause, Goal, Written),
    (   get_dict(body, Clause, _-Position)
    ->  span(Position, At, _),
        Pieces = [Written, ", "]
    ;   get_dict(head, Clause, _-Position),
        span(Position, _, At),
        Pieces = [" :- ", Written]
    ).

% Before ends with the goal that the new one follows.
after_goal(Clause, Before, After, Goal, At-At-pieces([", ", Written])) :-
    _{kind: Kind, body: Body-BodyPosition} :< Clause,
    once(conjunction(Kind, Body, BodyPosition, Kind, Goals)),
    append(Before, After, Goals),
    last(Before, _-Position),
    span(Position, _, At),
    as_goal(Clause, Goal, Written).

as_goal(Clause, Goal, Written) :-
    (   get_dict(kind, Clause, grammar),
        Goal \== "!"
    ->  format(string(Written), "{~s}", [Goal])
    ;   Written = Goal
    ).

variables_in(Clause, Term, Variables) :-
    findall(Name, limit(7, ( member(Name=Variable, Clause.variables), contains_var(Variable, Term) )), Variables).

guard(Clauses, Clause, Variables, Guard, Likelihood) :-
    (   member(One, Variables),
        Arguments = [One]
    ;   select(One, Variables, Others),
        member(Other, Others),
        Arguments = [One, Other]
    ),
    guard_form(Arguments, Form, Needs, Likelihood),
    maplist(may_be(Clauses, Clause), Needs, Arguments),
    format(string(Guard), Form, Arguments).

guard_form([_], Form, [number], 0.5) :-
    member(Form, ["~w > 0", "~w >= 0", "~w > 1", "~w < 0", "~w =< 0", "~w =\\= 0"]).
guard_form([_], "~w \\= []", [term], 0.4).
guard_form([_], "\\+ is_list(~w)", [term], 0.3).
guard_form([One, Other], "~w \\= ~w", [term, term], 0.5) :-
    One @< Other.
guard_form([_, _], Form, [number, number], 0.45) :-
    member(Form, ["~w < ~w", "~w =< ~w"]).
guard_form([_, _], "\\+ member(~w, ~w)", [element, term], 0.25).
guard_form([_, _], "~w \\= [~w|_]", [term, element], 0.2).

may_be(_, _, term, _).
may_be(_, Clause, element, Name) :-
    memberchk(Name=Variable, Clause.variables),
    \+ ( sub_term(List, Clause.head-Clause.body), nonvar(List), List = [_|Tail], Tail == Variable ).
may_be(Clauses, Clause, number, Name) :-
    may_be(Clauses, Clause, element, Name),
    once(( sibling(Clauses, Clause, Sibling),
           clause_goal(Sibling, _, Goal, _),
           sub_term(Part, Goal),
           is_numeric(Part)
         )).

%!  sibling(+Clauses, +Clause, -Sibling) is multi.
%
%   Sibling is a clause of the same predicate, or Clause itself.

sibling(Clauses, Clause, Sibling) :-
    get_dict(predicate, Clause, Predicate),
    member(Sibling, Clauses),
    get_dict(predicate, Sibling, Predicate).

is_numeric(Term) :-
    (   number(Term)
    ->  true
    ;   compound(Term),
        compound_name_arity(Term, Name, 2),
        memberchk(Name, [is, <, >, =<, >=, =:=, =\=, succ])
    ).

%!  added_clause(+Clauses, +Clause, -Kind, -Likelihood, -Changes) is nondet.
%
%   The new clause stands before Clause, which is the first of a predicate that calls itself or takes a list apart.

added_clause(Clauses, Clause, "a base case added", Likelihood, [From-From-pieces(Pieces)]) :-
    once(clause_place(Clauses, Clause, Place)),
    Place = place(0, _),
    once(( sibling(Clauses, Clause, Recursive), recursive_call(Recursive, _)
         ; takes_list_apart(Clause),
           Recursive = Clause
         )),
    _{from: From, head: Head-_, kind: Kind} :< Clause,
    (   findall(Other, ( sibling(Clauses, Clause, Sibling), get_dict(head, Sibling, Other-_) ), Heads),
        limit(150, base_head(Head, Heads, Base)),
        (   Kind == grammar
        ->  Pieces = [Base, " --> [].\n"]
        ;   Pieces = [Base, ".\n"]
        ),
        Likelihood = 0.3
    ;   recursive_call(Recursive, Position),
        span(Position, Start, End),
        _{from: Begins, to: Ends} :< Recursive,
        (   Kind == grammar
        ->  Nothing = " [] "
        ;   Nothing = " true "
        ),
        Pieces = [at(Begins-Start), Nothing, at(End-Ends), "\n"],
        Likelihood = 0.2
    ).

takes_list_apart(Clause) :-
    _{head: Head-_, body: _-_} :< Clause,
    compound(Head),
    arg(_, Head, Argument),
    subsumes_term([_|_], Argument).

recursive_call(Clause, Position) :-
    get_dict(head, Clause, Head-_),
    clause_goal(Clause, Within, Goal, Position),
    Within \== head,
    callable(Goal),
    functor(Head, Name, Arity, _),
    functor(Goal, Name, Arity, _).

% The simplest first. `X` stands in two places or in none.
base_head(Head, Heads, Text) :-
    functor(Head, Name, Arity, _),
    Arity =< 5,
    findall(Place, between(1, Arity, Place), Places),
    member(Shared, [0, 2]),
    maplist(base_argument(Heads), Places, Arguments),
    include(shares, Arguments, Sharing),
    length(Sharing, Shared),
    (   Arguments == []
    ->  format(string(Text), "~q", [Name])
    ;   \+ maplist(==('_'), Arguments),
        atomic_list_concat(Arguments, ', ', Listed),
        format(string(Text), "~q(~w)", [Name, Listed])
    ).

base_argument(Heads, Place, Argument) :-
    (   member(Head, Heads),
        arg(Place, Head, Pattern),
        nonvar(Pattern),
        Pattern = [_|_]
    ->  member(Argument, ['[]', '[X]', '[X|_]', '_', 'X'])
    ;   member(Argument, ['0', '[]', '1', '_', 'X', '[X]'])
    ).

shares(Argument) :-
    sub_atom(Argument, _, _, _, 'X').
