:- module(grader_attempt,
          [ begin_attempts/1,   % +Forbid
            attempt/4,          % :Goal, +Budget, -Outcome, -Inferences
            observed/1,         % +Dict
            keep_frames/0,
            error_record/2,     % +Exception, -Dict
            ancestor/2,         % +Frame, -Ancestor
            frame_place/3,      % +Frame, -File, -Line
            students_predicate/2 % +Goal, -Indicator
          ]).

/** <module> One goal at a time, for the checks other than `relation`

Every record is JSON. Passing a limit gives the record `stopped`, and ends the
fork.
*/

:- use_module(library(solution_sequences)).
:- use_module(errors).
:- use_module('../loading/forbid').
:- use_module('../guard').
:- use_module(loop_signs).
:- use_module('../loading/program').
:- use_module('../wire').

:- meta_predicate attempt(0, +, -, -).

:- dynamic keeping_frames/0.

%!  begin_attempts(+Forbid:list) is det.

begin_attempts(Forbid) :-
    arm(stopped),
    asserta((user:prolog_exception_hook(_, _, _, _) :- grader_attempt:note_raise)),
    asserta((prolog:prolog_exception_hook(_, _, _, _, _) :- grader_attempt:note_raise)),
    watch(Forbid).

stopped(Status) :-
    (   Status = forbidden(Name/Arity, File, Line)
    ->  format(string(Predicate), "~w/~w", [Name, Arity]),
        observed(_{stopped: forbidden, predicate: Predicate, file: File, line: Line})
    ;   running_clause(Place),
        ending(Status, Ending),
        put_dict(Ending, Place, Record),
        observed(Record)
    ).

ending(cpu(Sign), _{stopped: cpu, sign: Sign}) :-
    !.
ending(budget, _{stopped: budget, sign: Sign}) :-
    loop_sign(Sign),
    !.
ending(Status, _{stopped: Status}).

%!  keep_frames is det.
%
%   From now on a last call leaves its clause's frame in place, so that an error can be given its line.

keep_frames :-
    assertz(keeping_frames).

% The inference limit throws it once more, from outside the program.
note_raise :-
    running_clause(Place),
    get_dict(line, Place, _),
    nb_setval('$grader_raised', Place),
    fail.

%!  error_record(+Exception, -Record:dict) is det.
%
%   The latest exception in words, with the student's clause that it came from.

error_record(Exception, Record) :-
    nb_getval('$grader_raised', Place),
    error_sentence(Exception, Sentence),
    put_dict(error, Place, Sentence, Record).

% The file and line of the innermost clause of the student's, if one is near.
running_clause(Place) :-
    prolog_current_frame(Here),
    (   limit(40, ancestor(Here, Frame)),
        frame_place(Frame, File, Line)
    ->  Place = _{file: File, line: Line}
    ;   Place = _{}
    ).

ancestor(Frame, Frame).
ancestor(Frame, Ancestor) :-
    prolog_frame_attribute(Frame, parent, Parent),
    ancestor(Parent, Ancestor).

frame_place(Frame, File, Line) :-
    prolog_frame_attribute(Frame, clause, Ref),
    student_clause(Ref, File, Line).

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
    nb_setval('$grader_raised', _{}),
    (   keeping_frames
    ->  set_prolog_flag(last_call_optimisation, false)      % Each time, since autoloading resets it.
    ;   true
    ),
    begin_run(Budget),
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
