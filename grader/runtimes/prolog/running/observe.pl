:- module(grader_observe,
          [ quick/4,            % +Setting, +Most, +Budget, +Queries
            careful/4           % +Setting, +Most, +Room, +Queries
          ]).

/** <module> Run queries, and report what happens without judging it

Each query gives one record. Its fields are answers (see answer.pl), or begin
with a tag: `>` text printed before the next answer, `#` a tally, `.` how the
query ended, `:` a detail of that. The first query that passes a limit ends
the fork.

A setting is setting(Arguments-Goal, Types, Named, Options). A query is a list
of arguments.
*/

:- use_module(library(lists)).
:- use_module(answer).
:- use_module(errors).
:- use_module('../loading/forbid').
:- use_module('../guard').
:- use_module(loop_signs).
:- use_module(printing).
:- use_module('../loading/state').
:- use_module('../declaring/types').
:- use_module('../wire').

prepare(setting(_, _, Named, Options), OnStop) :-
    use_types(Named),
    arm(OnStop),
    forall(member(watch(Forbid), Options), watch(Forbid)),
    forall(member(backstop(Seconds), Options), start_backstop(Seconds)).

begin_query(Options, Printing) :-
    (   memberchk(tabled, Options)
    ->  abolish_all_tables
    ;   true
    ),
    (   memberchk(printing, Options)
    ->  Printing = true,
        begin_printing
    ;   Printing = false
    ).

%!  quick(+Setting, +Most, +Budget, +Queries) is det.
%
%   The cheap way: at most Most answers, on a Budget that our own work counts
%   against. Whatever goes wrong here has to be confirmed by careful/4.

quick(Setting, Most, Budget, Queries) :-
    prepare(Setting, ended),
    Setting = setting(Arguments-Goal, Types, _, Options),
    begin_run(Budget),
    (   forall(member(Option, Options), Option = backstop(_))
    ->  forall(member(Arguments, Queries), quick_query(Goal, Arguments, Types, false, Most, Budget))
    ;   undoing(Options, Undo),
        forall(member(Arguments, Queries),
               ( begin_query(Options, Printing),
                 call(Undo, quick_query(Goal, Arguments, Types, Printing, Most, Budget))
               ))
    ),
    disarm.

undoing(Options, Undo) :-
    (   memberchk(undo, Options)
    ->  loaded_state(State),
        Undo = undone(State)
    ;   Undo = call
    ).

quick_query(Goal, Arguments, Types, Printing, Most, Budget) :-
    term_variables(Arguments, Values),
    catch(call_with_inference_limit(quick_answers(Goal, Values, Arguments-Types, Printing, left(Most), Status),
                                    Budget, _),
          Error,
          Status = error(Error)),
    !,
    (   Status == end
    ->  write(grader_out, '\x1f\.end\x1e\')
    ;   finish(Status)
    ).

quick_answers(Goal, Values, Typed, Printing, Left, Status) :-
    (   user:Goal,
        (   Printing == true
        ->  report_printed
        ;   true
        ),
        report_answer(Values, Typed),
        arg(1, Left, N0),
        N is N0 - 1,
        nb_setarg(1, Left, N),
        N =:= 0
    ->  Status = more
    ;   Status = end
    ).

%!  careful(+Setting, +Most, +Room, +Queries:list(pair)) is det.
%
%   Each of Queries is Budget-Arguments, and only the program's own work is
%   charged. It stops after Most answers. The first Room answers are reported,
%   and then as many again that are new.

careful(Setting, Most, Room, Queries) :-
    prepare(Setting, tallied),
    Setting = setting(Arguments-Goal, Types, _, Options),
    (   memberchk(roomy, Options)
    ->  make_room
    ;   true
    ),
    undoing(Options, Undo),
    forall(member(Budget-Arguments, Queries),
           call(Undo, careful_query(Goal, Arguments-Types, Options, Budget, Most, Room))).

careful_query(Goal, Arguments-Types, Options, Budget, Most, Room) :-
    begin_query(Options, Printing),
    term_variables(Arguments, Values),
    (   memberchk(brief, Options)
    ->  Limit = Budget
    ;   Limit is Budget + 200_000
    ),
    catch(careful_answers(Goal, answer(Values, Arguments-Types, Printing), Budget-Limit, Most, Room, Status),
          Error,
          Status = error(Error)),
    report_tally,
    finish(Status),
    flush_output(grader_out).

% The limit starts afresh for each answer and leaves room for autoloading; the tally is what counts.
careful_answers(Goal, Answer, Budget-Limit, Most, Room, Status) :-
    trie_new(Seen),
    statistics(cputime, Time),
    nb_setval('$grader_tally', tally(0, 0, 0, 0, 0, 0, Time)),
    nb_getval('$grader_tally', Tally),
    begin_run(Budget),
    resume(Tally, Limit),
    (   call_with_inference_limit(user:Goal, Limit, _),
        charge(Tally, Budget, Used),
        count_answer(Tally, Used, Count),
        offer(Answer, Count, Room, Seen, Tally),
        resume(Tally, Limit),
        Count >= Most
    ->  Status = more
    ;   charge(Tally, Budget, _),
        Status = end
    ).

% tally(Used, Answers, UsedAtFirst, UsedAtLast, Reported, Resumed, CpuTime)
resume(Tally, Limit) :-
    limit_from_now(Limit),
    charged(Now),
    nb_setarg(6, Tally, Now).

charge(Tally, Budget, Used) :-
    charged(Now),
    Tally = tally(Used0, _, _, _, _, Resumed, _),
    Used is Used0 + max(1, Now - Resumed - 10),     % Ten are ours, in resuming and counting.
    nb_setarg(1, Tally, Used),
    (   Used > Budget
    ->  stop(budget)
    ;   true
    ).

count_answer(Tally, Used, Count) :-
    arg(2, Tally, Count0),
    Count is Count0 + 1,
    nb_setarg(2, Tally, Count),
    nb_setarg(4, Tally, Used),
    (   Count =:= 1
    ->  nb_setarg(3, Tally, Used)
    ;   true
    ).

offer(answer(Values, Typed, Printing), Count, Room, Seen, Tally) :-
    (   Printing == true
    ->  report_printed
    ;   true
    ),
    arg(5, Tally, Reported),
    (   Reported >= 2 * Room
    ->  true
    ;   Count > Room,
        ground(Values),
        acyclic_term(Values),
        trie_lookup(Seen, Values, _)
    ->  true
    ;   limit_from_now(1_000_000_000),
        off_the_clock(report_new(Values, Typed, Count, Room, Seen, Tally))
    ).

report_new(Values, Typed, Count, Room, Seen, Tally) :-
    sized_answer(Values, Typed, Answer),
    (   ( trie_insert(Seen, Answer, seen) ; Count =< Room )
    ->  term_field(Answer),
        flush_output(grader_out),
        arg(5, Tally, Reported0),
        Reported is Reported0 + 1,
        nb_setarg(5, Tally, Reported)
    ;   true
    ).

report_tally :-
    nb_getval('$grader_tally', tally(Used, Answers, First, Last, _, _, Began)),
    statistics(cputime, Now),
    Milliseconds is round(1000 * (Now - Began)),
    format(grader_out, '\x1f\#~d ~d ~d ~d ~d', [Used, Answers, First, Last, Milliseconds]).

tallied(Status) :-
    report_tally,
    ended(Status).

finish(error(Error)) :-
    limit_status(Error, Status),
    !,
    ended(Status),
    exit.
finish(Status) :-
    ended(Status).

ended(Status) :-
    functor(Status, Name, _),
    format(grader_out, '\x1f\.~w', [Name]),
    forall(detail(Status, Detail), field(:, Detail)),
    end_record.

detail(budget, Sign) :-
    loop_sign(Sign).
detail(cpu(Sign), Sign).
detail(error(Error), Sentence) :-
    error_sentence(Error, Sentence).
detail(forbidden(Name/Arity, File, Line), Detail) :-
    (   format(string(Detail), "~w/~w", [Name, Arity])
    ;   Detail = File
    ;   number_string(Line, Detail)
    ).

report_printed :-
    printed(Text),
    (   string_length(Text, Length),
        Length > 1_000_000
    ->  stop(output)
    ;   field(>, Text)
    ).
