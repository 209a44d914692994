:- module(grader_guard,
          [ install_guards/0,
            guard_catch/1,      % +Module
            arm/1,              % :OnStop
            disarm/0,
            make_room/0,
            limit_from_now/1,   % +Inferences
            stop/1,             % +Status
            free_of_charge/1,   % :Goal
            free_of_charge/2,   % :Goal, +Extra
            charged/1,          % -Inferences
            limit_status/2      % +Exception, -Status
          ]).

/** <module> Limits that a program cannot catch

Once a process is armed, passing a limit or halting ends it on the spot. Until
then they are ordinary exceptions, which suits directives and explanations.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).
:- use_module(wire).

:- meta_predicate
    arm(1),
    free_of_charge(0),
    free_of_charge(0, +).

:- dynamic armed/2.             % OnStop, Hooks

install_guards :-
    nb_setval('$grader_deadline', 0),
    nb_setval('$grader_refund', 0),
    nb_setval('$grader_slept', 0),
    reset_min_free(local),
    wrap_predicate(system:halt(_), grader, _, grader_guard:stop(halt)),
    wrap_predicate(system:abort, grader, _, grader_guard:stop(halt)),
    wrap_predicate(system:sleep(Seconds), grader, _, grader_guard:slept(Seconds)),
    wrap_predicate(system:seen, grader, Seen, grader_input:keep_user_input(Seen)),
    wrap_predicate('$autoload':'$autoload'(_), grader, Autoload, grader_guard:autoloading(Autoload)),
    guard_catch(user).

% An interrupted autoload would leave a library half loaded for whatever runs in this process next.
autoloading(Goal) :-
    catch(free_of_charge(Goal), inference_limit_exceeded, ( armed(_, _) -> stop(budget) ; exit )).

%!  arm(:OnStop) is det.
%
%   From now on, stop/1 calls OnStop with its status and ends this process.

arm(OnStop) :-
    asserta((user:prolog_exception_hook(Error, _, _, _) :- grader_guard:raised(Error)), Old),
    % The hook's name from SWI-Prolog 9.1 on.
    asserta((prolog:prolog_exception_hook(Error, _, _, _, _) :- grader_guard:raised(Error)), New),
    assertz(armed(OnStop, [Old, New])).

disarm :-
    forall(retract(armed(_, Hooks)), maplist(erase, Hooks)).

%!  make_room is det.
%
%   Size the stacks for a runaway recursion, most of whose time would go into moving them as they grow.

make_room :-
    Cells = [local-15_000_000, global-5_000_000, trail-1_000_000],
    forall(member(Stack-Free, Cells), set_prolog_stack(Stack, min_free(Free))),
    garbage_collect,
    forall(member(Stack-_, Cells), reset_min_free(Stack)).

% Near the stack limit, SWI-Prolog 9.3.4 to 10.1.8 grows the local stack by
% little more than min_free, and moves all of it each time. Large steps avoid that stall.
reset_min_free(Stack) :-
    current_prolog_flag(version, Version),
    (   Stack == local,
        between(90304, 100108, Version)
    ->  set_prolog_stack(local, min_free(2_000_000))
    ;   set_prolog_stack(Stack, min_free(256))
    ).

%!  limit_from_now(+Inferences) is det.
%
%   An inference limit that is exceeded earlier than ours was set by the program itself.

limit_from_now(Inferences) :-
    statistics(inferences, Now),
    Deadline is Now + Inferences,
    nb_setval('$grader_deadline', Deadline).

raised(Error) :-
    Error == inference_limit_exceeded,
    statistics(inferences, Now),
    nb_getval('$grader_deadline', Deadline),
    Now >= Deadline,
    stop(budget).

%!  stop(+Status) is det.
%
%   End the process if it is armed, and raise grader_stop(Status) if not.

stop(Status) :-
    (   armed(OnStop, _)
    ->  call_cleanup(once(call(OnStop, Status)), exit)
    ;   throw(grader_stop(Status))
    ).

%!  limit_status(+Exception, -Status) is semidet.

limit_status(Exception, _) :-
    var(Exception),
    !,
    fail.
limit_status(error(Formal, _), stack) :-
    nonvar(Formal),
    Formal = resource_error(_).
limit_status(grader_stop(Status), Status).
limit_status('$aborted', halt).
limit_status(unwind(_), halt).

%!  guard_catch(+Module) is det.
%
%   The exception hook is not called when the stack is full, so Module gets
%   a catch/3 that notices. Until the process is armed, it also lets our limits through.

guard_catch(Module) :-
    redefine_system_predicate(Module:catch(_, _, _)),
    meta_predicate(Module:catch(0, ?, 0)),
    assertz((Module:catch(Goal, Ball, Recovery) :- grader_guard:guarded(Goal, Ball, Recovery))),
    compile_predicates([Module:catch/3]).

guarded(Goal, Ball, Recovery) :-
    catch(Goal, Ball, recover(Ball, Recovery)).

recover(Ball, Recovery) :-
    (   subsumes_term(error(resource_error(_), _), Ball)
    ->  stop(stack)
    ;   \+ armed(_, _),
        ( Ball == inference_limit_exceeded ; subsumes_term(grader_stop(_), Ball) )
    ->  throw(Ball)
    ;   call(Recovery)
    ).

% Sleeping takes no real time, so a pause between moves is free and an endless one is seen at once.
slept(Seconds) :-
    nb_getval('$grader_slept', Before),
    Total is Before + max(0, Seconds),
    nb_setval('$grader_slept', Total),
    (   Total >= 300
    ->  stop(asleep)
    ;   true
    ).

%!  free_of_charge(:Goal) is semidet.
%!  free_of_charge(:Goal, +Extra) is semidet.
%
%   Run Goal once, leaving its inferences out of charged/1, and the Extra ones that it took to get here.

free_of_charge(Goal) :-
    free_of_charge(Goal, 1).

free_of_charge(Goal, Extra) :-
    statistics(inferences, Before),
    nb_getval('$grader_refund', Refund0),
    (   call(Goal)
    ->  Outcome = true
    ;   Outcome = false
    ),
    statistics(inferences, After),
    Refund is Refund0 + After - Before + 4 + Extra,
    nb_setval('$grader_refund', Refund),
    Outcome == true.

%!  charged(-Inferences) is det.
%
%   A clock that leaves out autoloading and our own work.

charged(Inferences) :-
    statistics(inferences, Now),
    nb_getval('$grader_refund', Refund),
    Inferences is Now - Refund.
