:- module(grader_prove,
          [ prove/3,            % +Goal, +Options, -Proof
            run_steps/1,        % +Steps
            take_as_right/1,    % +Indicators
            interpreted/1,      % +Goal
            within/3,           % +Budget, :Goal, -Ending
            unbound_names/3,    % +Term, +Frame, -Names
            given_facts/2       % +Proofs, -Texts
          ]).

/** <module> Run a program step by step

The course's and the student's clauses are interpreted, and all else is
called. A _proof_ is one of

  - by(Goal, Asked, Site, Origin, Proofs, Printed): a clause proved Goal
  - called(Goal, Asked, Site): Prolog or a library did, or Goal is a negation
  - branch(Side, Site): one side of a disjunction was taken

Asked is Goal as it was when called. Printed is a span of the output.

A _frame_ is frame(Options, Names, Sites, Depth): the variables of the clause
that runs, the calls that led to it, latest first, and how many they are.
*/

:- use_module(library(lists)).
:- use_module('../guard', [limit_status/2]).
:- use_module('../loading/program', [own/1]).
:- use_module(rules).
:- use_module('../running/input', [fed_goal/3]).
:- use_module('../running/show', [source_text/3]).

:- meta_predicate within(+, 0, -).

:- dynamic
    kind/4,                     % Name, Arity, Module, Kind
    right/1.                    % Indicator

%!  prove(+Goal, +Options:list, -Proof) is nondet.
%
%   Options are
%
%     - watch(Closure): called with an event and a frame. The events are
%       before(Step), after(Step), failed(Step), raised(Step, Ball),
%       entered(Origin, Goal, Asked) and commits(Step).
%     - `asked`: keep each goal as it was called, which costs a copy
%     - uncut(Id): the cut, condition or memberchk/2 at this site commits to nothing
%     - false(Id): a `false` stands before the step at this site
%     - without(Ref): this clause is left out

prove(Qualified, Options, Proof) :-
    strip_module(user:Qualified, Module, Whole),
    fed_goal(Whole, Feed, Goal),
    call(Feed),
    solve_opaquely([goal(Module:Goal, none)], frame(Options, [], [], 0), [Proof], []).

run_steps(Steps) :-
    solve_opaquely(Steps, frame([], [], [], 0), _, []).

%!  within(+Budget, :Goal, -Ending) is det.
%
%   Run Goal to its first answer. Ending is `true`, `false`, `limit` or raised(Ball).

within(Budget, Goal, Ending) :-
    (   catch(call_with_inference_limit(Goal, Budget, Result), Ball, Result = raised(Ball))
    ->  (   ( Result == inference_limit_exceeded ; Result = raised(Ball), limit_status(Ball, stack) )
        ->  Ending = limit
        ;   Result = raised(_)
        ->  Ending = Result
        ;   Ending = true
        )
    ;   Ending = false
    ).

solve_opaquely(Steps, Frame, Proofs0, Proofs) :-
    prolog_current_choice(Choice),
    solve(Steps, Frame, Choice, Proofs0, Proofs).

solve([], _, _, Proofs, Proofs).
solve([Step|Steps], Frame, Choice, Proofs0, Proofs) :-
    \+ edited(false, Step, Frame),
    notify(before(Step), Frame),
    step(Step, Frame, Choice, Proofs0, Proofs1),
    notify(after(Step), Frame),
    solve(Steps, Frame, Choice, Proofs1, Proofs).

edited(Edit, Step, frame(Options, _, _, _)) :-
    step_site(Step, site(Id, _, _, _)),
    Option =.. [Edit, Id],
    memberchk(Option, Options).

notify(Event, Frame) :-
    (   Frame = frame(Options, _, _, _),
        memberchk(watch(Watcher), Options),
        call(Watcher, Event, Frame)
    ->  true
    ;   true
    ).

step(cut(Site), Frame, Choice, Proofs, Proofs) :-
    (   edited(uncut, cut(Site), Frame)
    ->  true
    ;   notify(commits(cut(Site)), Frame),
        prolog_cut_to(Choice)
    ).
step(or(Left, Right, Site), Frame, Choice, [branch(Side, Site)|Proofs0], Proofs) :-
    ( Side-Steps = left-Left ; Side-Steps = right-Right ),
    solve(Steps, Frame, Choice, Proofs0, Proofs).
step(if(Kind, Condition, Then, Else, Site), Frame, Choice, Proofs0, Proofs) :-
    Step = if(Kind, Condition, Then, Else, Site),
    (   edited(uncut, Step, Frame)
    ->  step(or(Condition, Else, Site), Frame, Choice, [branch(Side, _)|Proofs0], Proofs1),
        ( Side == left -> Rest = Then ; Rest = [] )
    ;   Kind == (*->)
    ->  ( solve_opaquely(Condition, Frame, Proofs0, Proofs1) *-> Rest = Then ; Rest-Proofs1 = Else-Proofs0 )
    ;   solve_opaquely(Condition, Frame, Proofs0, Proofs1)
    ->  notify(commits(Step), Frame),
        Rest = Then
    ;   Rest-Proofs1 = Else-Proofs0
    ),
    solve(Rest, Frame, Choice, Proofs1, Proofs).
step(not(Steps, Goal, Site), Frame, _, [called(Goal, Asked, Site)|Proofs], Proofs) :-
    asked(Goal, Frame, Asked),
    (   \+ solve_opaquely(Steps, Frame, _, [])
    ->  true
    ;   notify(failed(not(Steps, Goal, Site)), Frame),
        fail
    ).
step(goal(Module:Goal, Site), Frame, _, Proofs0, Proofs) :-
    (   kind_of(Module:Goal, Kind),
        goal(Kind, Module:Goal, Site, Frame, Proofs0, Proofs)
    *-> true
    ;   notify(failed(goal(Module:Goal, Site)), Frame),
        fail
    ).

asked(Goal, frame(Options, _, _, _), Asked) :-
    (   memberchk(asked, Options)
    ->  copy_term_nat(Goal, Asked)
    ;   true
    ).

goal(clauses, Module:Goal, Site, Frame, [by(Goal, Asked, Site, Origin, Below, From-To)|Proofs], Proofs) :-
    asked(Goal, Frame, Asked),
    Frame = frame(Options, _, Sites, Depth0),
    Depth is Depth0 + 1,
    functor(Goal, Name, Arity),
    functor(Any, Name, Arity),
    printed_so_far(From),
    prolog_current_choice(Choice),
    (   predicate_property(Module:Goal, number_of_rules(0))
    ->  clause(Module:Goal, true, Ref)
    ;   clause(Module:Any, _, Ref)          % The compiled head may hold unifications from the body.
    ),
    \+ memberchk(without(Ref), Options),
    rule(Ref, rule(Goal, Steps, Names, Origin)),
    Inner = frame(Options, Names, [Site|Sites], Depth),
    notify(entered(Origin, Goal, Asked), Inner),
    solve(Steps, Inner, Choice, Below, []),
    printed_so_far(To).
goal(call, Module:Goal, Site, Frame, Proofs0, Proofs) :-
    Goal =.. [call, Closure|More],
    (   extended(Module:Closure, More, Whole)
    ->  steps(Module, Whole, Site, Steps),
        solve_opaquely(Steps, Frame, Proofs0, Proofs)
    ;   goal(native, Module:Goal, Site, Frame, Proofs0, Proofs)
    ).
goal(phrase, Module:Phrase, Site, Frame, Proofs0, Proofs) :-
    Phrase =.. [phrase, Body, List|More],
    ( More = [Rest] -> true ; Rest = [] ),
    (   extended(Module:Body, [List, Rest], Whole),
        own(Whole)
    ->  step(goal(Whole, Site), Frame, _, Proofs0, Proofs)
    ;   goal(native, Module:Phrase, Site, Frame, Proofs0, Proofs)
    ).
goal(catch, Module:catch(Goal, Pattern, Recovery), Site, Frame, Proofs0, Proofs) :-
    catch(goal(call, Module:call(Goal), Site, Frame, Proofs0, Proofs), Ball,
          (   \+ ours(Ball),
              Ball = Pattern
          ->  goal(call, Module:call(Recovery), Site, Frame, Proofs0, Proofs)
          ;   throw(Ball)
          )).
goal(handing(Place), Module:Goal, Site, Frame, Proofs0, Proofs) :-
    Goal =.. [Name|Arguments0],
    nth1(Place, Arguments0, Closure, Others),
    nth1(Place, Arguments, grader_prove:through(Module:Closure, Site, Frame), Others),
    Watched =.. [Name|Arguments],
    natively(Module:Watched, Module:Goal, Site, Frame, Proofs0, Proofs).
goal(first_member, Module:memberchk(Item, List), Site, Frame, Proofs0, Proofs) :-
    Goal = Module:memberchk(Item, List),
    (   edited(uncut, goal(Goal, Site), Frame)
    ->  natively(member(Item, List), Goal, Site, Frame, Proofs0, Proofs)
    ;   natively(Goal, Goal, Site, Frame, Proofs0, Proofs),
        notify(commits(goal(Goal, Site)), Frame)
    ).
goal(native, Goal, Site, Frame, Proofs0, Proofs) :-
    natively(Goal, Goal, Site, Frame, Proofs0, Proofs).

natively(Call, Module:Goal, Site, Frame, [called(Goal, Asked, Site)|Proofs], Proofs) :-
    asked(Goal, Frame, Asked),
    catch(Call, Ball, ( notify(raised(goal(Module:Goal, Site), Ball), Frame), throw(Ball) )).

ours(Ball) :-
    (   Ball == inference_limit_exceeded
    ;   limit_status(Ball, _)
    ).

printed_so_far(Count) :-
    current_output(Out),
    (   stream_property(Out, position(Position))
    ->  stream_position_data(char_count, Position, Count)
    ;   Count = 0
    ).

extended(Qualified, More, Module:Whole) :-
    strip_module(Qualified, Module, Closure),
    callable(Closure),
    Closure \= _:_,
    Closure =.. Parts,
    append(Parts, More, All),
    Whole =.. All.

% A closure that a library predicate calls, so that the student's clauses under it are seen.
through(Closure, Site, Frame) :-
    goal(call, user:call(Closure), Site, Frame, _, []).
through(Closure, Site, Frame, A) :-
    goal(call, user:call(Closure, A), Site, Frame, _, []).
through(Closure, Site, Frame, A, B) :-
    goal(call, user:call(Closure, A, B), Site, Frame, _, []).
through(Closure, Site, Frame, A, B, C) :-
    goal(call, user:call(Closure, A, B, C), Site, Frame, _, []).

%!  take_as_right(+Indicators:list) is det.
%
%   These predicates have full marks. They are called as a library's are, so no explanation looks inside them.

take_as_right(Indicators) :-
    forall(member(Indicator, Indicators), assertz(right(Indicator))).

%!  interpreted(+Goal) is semidet.

interpreted(Goal) :-
    kind_of(Goal, clauses).

kind_of(Module:Goal, Kind) :-
    (   callable(Goal),
        Goal \= _:_
    ->  functor(Goal, Name, Arity),
        (   kind(Name, Arity, Module, Known)
        ->  true
        ;   functor(Head, Name, Arity),
            once(classified(Module:Head, Name/Arity, Known)),
            assertz(kind(Name, Arity, Module, Known))
        ),
        Kind = Known
    ;   Kind = native
    ).

classified(Head, Indicator, Kind) :-
    own(Head),
    (   (   right(Indicator)
        ;   member(Property, [tabled, ssu, foreign, transparent]),
            predicate_property(Head, Property)
        )
    ->  Kind = native
    ;   Kind = clauses
    ).
classified(_, call/Arity, call) :-
    Arity > 0.
classified(_, phrase/Arity, phrase) :-
    memberchk(Arity, [2, 3]).
classified(_, catch/3, catch).
classified(_, memberchk/2, first_member).
classified(_, Indicator, handing(1)) :-
    memberchk(Indicator, [maplist/2, maplist/3, maplist/4, foldl/4, include/3, exclude/3, partition/4, ignore/1]).
classified(_, Indicator, handing(2)) :-
    memberchk(Indicator, [findall/3, forall/2]).
classified(_, _, native).

%!  unbound_names(+Term, +Frame, -Names:list(string)) is det.
%
%   The clause's variables that are in Term, and have no value.

unbound_names(Term, frame(_, Bindings, _, _), Names) :-
    term_variables(Term, Variables),
    findall(Text,
            ( member(Variable, Variables),
              once(( member(Name=Value, Bindings), Value == Variable )),
              atom_string(Name, Text)
            ),
            Names).

%!  given_facts(+Proofs:list, -Texts:list(string)) is det.
%
%   The course's facts that the proofs rest on.

given_facts(Proofs, Texts) :-
    findall(Text, ( given_fact(Proofs, Fact), source_text(Fact, [], Text) ), Found),
    list_to_set(Found, Texts).

given_fact(Proofs, Fact) :-
    member(by(Goal, _, _, Origin, Below, _), Proofs),
    (   Origin-Below == given-[]
    ->  Fact = Goal
    ;   given_fact(Below, Fact)
    ).
