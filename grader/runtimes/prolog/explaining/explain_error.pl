:- module(grader_explain_error, [raising_goal/1]).

/** <module> The goal that raises an error
*/

:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(claims).
:- use_module(grammar, [call_text/2, non_terminal_goal/1]).
:- use_module(prove).
:- use_module(rules).
:- use_module('../wire').

%!  raising_goal(+Query) is det.
%
%   Reply with the student's goal under which the error of Query is raised.

raising_goal(Query) :-
    goal_of(Query, Goal),
    Blamed = blamed(none),
    (   within(1_000_000, forall(prove(Goal, [watch(grader_explain_error:blame(Blamed))], _), true), raised(_)),
        Blamed = blamed(Dict),
        Dict \== none
    ->  reply(Dict)
    ;   true
    ).

% If another step follows, the error was caught. On its way out, the innermost goal is told first.
blame(Blamed, before(_), _) :-
    nb_setarg(1, Blamed, none).
blame(Blamed, raised(goal(_:Goal, Own), Ball), Frame) :-
    arg(1, Blamed, none),
    Frame = frame(_, _, Sites, _),
    member(Site, [Own|Sites]),
    Site \== none,
    place(Site, Place),
    written(Site, Written),
    call_text(Goal, Called),
    (   Site == Own,
        subsumes_term(error(instantiation_error, _), Ball)
    ->  needed(Goal, Needed),
        unbound_names(Needed, Frame, Names)
    ;   Names = []
    ),
    findall(Later, later_use(Site, Names, Later), Uses),
    (   subsumes_term(error(existence_error(procedure, _), _), Ball),
        Ball = error(existence_error(_, Qualified), _),
        strip_module(Qualified, _, Name/Arity)
    ->  atom_string(Name, Text),
        Unknown = [Text, Arity]
    ;   Unknown = null
    ),
    (   rule_at(Site, rule(Head, _, _, _)),
        non_terminal_goal(Head)
    ->  Grammar = true
    ;   Grammar = false
    ),
    nb_setarg(1, Blamed, _{place: Place, written: Written, called: Called, names: Names, later: Uses, unknown: Unknown,
                           grammar: Grammar}).

needed(Goal, Needed) :-
    (   Goal = (_ is Expression)
    ->  Needed = Expression
    ;   Needed = Goal
    ).

% A later goal of the clause that holds the first of these variables, and so may be meant to bind it.
later_use(Site, [Text|_], _{place: Place, written: Written}) :-
    atom_string(Name, Text),
    once(( rule_at(Site, rule(_, Steps, Names, _)),
           memberchk(Name=Variable, Names),
           inner_step(Steps, goal(Goal, Later)),
           Later @> Site,
           sub_var(Variable, Goal)
         )),
    place(Later, Place),
    written(Later, Written).
