:- module(grader_repairs, [repairs/2]).

/** <module> Edits that may repair a student's clause

They are the slips of mutations.pl, most of which undo one another, and the
further edits below and in additions.pl. A likelihood orders them: see
grader/model/edits.py.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(solution_sequences)).
:- use_module(additions).
:- use_module(mutations).
:- use_module(outline, [file_clauses/4]).
:- use_module(source).
:- use_module('../wire').

%!  repairs(+File, +From) is det.
%
%   Reply with the edits of the clause that begins at this character. The fields of each are its kind, its
%   likelihood, `true` if it adds a clause, and then the start, the end and the new text of each change.

repairs(File, From) :-
    file_clauses(File, _, Text, Clauses),
    once(( member(Clause, Clauses), get_dict(from, Clause, From) )),
    forall(limit(1500, repair(Clauses, Clause, Kind, Likelihood, Adds, Changes)),
           ( maplist(edit(Text), Changes, Edits),
             append([[Kind, Likelihood, Adds]|Edits], Fields),
             forall(member(Field, Fields), ( format(string(Written), "~w", [Field]), field('', Written) )),
             end_record
           )).

repair(Clauses, Clause, Kind, Likelihood, false, Changes) :-
    (   once(clause_place(Clauses, Clause, Place)),
        change(Clause, Place, Words, Pieces, Changes),
        slip_kind(Words, Pieces, Kind, Likelihood)
    ;   goal_repair(Clause, Kind, Likelihood, Changes)
    ;   clause_goal(Clause, Within, Goal, Position),
        subterm(Goal, Position, Term, At),
        (   unwrapped(Position, At)
        ->  Role = Within
        ;   Role = argument
        ),
        term_repair(Role, Term, At, Clause-Clauses, Kind, Likelihood, Changes)
    ;   added_goal(Clauses, Clause, Kind, Likelihood, Changes)
    ).
repair(_, Clause, "a clause dropped", 1, false, [From-To-""]) :-
    _{kind: fact, head: Head-_, from: From, to: To} :< Clause,
    predicate_property(user:Head, dynamic).     % It may be its predicate's only one.
repair(Clauses, Clause, Kind, Likelihood, true, Changes) :-
    added_clause(Clauses, Clause, Kind, Likelihood, Changes).

% A mutant's cut at the end of a clause would only hide the wrong answers of the goals before it: see additions.pl.
slip_kind("dropped", _, "a clause dropped", 1).
slip_kind("cut dropped", _, "a cut dropped", 0.7).
slip_kind("`~s` dropped", _, "a goal dropped", 0.5).
slip_kind("`~s` swapped with `~s`", _, "two goals swapped", 0.7).
slip_kind("`~s` changed to `~s` in `~s`", [Old, New, _], Kind, Likelihood) :-
    (   number(Old)
    ->  Kind-Likelihood = "a number changed"-0.8
    ;   changed(Old, New, Kind),
        Likelihood = 1
    ).

changed(Old, New, Kind) :-
    format(string(Kind), "`~w` changed to `~w`", [Old, New]).

		 /*******************************
		 *            GOALS             *
		 *******************************/

goal_repair(Clause, Kind, Likelihood, Changes) :-
    _{kind: Neck, body: Body-Position} :< Clause,
    conjunction(Neck, Body, Position, _, Goals),
    goals_repair(Goals, Kind, Likelihood, Changes).

goals_repair(Goals, "a goal moved", 0.4, [From-Next-"", End-End-pieces([", ", at(Position)])]) :-
    append(_, [_-Position, _-Following|Later], Goals),
    member(_-Target, Later),
    maplist(span, [Position, Following, Target], [From, Next, _], [_, _, End]).
goals_repair(Goals, "a goal moved", 0.4, [Start-Start-pieces([at(Position), ", "]), Previous-To-""]) :-
    append(Earlier, [_-Preceding, _-Position|_], Goals),
    member(_-Target, Earlier),
    maplist(span, [Target, Preceding, Position], [Start, _, _], [_, Previous, To]).
goals_repair(Goals, Kind, 0.3, [Position-Piece]) :-
    member(Goal-Position, Goals),
    compound(Goal),
    (   ( Goal = (\+ _) ; Goal = not(_) )
    ->  unwrapped(Position, term_position(_, _, _, _, [Inner])),
        Kind-Piece = "a negation dropped"-at(Inner)
    ;   Kind-Piece = "a negation added"-pieces([" \\+ ", at(Position)])
    ).

		 /*******************************
		 *            TERMS             *
		 *******************************/

% Role is `head`, `argument`, or for a goal the kind of body that it is in.
term_repair(_, Term, At, Clause-_, "a variable changed", Likelihood, [At-Name]) :-
    var(Term),
    member(Name=Other, Clause.variables),
    Other \== Term,
    (   ( is_singleton(Clause, Term) ; is_singleton(Clause, Other) )
    ->  Likelihood = 0.9
    ;   Likelihood = 0.35
    ).
term_repair(_, Term, At, Clause-_, "a variable changed to a value", Likelihood, [At-Value]) :-
    var(Term),
    (   occurs_once(Clause, Term)
    ->  Likelihood = 0.5,
        member(Value, ["[]", "0", "1"])
    ;   Likelihood-Value = 0.1-"[]"
    ).
term_repair(argument, Term, At, Clause-Clauses, "a variable changed to a value", 0.15, [At-Written]) :-
    var(Term),
    sibling_name(Clauses, Clause, Name/0),
    format(string(Written), "~q", [Name]).
term_repair(argument, Term, At, Clause-_, "a term changed to `_`", 0.15, [At-"_"]) :-
    \+ ( var(Term), occurs_once(Clause, Term) ).
term_repair(argument, Term, At, Clause-_, "a value changed to a variable", Likelihood, [At-Name]) :-
    atomic(Term),
    member(Name=Variable, Clause.variables),
    (   ( is_singleton(Clause, Variable) ; downcase_atom(Name, Lower), Lower == Term )
    ->  Likelihood = 0.9
    ;   Likelihood = 0.2
    ).
term_repair(argument, Term, At, _, "a number changed", 0.4, [At-Spaced]) :-
    integer(Term),
    Negated is -Term,
    sort([0, 1, Negated], Others),
    member(Other, Others),
    abs(Other - Term) > 1,
    format(string(Spaced), " ~d", [Other]).
term_repair(argument, Term, At, _, "list brackets added", 0.3, [At-pieces(["[", at(At), "]"])]) :-
    once(( var(Term) ; is_list(Term), Term \== [] )).
term_repair(Role, _, list_position(From, To, Elements, Tail), _, Kind, 0.5, [Change]) :-
    Role \== rule,
    last(Elements, Last),
    list_repair(From-To, Elements, Last, Tail, Kind, Change).
term_repair(_, Term, At, _, "two arguments swapped", 0.5, [Left-at(Right), Right-at(Left)]) :-
    ( At = term_position(_, _, _, _, Positions) ; At = list_position(_, _, Positions, _) ),
    \+ ( compound_name_arity(Term, Name, 2), commutes(Name) ),
    append(_, [Left|Later], Positions),
    member(Right, Later).
term_repair(Role, Term, term_position(Start, _, From, To, _), _, Kind, 0.6, [From-To-Written]) :-
    Role \== head,
    compound_name_arity(Term, Name, Arity),
    family(Arity, Family),
    select(Name, Family, Others),
    member(Other, Others),
    changed(Name, Other, Kind),
    (   Start =:= From
    ->  Written = Other
    ;   format(string(Written), " ~w ", [Other])
    ).
term_repair(argument, Term, term_position(From, To, _, _, [Left, Right]), _, "an operation dropped", 0.3, [From-To-at(Kept)]) :-
    compound_name_arity(Term, Name, 2),
    memberchk(Name, [+, -, *, /, //]),
    member(Kept, [Left, Right]).
term_repair(argument, Term, term_position(From, To, _, _, [Inner]), _, "a functor dropped", 0.3, [From-To-at(Inner)]) :-
    compound(Term).
term_repair(Role, Term, At, Clause-Clauses, "a name changed", Likelihood, [Place-Written]) :-
    Role \== head,
    named_at(Term, At, Name/Arity, Place),
    other_name(Role, Name/Arity, Clause, Clauses, Other, Likelihood),
    format(string(Written), "~q", [Other]).

list_repair(Whole, [Only], _, none, "list brackets dropped", Whole-at(Only)).
list_repair(Whole, _, _, _, "a list emptied", Whole-"[]").
list_repair(Whole, _, _, Tail, "a list's head dropped", Whole-at(Tail)) :-
    Tail \== none.
list_repair(_, _, Last, Tail, "`|` changed to `,`", End-Start-", ") :-
    Tail \== none,
    span(Last, _, End),
    span(Tail, Start, _).
list_repair(_, Elements, Last, none, "`,` changed to `|`", End-Start-"|") :-
    append(_, [Before, Last], Elements),
    span(Before, _, End),
    span(Last, Start, _).
list_repair(_, _, Last, none, "a list's tail added", End-End-"|_") :-
    span(Last, _, End).
list_repair(_, _, Last, Tail, "a list's tail dropped", End-To-"") :-
    Tail \== none,
    span(Last, _, End),
    span(Tail, _, To).

occurs_once(Clause, Variable) :-
    occurrences_of_var(Variable, Clause.head-Clause.body, 1).

% Prolog warns of it.
is_singleton(Clause, Variable) :-
    occurs_once(Clause, Variable),
    member(Name=Named, Clause.variables),
    Named == Variable,
    \+ sub_atom(Name, 0, _, _, '_').

commutes(Name) :-
    memberchk(Name, [=, \=, ==, \==, =:=, =\=, +, *, #=, #\=, dif, min, max]).

family(1, [assert, asserta]).
family(1, [assertz, asserta]).
family(1, [retract, retractall]).
family(1, [var, nonvar]).
family(1, [atom, atomic, number, integer]).
family(2, [<, =<, >, >=, =:=, =\=]).
family(2, [@<, @=<, @>, @>=]).
family(2, [#<, #=<, #>, #>=, #=, #\=]).
family(2, [=, is, ==, =:=]).
family(2, [\=, \==, =\=, =]).
family(2, [+, -, *, /, //, mod]).
family(2, [min, max]).
family(2, [member, memberchk]).
family(2, [sort, msort]).
family(3, [nth0, nth1]).
family(3, [findall, bagof, setof]).
family(3, [include, exclude]).

named_at(Term, At, Term/0, At) :-
    atom(Term),
    is_word(Term).
named_at(Term, term_position(From, _, From, To, _), Name/Arity, From-To) :-
    compound_name_arity(Term, Name, Arity),
    is_word(Name).

is_word(Name) :-
    sub_atom(Name, 0, 1, _, First),
    char_type(First, lower).

% A goal may be meant for another of the file's predicates, and a value for another of its predicate's values.
other_name(Role, Name/Arity, _, Clauses, Other, Likelihood) :-
    Role \== argument,
    defined_predicates(Clauses, Predicates),
    (   Role == grammar
    ->  Own-Wanted = (Name//Arity)-(Other//Arity)
    ;   Own-Wanted = Name/Arity-Other/Arity
    ),
    (   memberchk(Own, Predicates)
    ->  Likelihood = 0.2
    ;   current_predicate(user:Name/Arity)
    ->  Likelihood = 0.1
    ;   Likelihood = 0.9
    ),
    limit(20, ( member(Wanted, Predicates), Other \== Name )).
other_name(argument, Name/Arity, Clause, Clauses, Other, 0.3) :-
    sibling_name(Clauses, Clause, Other/Arity),
    Other \== Name.

% The first few names in the arguments of the predicate's clauses.
sibling_name(Clauses, Clause, Name/Arity) :-
    limit(8, distinct(Name, ( sibling(Clauses, Clause, Sibling),
                              clause_goal(Sibling, _, Goal, Position),
                              subterm(Goal, Position, Term, At),
                              Term \== Goal,
                              named_at(Term, At, Name/Arity, _)
                            ))).
