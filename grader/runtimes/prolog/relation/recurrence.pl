:- module(grader_recurrence, [recurs/2]).

/** <module> Detect a call that leads to a variant of itself

If a call leads to a variant of itself, its search tree is infinite. That
proves a loop only where nothing can prune the tree, and no constraint is
waiting. Elsewhere it is a sign of one.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explaining/claims', [plain_goal/2]).
:- use_module('../loading/program').
:- use_module('../explaining/prove').
:- use_module('../wire').

%!  recurs(+Call, +Query) is det.
%
%   Reply if Query is seen to repeat a call, and say whether
%   that is a proof. The program must be pure.

recurs(Query-Goal, Query) :-
    plain_goal(Goal, Root),
    called_from(user:Root, Predicates),
    b_setval('$grader_ancestors', []),
    (   within(30_000, forall(prove(Goal, [asked, watch(grader_recurrence:descend)], _), true), raised(Ball)),
        Ball == grader_stop(recurs)
    ->  (   member(Module:Head, Predicates),
            clause(Module:Head, Body),
            body_goal(Module:Body, Called),
            prunes(Called)
        ->  reply(_{proved: false})
        ;   reply(_{proved: true})
        )
    ;   true
    ).

prunes(opaque).
prunes(_:(!)).
prunes(Module:Goal) :-
    Goal \= (_, _),
    Goal \= (_ ; _),
    (   predicate_property(Module:Goal, transparent)
    ;   predicate_property(Module:Goal, implementation_module(Home)),
        memberchk(Home, [dif, clpfd, gnu_fd])
    ;   predicate_property(Module:Goal, ssu),
        own(Module:Goal)
    ).

descend(entered(_, _, Asked), frame(_, _, _, Depth)) :-
    b_getval('$grader_ancestors', Latest),
    exclude(not_above(Depth), Latest, Ancestors),
    (   member(_-Earlier, Ancestors),
        Earlier =@= Asked
    ->  throw(grader_stop(recurs))
    ;   b_setval('$grader_ancestors', [Depth-Asked|Ancestors])
    ).

not_above(Depth, Other-_) :-
    Other >= Depth.
