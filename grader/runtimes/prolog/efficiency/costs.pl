:- module(grader_costs,
          [ counted_run/3,      % +Names-Goal, +Budget, +Forbid
            other_answer/2,     % +Names-Goal, +Budget
            metered_run/3,      % +Names-Goal, +Budget, +Most
            heaviest/3,         % +Names-Goal, +Budget, +Period
            stack_run/2,        % +Names-Goal, +Budget
            busiest/3,          % +Names-Goal, +Budget, +Period
            deepest/3           % +Names-Goal, +Budget, +Bytes
          ]).

/** <module> What a goal's first answer costs, and where

Names is a list of Name=Variable. The stack is sampled by the heartbeat, which
counts inferences and not time, so that every run gives the same figure.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../running/attempt').
:- use_module(built_in_work).
:- use_module('../loading/program').
:- use_module('../running/texts').
:- use_module('../wire').

%!  counted_run(+Query, +Budget, +Forbid) is det.

counted_run(Names-Goal, Budget, Forbid) :-
    begin_attempts(Forbid),
    attempt(user:Goal, Budget, Outcome, Inferences),
    (   Outcome = raised(Error)
    ->  error_record(Error, Record),
        observed(Record)
    ;   Outcome == true
    ->  maplist(arg(2), Names, Values),
        value_texts([Values], [Answer]),
        bindings_text(Names, Shown),
        observed(_{inferences: Inferences, answer: Answer, shown: Shown})
    ;   observed(_{inferences: Inferences, answer: null, shown: "false"})
    ).

%!  metered_run(+Query, +Budget, +Most) is det.
%
%   Reply with the items that built-in predicates go through, or with the first count above Most.
%   Budget is what the query takes when it is not metered.

metered_run(_-Goal, Budget, Most) :-
    (   may_hide_work(Goal)
    ->  begin_attempts([]),
        metered_attempt(Goal, Budget, Most, report_items),
        report_items
    ;   observed(_{items: 0})
    ).

report_items :-
    items_counted(Items),
    observed(_{items: Items}),
    exit.

% The meter's own inferences count against the limit, hence the room.
metered_attempt(Goal, Budget, Period, OnPeriod) :-
    Room is 40 * Budget + 4 * Period,
    install_meter(Period, grader_costs:OnPeriod),
    attempt(metered(user:Goal), Room, _, _).

%!  heaviest(+Query, +Budget, +Period) is det.
%
%   Reply as busiest/3 does, every Period items that built-in predicates go through.

heaviest(_-Goal, Budget, Period) :-
    begin_attempts([]),
    keep_frames,
    Room is Budget + 10 * Period,
    metered_attempt(Goal, Room, Period, note_built_in).

note_built_in :-
    prolog_current_frame(Here),
    (   ancestor(Here, Frame),
        prolog_frame_attribute(Frame, parent, Parent),
        frame_place(Parent, File, Line)
    ->  frame_predicate(Frame, Wrapped/Arity),
        ( atom_concat('$wrap$', Name, Wrapped) -> true ; Name = Wrapped ),
        format(string(Callee), "~q/~d", [Name, Arity]),
        observed(_{file: File, line: Line, callee: Callee})
    ;   true
    ).

%!  other_answer(+Query, +Budget) is det.
%
%   Reply if there is a second answer, unlike the first.

other_answer(Names-Goal, Budget) :-
    begin_attempts([]),
    copy_term(Names-Goal, First-Once),
    attempt(( once(user:Once), user:Goal, Names \=@= First ), Budget, Outcome, _),
    (   Outcome == true
    ->  observed(_{several: true})
    ;   true
    ).

:- multifile prolog:heartbeat/0.

% The heartbeat hook runs about every 16 inferences, also inside this hook. A sampler
% therefore takes fewer than that, or first puts `true` in its own place.
prolog:heartbeat :-
    nb_getval('$grader_sampler', Sampler),
    call(Sampler).

sampler(Sampler) :-
    nb_setval('$grader_sampler', Sampler).

% The limit counts the samples too, hence the room.
sampled(Goal, Budget, Sampler) :-
    sampler(Sampler),
    Room is 2 * Budget,
    attempt(beating(Goal), Room, _, _),
    set_prolog_flag(heartbeat, 0).

beating(Goal) :-
    statistics(localused, Base),
    nb_setval('$grader_base', Base),
    nb_setval('$grader_peak', Base),
    set_prolog_flag(heartbeat, 32),
    user:Goal,
    note_peak,
    set_prolog_flag(heartbeat, 0).

%!  stack_run(+Query, +Budget) is det.
%
%   Reply with the most bytes of frames and choice points that it holds.

stack_run(_-Goal, Budget) :-
    begin_attempts([]),
    sampled(Goal, Budget, note_peak),
    nb_getval('$grader_base', Base),
    nb_getval('$grader_peak', Peak),
    Bytes is Peak - Base,
    observed(_{stack: Bytes}).

note_peak :-
    statistics(localused, Used),
    nb_getval('$grader_peak', Peak),
    (   Used > Peak
    ->  nb_setval('$grader_peak', Used)
    ;   true
    ).

%!  busiest(+Query, +Budget, +Period) is det.
%
%   Reply with the student's clause that is running, every Period inferences,
%   and with the library predicate that it is waiting for.

busiest(_-Goal, Budget, Period) :-
    begin_attempts([]),
    keep_frames,
    sampled(Goal, Budget, note_clause(Period, 0)).

note_clause(Period, Due) :-
    statistics(inferences, Now),
    (   Now >= Due
    ->  sampler(true),
        note_clause,
        statistics(inferences, After),
        Next is After + Period,
        sampler(note_clause(Period, Next))
    ;   true
    ).

note_clause :-
    prolog_current_frame(Here),
    once(( ancestor(Here, Beat), frame_predicate(Beat, heartbeat/0) )),
    (   ancestor(Beat, Frame),
        prolog_frame_attribute(Frame, parent, Parent),
        frame_place(Parent, File, Line)
    ->  (   Frame \== Beat,
            frame_predicate(Frame, Name/Arity),
            functor(Head, Name, Arity),
            \+ own(user:Head),
            predicate_property(user:Head, implementation_module(Home)),
            module_property(Home, class(library))
        ->  format(string(Callee), "~q/~d", [Name, Arity])
        ;   Callee = null
        ),
        observed(_{file: File, line: Line, callee: Callee})
    ;   true
    ).

%!  deepest(+Query, +Budget, +Bytes) is det.
%
%   Once the stack holds Bytes, reply with the clause that has most frames
%   there, and with how many of them keep a choice point.

deepest(_-Goal, Budget, Bytes) :-
    begin_attempts([]),
    sampled(Goal, Budget, note_frames(Bytes)).

note_frames(Enough) :-
    statistics(localused, Used),
    nb_getval('$grader_base', Base),
    (   Used - Base >= Enough
    ->  sampler(true),
        prolog_current_frame(Here),
        findall(File-Line, ( limit(2000, ancestor(Here, Frame)), frame_place(Frame, File, Line) ), Waiting),
        prolog_current_choice(Latest),
        findall(File-Line, ( limit(2000, older_choice(Latest, Choice)),
                             prolog_choice_attribute(Choice, frame, Frame),
                             frame_place(Frame, File, Line)
                           ),
                Open),
        forall(commonest(Waiting, Frames, File-Line),
               observed(_{file: File, line: Line, count: Frames, choices: false})),
        forall(commonest(Open, Choices, File-Line),
               observed(_{file: File, line: Line, count: Choices, choices: true})),
        exit
    ;   true
    ).

commonest(Items, Count, Item) :-
    msort(Items, Sorted),
    clumped(Sorted, Counts),
    aggregate_all(max(N, Each), member(Each-N, Counts), max(Count, Item)).

older_choice(Choice, Choice).
older_choice(Choice, Older) :-
    prolog_choice_attribute(Choice, parent, Parent),
    older_choice(Parent, Older).

frame_predicate(Frame, Indicator) :-
    prolog_frame_attribute(Frame, predicate_indicator, Qualified),
    strip_module(Qualified, _, Indicator).
