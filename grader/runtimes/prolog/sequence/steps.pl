:- module(grader_steps,
          [ argument_values/1,  % +Declaration
            run_steps/3,        % +Steps, +Budget, +Forbid
            run_sequences/5,    % +Steps, +Sequences, +Duplicates, +Budget, +Forbid
            changes/2           % +Steps, +Budget
          ]).

/** <module> Run calls one after another, on one state

A step is operation(Names, Goal), which runs to its first answer, or
question(Names, Goal), which gives all. Names lists Name=Order-Variable for the
unbound arguments, where Order is `set`, `bag` or `exact`.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).
:- use_module(library(solution_sequences)).
:- use_module('../running/attempt').
:- use_module('../declaring/declare', [declaration/2]).
:- use_module('../running/errors').
:- use_module('../loading/state').
:- use_module('../running/texts').
:- use_module('../generating/values').
:- use_module('../wire').

%!  argument_values(+Pairs) is det.
%
%   Reply, for each argument of a declaration, with the values to give it: the
%   smallest of its type, and then a few larger ones.

argument_values(Pairs) :-
    declaration(Pairs, Declaration),
    get_dict(types, Declaration, Types),
    get_dict(goal, Declaration, Goal),
    functor(Goal, Name, _),
    format(string(Functor), "~q", [Name]),
    maplist(type_values, Types, Values),
    reply(_{functor: Functor, values: Values}).

type_values(Type, Described) :-
    set_random(seed(1)),
    first_values(Type, 5, Small),
    findall(Value, ( between(1, 40, _), once(random_value(Type, 6, Value)) ), Large),
    append(Small, Large, All),
    include(ground, All, Ground),
    list_to_set(Ground, Values),
    maplist(described_value, Values, Described).

described_value(Value, _{term: Term, shown: Shown}) :-
    wire_text(Value, Term),
    goal_text([Value], [], Listed),     % As an argument, with the brackets that that needs.
    sub_string(Listed, 1, _, 1, Shown).

%!  run_steps(+Steps, +Budget, +Forbid) is det.
%
%   One record for each step, up to the first that raises an error.

run_steps(Steps, Budget, Forbid) :-
    begin_attempts(Forbid),
    ignore(forall(member(Step, Steps), run_step(Step, Budget))).

run_step(Step, Budget) :-
    attempt(answers(Step, Answers, Open), Budget, Outcome, Inferences),
    (   Outcome = raised(Error)
    ->  error_record(Error, Record),
        observed(Record),
        fail
    ;   maplist(described, Answers, Described),
        observed(_{answers: Described, open: Open, inferences: Inferences})
    ).

%!  run_sequences(+Steps:list, +Sequences:list, +Duplicates, +Budget, +Forbid) is det.
%
%   The cheap way: every sequence, a list of places in Steps, runs on Budget and is then undone. Its
%   record has a field with each step's answers, and ends with `end` unless a step raised an error.

run_sequences(Steps, Sequences, Duplicates, Budget, Forbid) :-
    begin_attempts(Forbid),
    Table =.. [steps|Steps],
    ( Duplicates == allowed -> Order = (@<) ; Order = (@=<) ),
    loaded_state(State),
    forall(member(Places, Sequences), undone(State, run_sequence(Table, Places, Order, Budget))).

run_sequence(Table, Places, Order, Budget) :-
    attempt(forall(( member(Place, Places), arg(Place, Table, Step) ), report_step(Order, Step)), Budget, Outcome, _),
    (   Outcome == true
    ->  field('.', end)
    ;   true
    ),
    end_record.

report_step(Order, Step) :-
    answers(Step, Answers, _),
    maplist(maplist(comparable_value), Answers, Values),
    acyclic_term(Values),
    sort(0, Order, Values, Sorted),
    copy_term_nat(Sorted, Plain),
    write_length(Plain, _, [max_length(10_000), ignore_ops(true)]),
    term_field(Plain).

comparable_value(Named, Value) :-
    comparable(Named, _, Value).

% Open is whether the toplevel would go back into the goal for another answer.
answers(operation(Names, Goal), Answers, Open) :-
    (   prolog_current_choice(Before),
        user:Goal,
        prolog_current_choice(After)
    ->  Answers = [Names],
        ( Before == After -> Open = false ; Open = true )
    ;   Answers = [],
        Open = false
    ).
answers(question(Names, Goal), Answers, true) :-
    findall(Names, user:Goal, All),
    findall(Answer, limit(1000, member(Answer, All)), Answers).

described(Names, _{values: Texts, shown: Shown}) :-
    maplist(comparable, Names, Bindings, Values),
    value_texts(Values, Texts),
    bindings_text(Bindings, Shown).

% Sorted lists that are the same have the same text, which spares most programs the reference engine.
comparable(Name=Order-Value, Name=Value, Comparable) :-
    (   Order == set,
        is_list(Value)
    ->  sort(Value, Comparable)
    ;   Order == bag,
        is_list(Value)
    ->  msort(Value, Comparable)
    ;   Comparable = Value
    ).

%!  changes(+Steps, +Budget) is det.
%
%   Reply with each change that the student's clauses make to what is stored,
%   and with the facts that the program holds before the last step.

changes(Steps, Budget) :-
    begin_attempts([]),
    keep_frames,
    nb_setval('$grader_step', none),
    forall(changing(Head), wrap_predicate(system:Head, grader_steps, Plain, grader_steps:change(Head, Plain))),
    Room is 10 * Budget,
    length(Steps, Last),
    forall(nth1(Number, Steps, Step),
           ( (   Number =:= Last
             ->  report_facts
             ;   true
             ),
             nb_setval('$grader_step', Number-0),
             attempt(answers(Step, _, _), Room, _, _),
             nb_setval('$grader_step', none)
           )).

changing(assert(_)).
changing(asserta(_)).
changing(assertz(_)).
changing(retract(_)).
changing(retractall(_)).

% From SWI-Prolog 9.2 on, a wrapper hides which module the call came from.
change(Head, Plain) :-
    prolog_current_frame(Here),
    once(( ancestor(Here, Frame), is_caller(Frame) )),
    prolog_frame_attribute(Frame, context_module, Module),
    @(Plain, Module),
    (   nb_getval('$grader_step', Number-Earlier),
        Earlier < 6,
        frame_place(Frame, File, Line)
    ->  Count is Earlier + 1,
        nb_setval('$grader_step', Number-Count),
        term_text(Head, Text),
        observed(_{step: Number, shown: Text, file: File, line: Line})
    ;   true
    ).

% A library's own asserts are not reported; forall/2 and once/1 only pass a goal on.
is_caller(Frame) :-
    prolog_frame_attribute(Frame, clause, Ref),
    clause_property(Ref, predicate(Module:Name/_)),
    Module \== grader_steps,
    \+ sub_atom(Name, 0, _, _, '$wrap$'),
    \+ memberchk(Name, ['<meta-call>', forall, once, ignore, catch, call, findall, findall_loop]).

report_facts :-
    state(State),
    forall(limit(13, ( member(_/_-Clauses, State),
                       member(Fact-true, Clauses),
                       \+ predicate_property(user:Fact, multifile)     % Prolog's own hooks.
                     )),
           ( term_text(Fact, Text),
             observed(_{shown: Text})
           )).
