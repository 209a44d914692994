/** <module> Small slips that a student might make, as edits to a solution's text */
:- module(grader_mutations,
          [ mutation/3,         % +Text, +Clauses, -Mutation
            clause_place/3,     % +Clauses, ?Clause, -Place
            change/5,           % +Clause, +Place, -Words, -Pieces, -Changes
            edit/3,             % +Text, +Change, -Edit
            conjunction/5,      % +Kind, +Body, +Position, -Within, -Goals
            clause_goal/4,      % +Clause, -Within, -Goal, -Position
            subterm/4           % +Term, +Position, -Subterm, -At
          ]).

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(source).

%!  mutation(+Text, +Clauses, -Mutation:dict) is nondet.
%
%   Its `edits` are [From, To, Replacement] in characters, left to right.

mutation(Text, Clauses, _{subject: Subject, line: Line, name: Name, slip: Slip, edits: Edits}) :-
    clause_place(Clauses, Clause, place(Earlier, Later)),
    _{predicate: Predicate, line: Line} :< Clause,
    change(Clause, place(Earlier, Later), Words, Pieces, Changes),
    maplist(excerpt(Text), Pieces, Excerpts),
    format(string(What), Words, Excerpts),
    slip(Words, Excerpts, Slip),
    Number is Earlier + 1,
    format(string(Name), "~q clause ~d, ~s", [Predicate, Number, What]),
    arg(1, Predicate, Functor),
    atom_string(Functor, Subject),
    maplist(edit(Text), Changes, Edits).

%   A goal that moves across a cut changes what the clause means.

slip(Words, Excerpts, Slip) :-
    (   Words == "cut added"
    ->  Slip = added_cut
    ;   Words == "cut dropped"
    ->  Slip = dropped_cut
    ;   sub_string(Words, _, _, _, "swapped"), \+ memberchk("!", Excerpts)
    ->  Slip = swapped_goals
    ;   Slip = meaning
    ).

%!  clause_place(+Clauses, ?Clause, -Place) is nondet.
%
%   Place is place(Earlier, Later): how many clauses of its predicate stand before and after Clause.

clause_place(Clauses, Clause, place(Earlier, Later)) :-
    append(Before, [Clause|After], Clauses),
    get_dict(predicate, Clause, Predicate),
    clause_count(Predicate, Before, Earlier),
    clause_count(Predicate, After, Later).

clause_count(Predicate, Clauses, Count) :-
    aggregate_all(count, ( member(Clause, Clauses), get_dict(predicate, Clause, Predicate) ), Count).

edit(Text, Position-Piece, [From, To, Replacement]) :-
    span(Position, From, To),
    written(Text, Piece, Replacement).

excerpt(Text, Piece, Excerpt) :-
    written(Text, Piece, Written),
    normalize_space(string(Excerpt), Written).

%   A piece is at(Position) in the source, text of its own, or pieces(List).

written(Text, Piece, Written) :-
    (   Piece = at(Position)
    ->  span(Position, From, To),
        Length is To - From,
        sub_string(Text, From, Length, _, Written)
    ;   Piece = pieces(Pieces)
    ->  maplist(written(Text), Pieces, Parts),
        atomic_list_concat(Parts, Joined),
        atom_string(Joined, Written)
    ;   format(string(Written), "~w", [Piece])
    ).

%!  change(+Clause, +Place, -Words, -Pieces, -Changes) is nondet.
%
%   Words and Pieces describe it for format/2. Changes are Position-Piece.

change(Clause, place(Earlier, Later), "dropped", [], [From-To-""]) :-
    Earlier + Later > 0,
    _{from: From, to: To} :< Clause.
change(Clause, place(0, Later), "cut added", [], [To-To-" :- !"]) :-
    _{kind: fact, head: _-Position} :< Clause,
    Later > 0,
    span(Position, _, To).
change(Clause, _, "cut added", [], [To-To-", !"]) :-
    _{body: Body-Position} :< Clause,
    \+ ( sub_term(Goal, Body), Goal == ! ),
    span(Position, _, To).
change(Clause, _, Words, Pieces, Changes) :-
    _{kind: Kind, body: Body-Position} :< Clause,
    conjunction(Kind, Body, Position, Within, Goals),
    goal_change(Within, Goals, Words, Pieces, Changes).
change(Clause, _, "`~s` changed to `~s` in `~s`", [Old, New, at(Context)], [Place-Spaced]) :-
    clause_goal(Clause, _, Goal, Context),
    subterm(Goal, Context, Term, At),
    near_miss(Term, At, Place, Old, New),
    format(string(Spaced), " ~w", [New]).

%!  clause_goal(+Clause, -Within, -Goal, -Position) is multi.
%
%   The head, for which Within is `head`, and then each goal that holds no others.

clause_goal(Clause, head, Head, Position) :-
    get_dict(head, Clause, Head-Position).
clause_goal(Clause, Within, Goal, Position) :-
    _{kind: Kind, body: Body-BodyPosition} :< Clause,
    conjunction(Kind, Body, BodyPosition, Within, Goals),
    member(Goal-Position, Goals),
    \+ control(Goal).

goal_change(Kind, Goals, Words, Pieces, [Position-Nothing]) :-
    member(Goal-Position, Goals),
    \+ idle(Goal),
    \+ branching(Goal),
    nothing(Kind, Nothing),
    (   Goal == !
    ->  Words = "cut dropped", Pieces = []
    ;   Words = "`~s` dropped", Pieces = [at(Position)]
    ).
goal_change(_, Goals, "`~s` swapped with `~s`", [at(Left), at(Right)], [Left-at(Right), Right-at(Left)]) :-
    nextto(First-Left, Second-Right, Goals),
    order_may_matter(First, Second).

nothing(rule, " true").
nothing(grammar, " []").

idle(Goal) :- Goal == true.
idle(Goal) :- Goal == [].

%   Two tests, or two goals with no variable in common, mean the same in either order.

order_may_matter(First, Second) :-
    First \== Second,
    \+ ( test(First), test(Second) ),
    (   ( ground(First) ; ground(Second) )
    ->  true
    ;   term_variables(First, Ones),
        term_variables(Second, Others),
        term_variables(First-Second, All),
        \+ ( append(Ones, Others, Both), same_length(Both, All) )
    ).

test(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [<, >, =<, >=, =:=, =\=, ==, \==, \=, @<, @>, @=<, @>=]).

%!  conjunction(+Kind, +Body, +Position, -Within, -Goals) is multi.
%
%   Goals, as Goal-Position, are the body's own or those of a branch in it. Within is their Kind.

conjunction(Kind, Body, Position, Within, Goals) :-
    phrase(conjuncts(Body, Position), Own),
    (   Own = [Only-_], branching(Only)
    ->  inner(Kind, Own, Within, Goals)
    ;   (   Within = Kind, Goals = Own
        ;   inner(Kind, Own, Within, Goals)
        )
    ).

inner(Kind, Own, Within, Goals) :-
    member(Goal-Position, Own),
    control(Goal),
    unwrapped(Position, Bare),
    (   Bare = brace_term_position(_, _, BranchPosition)
    ->  Goal = {Branch},
        conjunction(rule, Branch, BranchPosition, Within, Goals)
    ;   argument(Goal, Bare, Branch, BranchPosition),
        conjunction(Kind, Branch, BranchPosition, Within, Goals)
    ).

conjuncts(Body, Position) -->
    (   { subsumes_term((_, _), Body), unwrapped(Position, term_position(_, _, _, _, [Left, Right])) }
    ->  { Body = (First, Rest) },
        conjuncts(First, Left),
        conjuncts(Rest, Right)
    ;   [Body-Position]
    ).

branching(Goal) :-
    member(Shape, [(_ ; _), (_ -> _), (_ *-> _), {_}]),
    subsumes_term(Shape, Goal),
    !.

control(Goal) :-
    (   branching(Goal)
    ->  true
    ;   subsumes_term(\+ _, Goal)
    ).

subterm(Term, Position, Subterm, At) :-
    unwrapped(Position, Bare),
    (   Subterm = Term, At = Bare
    ;   argument(Term, Bare, Argument, Inner),
        subterm(Argument, Inner, Subterm, At)
    ).

argument(Term, term_position(_, _, _, _, Positions), Argument, Position) :-
    nth1(Index, Positions, Position),
    arg(Index, Term, Argument).
argument(List, list_position(_, _, Positions, TailPosition), Part, Position) :-
    same_length(Positions, Elements),
    append(Elements, Tail, List),
    (   nth1(Index, Positions, Position),
        nth1(Index, Elements, Part)
    ;   TailPosition \== none,
        Part-Position = Tail-TailPosition
    ).

near_miss(Number, Position, Position, Number, Other) :-
    integer(Number),
    (   Other is Number + 1
    ;   Other is Number - 1
    ).
near_miss(Term, term_position(_, _, From, To, _), From-To, Name, Other) :-
    compound_name_arity(Term, Name, 2),
    (   neighbours(Name, Other)
    ;   neighbours(Other, Name)
    ).

neighbours(<, =<).
neighbours(>, >=).
neighbours(@<, @=<).
neighbours(@>, @>=).
neighbours(#<, #=<).
neighbours(#>, #>=).
