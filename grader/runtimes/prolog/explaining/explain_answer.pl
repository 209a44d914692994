:- module(grader_explain_answer,
          [ proof_of/3,         % +Query, +Place, +Values
            parting/4           % +Query, +Earlier, +Later, +Values
          ]).

/** <module> How a program came to an answer

Places count answers from 0. Values is text: what the query's variables stand for.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(claims).
:- use_module(grammar).
:- use_module('../running/printing').
:- use_module(prove).
:- use_module(rules).
:- use_module('../running/show', [source_text/3]).
:- use_module('../wire').

%!  proof_of(+Query, +Place, +Values:string) is det.
%
%   Reply with the proof of that answer, if a second run reproduces it.

proof_of(Query, Place, Values) :-
    begin_printing,
    (   derivation(Query, Place, Values, Proof)
    ->  printed(Text),
        tree(Proof, Text, Tree),
        reply(_{tree: Tree})
    ;   true
    ).

derivation(Query0, Place, Values, Proof) :-
    copy_term(Query0, Query),
    bound_query(Query, Values, Instance),
    goal_of(Query, Goal),
    Count is Place + 1,
    within(1_000_000, ( call_nth(prove(Goal, [asked], Proof), Count), Query = Instance ), true).

tree(Proof, Printed, Tree) :-
    node(Printed, Proof, Tree, 150, _).

% Room is how many more nodes are worth showing.
node(Printed, by(Goal, Asked, Site, Origin, Proofs, From-To), Node, Room0, Room) :-
    labelled(Goal, Site, Plain),
    place(Origin, Clause),
    (   Origin == given
    ->  Node = Plain.put(given, true),
        Room is Room0 - 1
    ;   exclude(unremarkable, Proofs, Shown),
        (   Room0 > 0
        ->  Less is Room0 - 1,
            foldl(node(Printed), Shown, Children, Less, Room),
            Whole = true
        ;   Children-Room-Whole = []-0-false
        ),
        claim(Goal, Claim),
        findall(Cut, limit(1, missed_cut(Asked, Origin, Cut)), Cuts),
        Length is To - From,
        (   Length < 5000,
            sub_string(Printed, From, Length, _, Own)
        ->  true
        ;   Own = null
        ),
        Node = Plain.put(_{clause: Clause, children: Children, whole: Whole, claim: Claim, missed: Cuts, printed: Own})
    ).
node(_, called(Goal, Asked, Site), Node, Room0, Room) :-
    labelled(Goal, Site, Plain),
    Room is Room0 - 1,
    (   \+ ground(Asked),
        test(Goal),
        within(20_000, user:Goal, false)
    ->  source_text(Asked, [], Then),
        Node = Plain.put(early, Then)
    ;   claim(Goal, Claim),
        Node = Plain.put(claim, Claim)
    ).

labelled(Goal, Site, _{text: Text, place: Place, written: Written}) :-
    proved_text(Goal, Text),
    place(Site, Place),
    written(Site, Written).

unremarkable(branch(_, _)).
unremarkable(called(terminals(Tokens, _, _), _, _)) :-
    Tokens == [].

% A test whose truth can change when its variables are bound.
test(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [(\==)/2, (\=@=)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, (\+)/1, not/1, is_set/1]).

% An earlier clause would have reached its cut, had one of the results not been given.
missed_cut(Asked, origin(Ref, _, _, _), _{clause: Clause, cut: CutPlace, given: Given, unbound: Text, claim: Claim}) :-
    clause_property(Ref, module(Module)),
    nth_clause(_, Number, Ref),
    freed(Asked, Value, Freed),
    students_rule(Module:Asked, rule(Head, Steps, _, Origin)),
    Origin = origin(Other, _, _, _),
    nth_clause(_, Earlier, Other),
    Earlier < Number,
    once(append(Guard, [cut(Site)|_], Steps)),
    within(20_000, ( Head = Asked, run_steps(Guard) ), false),
    \+ \+ within(20_000, ( Head = Freed, run_steps(Guard) ), true),
    within(20_000, Module:Freed, true),
    Freed \= Asked,
    place(Origin, Clause),
    place(Site, CutPlace),
    source_text(Value, [], Given),
    proved_text(Freed, Text),
    claim(Freed, Claim).

% Freed is Goal without one given result. Of a helper, only the last argument is taken for one.
freed(Goal, Value, Freed) :-
    Goal =.. [Name|Arguments0],
    length(Arguments0, Arity),
    between(1, Arity, Back),
    Place is Arity + 1 - Back,
    nth1(Place, Arguments0, Value, Others),
    nonvar(Value),
    nth1(Place, Arguments, Result, Others),
    Open =.. [Name|Arguments],
    (   declared_as(Open, _, Declared, Modes)
    ->  once(( nth1(N, Declared, Argument), Argument == Result, nth1(N, Modes, both) ))
    ;   Back =:= 1
    ),
    copy_term(Open, Freed).

%!  parting(+Query, +Earlier, +Later, +Values:string) is det.
%
%   Reply with where the proofs of two answers first differ. If Earlier is
%   `same`, it is the first answer that stands for Values too.

parting(Query, Earlier, Later, Values) :-
    (   derivation(Query, Later, Values, Second),
        (   Earlier == same
        ->  Last is Later - 1,
            between(0, Last, Place)
        ;   Place = Earlier
        ),
        derivation(Query, Place, Values, First),
        parts([First], [Second], Left, Right)
    ->  maplist(way, [Left, Right], Ways),
        tree(First, "", FirstTree),
        tree(Second, "", SecondTree),
        reply(_{ways: Ways, trees: [FirstTree, SecondTree]})
    ;   true
    ).

% Goals are compared last: a later choice also changes what the variables of an earlier goal stand for.
parts(Firsts, Seconds, Left, Right) :-
    (   pair(Firsts, Seconds, Left, Right),
        other_way(Left, Right)
    ;   pair(Firsts, Seconds, Left, Right),
        Left = called(Goal, Asked, _),
        Right = called(Other, _, _),
        \+ ground(Asked),
        \+ memberchk(Goal, [_ = _, _ is _, terminals(_, _, _)]),
        Goal \=@= Other
    ;   pair(Firsts, Seconds, Left, Right),
        Left = called(Goal, Asked, _),
        within(20_000, call_nth(user:Asked, 2), true),
        Right = called(Other, _, _),
        Goal =@= Other
    ).

pair([First|Firsts], [Second|Seconds], Left, Right) :-
    (   Left-Right = First-Second
    ;   First = by(_, _, _, origin(_, _, _, _), Below, _),
        Second = by(_, _, _, _, Others, _),
        pair(Below, Others, Left, Right)
    ;   pair(Firsts, Seconds, Left, Right)
    ).

other_way(branch(Side, _), branch(Other, _)) :-
    Side \== Other.
other_way(by(Goal, _, _, Origin, Below, _), by(Other, _, _, OtherOrigin, Beside, _)) :-
    (   Origin == given
    ->  given_facts(Below, Facts),
        given_facts(Beside, Others),
        Goal-Facts \=@= Other-Others
    ;   Origin \== OtherOrigin
    ).

way(branch(_, Site), _{by: branch, place: Place, written: Written, text: ""}) :-
    place(Site, Place),
    written(Site, Written).
way(by(Goal, _, Site, Origin, _, _), Way) :-
    (   Origin == given
    ->  way(called(Goal, _, Site), Way)
    ;   labelled(Goal, Origin, Labelled),
        Way = Labelled.put(by, clause)
    ).
way(called(Goal, _, Site), Way) :-
    labelled(Goal, Site, Labelled),
    Way = Labelled.put(by, answer).
