:- module(grader_advice, [advise/4]).

/** <module> Style advice, from tracing a few small queries

docs/reference/advice.md says what each kind means.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(solution_sequences)).
:- use_module('../explaining/claims', [plain_goal/2]).
:- use_module('../running/errors', [term_text/2]).
:- use_module('../running/input', [fed_goal/3]).
:- use_module('../declaring/oracle', [solutions/5]).
:- use_module('../loading/program').
:- use_module('../explaining/prove').
:- use_module('../explaining/rules').
:- use_module('../loading/state', [state/1]).
:- use_module(suspects).
:- use_module('../wire').

%!  advise(+Call, +Data, +Queries:list, +Deterministic:list) is det.
%
%   Call is Arguments-Goal. Data lists the operators that may be meant as
%   data, or is `all`. Reply with each piece of advice once, and with the place
%   of a query that shows it.

advise(Call, Data, Queries, Deterministic) :-
    copy_term(Call, _-Goal),
    fed_goal(Goal, _, Unfed),
    plain_goal(Unfed, Root),
    called_from(user:Root, Reached),
    exclude(only_facts, Reached, Predicates),
    findall(Kind, suspect(Predicates, Kind), Found),
    sort(Found, Kinds),
    nb_setval('$grader_advised', []),
    % Read inside a snapshot, the source would be read again for each query.
    forall(( Kinds \== [], member(Predicate, Predicates), students_rule(Predicate, _) ), true),
    forall(( memberchk(left_recursion, Kinds), member(Predicate, Predicates), left_recursive(Predicate, Site) ),
           say(left_recursion, Site, [], null)),
    forall(( subtract(Kinds, [left_recursion], [_|_]), nth0(Place, Queries, Query), call_of(Call, Query, Asked) ),
           watch(Asked, asked(Place, Kinds, Data))),
    forall(limit(1, ( nth0(Place, Deterministic, Query), call_of(Call, Query, Asked), left_open(Asked, Ref) )),
           ( rule(Ref, rule(_, _, _, Origin)), say(choice_point, Origin, [], Place) )).

only_facts(Predicate) :-
    predicate_property(Predicate, number_of_rules(0)).

call_of(Call, Query, Goal) :-
    copy_term(Call, Query-Goal).

say(Kind, Where, Names, Query) :-
    nb_getval('$grader_advised', Said),
    (   ( \+ compound(Where) ; memberchk(Kind-Where, Said) )
    ->  true
    ;   nb_setval('$grader_advised', [Kind-Where|Said]),
        place(Where, Place),
        written(Where, Written),
        reply(_{kind: Kind, place: Place, written: Written, names: Names, query: Query})
    ).

said(Kind, Where) :-
    nb_getval('$grader_advised', Said),
    memberchk(Kind-Where, Said).

% Seen is seen(Cuts, Sums, Writer), and outlasts backtracking.
watch(Goal, Asked) :-
    Asked = asked(Place, Kinds, _),
    Seen = seen([], [], none),
    answers(Goal, [watch(grader_advice:event(Asked, Seen))], Answers-Status),
    Seen = seen(Cuts, _, Writer),
    forall(( Status == end, member(Cut, Cuts) ), judge_cut(Goal, Answers, Cut, Place)),
    (   memberchk(state_left, Kinds),
        snapshot(changed(Goal, Label))
    ->  say(state_left, Writer, [Label], Place)
    ;   true
    ).

answers(Goal, Options, Answers) :-
    solutions(Plain, ( prove(Goal, Options, _), copy_term_nat(Goal, Plain) ), 12, 20_000, Answers).

event(asked(Place, _, _), _, before(Step), Frame) :-
    (   Step = not(_, Goal, Site)
    ;   Step = goal(_:Goal, Site),
        Goal = (_ \= _)
    ),
    \+ ground(Goal),
    \+ said(unbound_negation, Site),
    shared_unbound(Site, Frame, [Name|Names]),
    say(unbound_negation, Site, [Name|Names], Place).
event(_, Seen, commits(cut(Site)), _) :-
    arg(1, Seen, Cuts),
    \+ memberchk(Site, Cuts),
    nb_setarg(1, Seen, [Site|Cuts]).
event(_, Seen, before(goal(_:Goal, Site)), _) :-
    writes_state(Goal),
    nb_setarg(3, Seen, Site).
event(asked(Place, Kinds, Data), Seen, before(goal(Goal, Site)), _) :-
    memberchk(unevaluated_arithmetic, Kinds),
    unevaluated(Goal, Site, Data, Seen, Made),
    say(unevaluated_arithmetic, Made, [], Place).

		 /*******************************
		 *           NEGATION           *
		 *******************************/

% A variable that is nowhere else in the clause is meant to stand for anything.
shared_unbound(Site, frame(_, Values, _, _), Names) :-
    rule_at(Site, rule(Head, Steps, Variables, _)),
    once(( inner_step(Steps, Step), step_site(Step, Site), ( Step = not(_, Goal, _) ; Step = goal(_:Goal, _) ) )),
    Goal \= (\+ \+ _),
    \+ ( inner_step(Steps, not([Inner], _, _)), Inner = not(_, _, Site) ),
    findall(Text,
            ( member(Name=Variable, Variables),
              memberchk(Name=Value, Values),
              var(Value),
              sub_var(Variable, Goal),
              \+ type_tested(Goal, Variable),
              once(( sub_var(Variable, Head) ; used_beside(Steps, Site, Variable) )),
              atom_string(Name, Text)
            ),
            Names).

% Goal first uses Variable in a type test, which is meant to meet an unbound variable.
type_tested(Goal, Variable) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Parts),
    include(sub_var(Variable), Parts, Using),
    (   memberchk(Name, [',', ->, *->, \+, not])
    ->  Using = [First|_],
        type_tested(First, Variable)
    ;   Name == (;)
    ->  forall(member(Branch, Using), type_tested(Branch, Variable))
    ;   Parts = [_],
        memberchk(Name, [ var, nonvar, ground, atom, atomic, number, integer, float, rational, string, compound,
                          callable, is_list, attvar, fd_var, cyclic_term, acyclic_term ])
    ).

used_beside(Steps, Site, Variable) :-
    member(Step, Steps),
    (   Step = goal(Goal, Other)
    ->  Other \== Site,
        sub_var(Variable, Goal)
    ;   Step \= not(_, _, _),
        arg(_, Step, Inner),
        is_list(Inner),
        used_beside(Inner, Site, Variable)
    ).

		 /*******************************
		 *             CUTS             *
		 *******************************/

judge_cut(Goal, Answers, Site, Place) :-
    Site = site(Id, _, _, _),
    (   \+ said(unsteadfast_cut, Site),
        answers(Goal, [uncut(Id)], More-_),
        member(Other, More),
        \+ ( member(Known, Answers), subsumes_term(Known, Other) )
    ->  say(red_cut, Site, [], Place),
        % Steadfast code refuses what it would not have given.
        (   ground(Other),
            snapshot(within(20_000, user:Other, true)),
            unifies_before(Site)
        ->  say(unsteadfast_cut, Site, [], Place)
        ;   true
        )
    ;   true
    ).

% The cut chooses between clauses, and its own has bound something by then.
unifies_before(Site) :-
    rule_at(Site, rule(Head, Steps, _, origin(Ref, _, _, _))),
    nth_clause(Predicate, Number, Ref),
    Next is Number + 1,
    nth_clause(Predicate, Next, _),
    append(Guard, [cut(Site)|_], Steps),
    (   memberchk(goal(_:(_ = _), _), Guard)
    ;   memberchk(goal(_:(_ is _), _), Guard)
    ;   functor(Head, Name, Arity),
        functor(Open, Name, Arity),
        Head \=@= Open
    ),
    !.

		 /*******************************
		 *          ARITHMETIC          *
		 *******************************/

% Made is where an expression was written that is evaluated only later, or that no type has room for.
unevaluated(Module:Goal, Site, Data, Seen, Made) :-
    compound(Goal),
    arg(2, Seen, Sums),
    (   compound_name_arity(Goal, Name, 2),
        memberchk(Name, [is, <, >, =<, >=, =:=, =\=])
    ->  rule_at(Site, rule(_, Steps, _, _)),
        once(inner_step(Steps, goal(_:Written, Site))),
        term_variables(Written, Operands),
        Written = Goal,
        member(Operand, Operands),
        compound(Operand),
        memberchk(Operand-Made, Sums)
    ;   ( Goal = (_ = _) ; interpreted(Module:Goal) ),
        arg(N, Goal, Sum),
        arithmetic(Sum),
        once(( sub_term(Number, Sum), number(Number) )),
        rule_at(Site, rule(_, Steps, _, _)),
        once(inner_step(Steps, goal(_:Written, Site))),
        compound(Written),
        arg(N, Written, Source),
        arithmetic(Source),
        \+ ( Goal = (Left = Right), nonvar(Left), nonvar(Right), \+ ( number(Left) ; number(Right) ) ),
        nb_setarg(2, Seen, [Sum-Site|Sums]),
        functor(Source, Operator, _),
        Data \== all,
        \+ memberchk(Operator, Data),
        % `-` and `/` also make pairs, but seldom of a variable and a number.
        once(( \+ memberchk(Operator, [-, /]) ; Source =.. [_, From, Step], var(From), number(Step) )),
        Made = Site
    ).

		 /*******************************
		 *     WHAT A QUERY LEAVES      *
		 *******************************/

changed(Goal, Text) :-
    state(Before),
    within(20_000, forall(limit(12, user:Goal), true), true),
    state(After),
    (   member(Label-Content, After),
        \+ ( member(Label-Old, Before), Old =@= Content )
    ;   member(Label-_, Before),
        \+ memberchk(Label-_, After)
    ),
    term_text(Label, Text).

% Ref is the student's clause that the latest choice point would go back to.
left_open(Goal, Ref) :-
    Open = open(none),
    copy_term(Goal, Again),
    snapshot(within(20_000, first_answer(Goal, Open), true)),
    Open = open(Ref),
    Ref \== none,
    snapshot(within(20_000, call_nth(user:Again, 2), false)).

first_answer(Goal, Open) :-
    prolog_current_choice(Before),
    user:Goal,
    prolog_current_choice(After),
    (   choice_above(Before, After, Choice),
        prolog_choice_attribute(Choice, type, Type),
        memberchk(Type, [clause, jump, foreign]),
        prolog_choice_attribute(Choice, frame, Frame),
        students_frame(Frame, Ref)
    ->  nb_setarg(1, Open, Ref)
    ;   true
    ).

choice_above(Base, Latest, Choice) :-
    Latest \== Base,
    (   Choice = Latest
    ;   prolog_choice_attribute(Latest, parent, Parent),
        choice_above(Base, Parent, Choice)
    ).

students_frame(Frame, Ref) :-
    (   prolog_frame_attribute(Frame, clause, Ref),
        student_clause(Ref, _, _)
    ->  true
    ;   prolog_frame_attribute(Frame, parent, Parent),
        students_frame(Parent, Ref)
    ).
