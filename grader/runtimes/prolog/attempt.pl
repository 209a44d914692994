:- module(grader_attempt,
          [ begin_attempts/1,   % +Forbid
            attempt/4,          % :Goal, +Budget, -Outcome, -Inferences
            observed/1,         % +Dict
            students_predicate/2 % +Goal, -Indicator
          ]).

/** <module> One goal at a time, for the checks other than `relation`

Every record is JSON. Passing a limit gives the record `stopped`, and ends the
fork.
*/

:- use_module(forbid).
:- use_module(guard).
:- use_module(program).
:- use_module(wire).

:- meta_predicate attempt(0, +, -, -).

%!  begin_attempts(+Forbid:list) is det.

begin_attempts(Forbid) :-
    arm(stopped),
    watch(Forbid).

stopped(Status) :-
    (   Status = forbidden(Name/Arity, File, Line)
    ->  format(string(Predicate), "~w/~w", [Name, Arity]),
        observed(_{stopped: forbidden, predicate: Predicate, file: File, line: Line})
    ;   observed(_{stopped: Status})
    ).

%!  observed(+Dict) is det.
%
%   Reply at once, since the next goal may be the end of this process.

observed(Dict) :-
    reply(Dict),
    flush_output(grader_out).

%!  attempt(:Goal, +Budget, -Outcome, -Inferences) is det.
%
%   Run Goal to its first answer. Outcome is `true`, `false` or raised(Ball).

attempt(Goal, Budget, Outcome, Inferences) :-
    Limit is Budget + 200_000,          % Room for autoloading, which is not charged.
    limit_from_now(Limit),
    charged(Before),
    (   catch(( call_with_inference_limit(Goal, Limit, _), Outcome = true ), Ball, Outcome = raised(Ball))
    ->  true
    ;   Outcome = false
    ),
    charged(After),
    Inferences is max(1, After - Before - 10),      % Ten are ours.
    (   Outcome = raised(Ball),
        limit_status(Ball, Status)
    ->  stop(Status)
    ;   Inferences > Budget
    ->  stop(budget)
    ;   true
    ).

%!  students_predicate(+Goal, -Indicator:list) is semidet.
%
%   Goal's predicate is one that students write. Indicator is [Name, Arity].

students_predicate(Goal, [Text, Arity]) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    own(user:Head),
    once(( nth_clause(user:Head, _, Ref), student_clause(Ref, _, _) )),
    atom_string(Name, Text).
