:- module(grader_loop_signs,
          [ begin_run/1,        % +Budget
            loop_sign/1,        % -Sign
            start_backstop/1,   % +Seconds
            off_the_clock/1     % :Goal
          ]).

/** <module> Tell a loop from a slow search, by what is on the stacks

A query can only go on for ever by recursing without bound, or by a built-in
that has endless answers. A finite search that is merely slow shows neither.
A sign is no proof: checks/prolog/_shared/budgets.py decides what it is worth.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../guard').

:- meta_predicate off_the_clock(0).

%!  begin_run(+Budget) is det.
%
%   Depth, inferences and CPU time are measured from here.

begin_run(Budget) :-
    prolog_current_choice(Choice),
    current_level(Level),
    statistics(inferences, Inferences),
    statistics(cputime, Time),
    Due is Time + Budget / 15_000_000,      % What the whole budget takes at an ordinary rate.
    nb_setval('$grader_run', run(Choice, Level, Inferences, Due)),
    nb_setval('$grader_choices', seen(0, 0, false)),
    charged(Charged),
    nb_setval('$grader_charged', Charged),
    start_heartbeat(Budget).

% A last call reuses its frame, but still raises the level.
current_level(Level) :-
    prolog_current_frame(Frame),
    prolog_frame_attribute(Frame, level, Level).

%!  loop_sign(-Sign) is semidet.
%
%   Sign is `descends` if most of the work went into recursing ever deeper,
%   `deep` if the recursion is deep but does much on each level, and
%   `generates` if a built-in is waiting to give endless further answers.

loop_sign(Sign) :-
    run_so_far(Depth, Generates, Used),
    sign(Depth, Generates, Used, Sign).

sign(Depth, Generates, Used, Sign) :-
    (   Depth >= 1000,
        Depth * 100 >= Used
    ->  Sign = descends
    ;   Depth >= 1000
    ->  Sign = deep
    ;   Generates == true
    ->  Sign = generates
    ).

run_so_far(Depth, Generates, Used) :-
    nb_getval('$grader_run', run(_, Base, Before, _)),
    nb_getval('$grader_choices', seen(_, ChoiceLevel, Generates)),
    statistics(inferences, Now),
    Used is Now - Before,
    current_level(Level),
    Depth is max(Level, ChoiceLevel) - Base.

		 /*******************************
		 *        CHOICE POINTS         *
		 *******************************/

% A generator shows only in the choice points. Exception hooks and signal
% handlers cannot reach those, so the heartbeat (see costs.pl) notes them as
% the run goes on. It counts inferences, so every run notes the same.
start_heartbeat(Budget) :-
    (   Budget >= 100_000,
        nb_current('$grader_watching', true),
        \+ ( nb_current('$grader_sampler', Sampler), Sampler \== grader_loop_signs:beat )
    ->  nb_setval('$grader_sampler', grader_loop_signs:beat),
        set_prolog_flag(heartbeat, 4016)        % 16 times a prime, so that no loop keeps in step with it.
    ;   true
    ).

beat :-
    free_of_charge(note_choices, 5).

% The interval grows, so that a long run pays next to nothing.
note_choices :-
    nb_getval('$grader_run', run(Oldest, _, Before, _)),
    nb_getval('$grader_choices', seen(Due, _, _)),
    statistics(inferences, Now),
    (   Now >= Due
    ->  prolog_current_choice(Newest),
        findall(Frame, limit(100, choice_frame(Newest, Oldest, Frame)), Frames),
        foldl(deeper, Frames, 0, Level),
        (   member(Frame, Frames),
            endless_generator(Frame)
        ->  Generates = true
        ;   Generates = false
        ),
        Next is Now + (Now - Before) // 4,
        nb_setval('$grader_choices', seen(Next, Level, Generates))
    ;   true
    ).

deeper(Frame, Level0, Level) :-
    prolog_frame_attribute(Frame, level, Own),
    Level is max(Level0, Own).

choice_frame(Choice, Oldest, Frame) :-
    Choice > Oldest,
    (   prolog_choice_attribute(Choice, frame, Frame)
    ;   prolog_choice_attribute(Choice, parent, Parent),
        choice_frame(Parent, Oldest, Frame)
    ).

endless_generator(Frame) :-
    prolog_frame_attribute(Frame, predicate_indicator, Qualified),
    strip_module(Qualified, _, Indicator),
    (   Indicator == between/3
    ->  prolog_frame_attribute(Frame, argument(2), High),
        \+ ( integer(High), High < 1_000_000_000 )
    ;   memberchk(Indicator, [repeat/0, '$length3'/3])
    ).

		 /*******************************
		 *   LOOPS THAT COUNT SLOWLY    *
		 *******************************/

%!  start_backstop(+Seconds) is det.
%
%   A loop over growing numbers, atoms or output takes minutes to use up its
%   inferences. From now on, a run with a sign of a loop is stopped once it has
%   taken Seconds of CPU time more than its budget and its inferences explain.
%   Only for a fork.

start_backstop(Seconds) :-
    thread_self(Runner),
    nb_setval('$grader_watching', true),
    catch(thread_create(poll(Runner, Seconds, 0.03, 0, 0), _, [detached(true), c_stack(500_000)]), error(_, _), true).

% A rate of inferences far below that of any machine, however busy.
slowest_rate(500_000).

% The runner is disturbed only while it is below that rate. Polls thin out while it sleeps, or it would not seem to.
poll(Runner, Seconds, Pause, Time0, Inferences0) :-
    thread_self(Me),
    \+ thread_get_message(Me, _, [timeout(Pause)]),
    thread_statistics(Runner, cputime, Time),
    thread_statistics(Runner, inferences, Inferences),
    slowest_rate(Rate),
    (   Time > Seconds,
        (Time - Time0) * Rate > Inferences - Inferences0 + 1000
    ->  thread_signal(Runner, free_of_charge(check_time(Seconds), 4))
    ;   true
    ),
    (   Time > Time0
    ->  Next = 0.03
    ;   Next is 2 * Pause
    ),
    poll(Runner, Seconds, Next, Time, Inferences).

check_time(Seconds) :-
    (   nb_current('$grader_run', run(_, _, _, Due)),
        statistics(cputime, Now),
        Over is Now - Due - Seconds,
        Over > 0,
        run_so_far(Depth, Generates, Used),
        slowest_rate(Rate),
        (   sign(Depth, Generates, Used, Sign)
        ->  Over * Rate > Used
        ;   % What doubles on each level is too large after a few dozen.
            Depth >= 20,
            charged(Charged),
            nb_getval('$grader_charged', Before),
            Over * Rate > Used + 100 * (Charged - Before),
            Sign = doubles
        )
    ->  stop(cpu(Sign))
    ;   true
    ).

%!  off_the_clock(:Goal) is semidet.
%
%   Run Goal once. The backstop neither interrupts it nor counts its time.

off_the_clock(Goal) :-
    sig_atomic(timed_aside(Goal)).

timed_aside(Goal) :-
    statistics(cputime, Before),
    once(Goal),
    statistics(cputime, After),
    nb_getval('$grader_run', Run),
    arg(4, Run, Due0),
    Due is Due0 + After - Before,
    nb_setarg(4, Run, Due).
