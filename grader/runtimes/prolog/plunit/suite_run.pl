:- module(grader_suite_run,
          [ install/1,          % +Prelude
            run_suite/4,        % +Prelude, +Units, +Forbid, +Stubs
            bare_test/2         % +Fixture, +Case
          ]).

/** <module> Run the bodies of plunit tests, and report what happens

suite_read.pl makes the terms. A unit is fixture(Module, Setup, Cleanup)-Tests,
and a test test(Budget, case(Names, Setup, How, Cleanup)), where How is
first(Body, Condition) or every(Template, Body). Names are the variables that
the test's expectation looks at.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../running/attempt').
:- use_module('../running/errors').
:- use_module('../loading/given', [library_home/2]).
:- use_module('../loading/program').
:- use_module('../running/texts').

%!  install(+Prelude:list) is det.
%
%   Units inherit from grader_suite, and that from `user`. A helper from
%   outside the units is in `user`, as under plunit, unless that would replace
%   a predicate of the program.

install(Prelude) :-
    set_module(grader_suite:base(user)),
    set_module(grader_suite:class(test)),
    meta_predicate(grader_suite:assertion(0)),
    assertz((grader_suite:assertion(Goal) :- grader_suite_run:assertion(Goal))),
    maplist(install_item, Prelude).

install_item(library(Home, Name/Arity)) :-
    functor(Head, Name, Arity),
    (   own(user:Head),
        library_home(grader_libraries:Head, Home)
    ->  catch(grader_suite:import(Home:Name/Arity), error(_, _), true)
    ;   true
    ).
install_item(unit(Module)) :-
    set_module(Module:base(grader_suite)).
install_item(directive(Module, Goal)) :-
    attempt(Module:Goal, 10_000_000, _, _).
install_item(clause(Module, Head, Body)) :-
    catch(add_clause(Module, Head, Body), error(permission_error(_, _, _), _), true).    % As a consult skips it.

add_clause(Module, Head, Body) :-
    (   Module \== user
    ->  assertz(Module:(Head :- Body))
    ;   own(user:Head),
        \+ predicate_property(user:Head, dynamic)
    ->  assertz(grader_suite:(Head :- Body))
    ;   Body == true
    ->  assertz(user:Head)
    ;   assertz((user:Head :- grader_suite:Body))
    ).

assertion(Goal) :-
    (   \+ \+ catch(Goal, error(_, _), fail)
    ->  true
    ;   strip_module(Goal, _, Plain),
        throw(grader_assertion(Plain))
    ).

%!  run_suite(+Prelude, +Units, +Forbid, +Stubs:list(pair)) is det.
%
%   One record for each test. Each of Stubs is Name/Arity-Body, and hides the
%   program's own predicate from the tests.

run_suite(Prelude, Units, Forbid, Stubs) :-
    begin_attempts(Forbid),
    forall(member(Name/Arity-Body, Stubs),
           ( functor(Head, Name, Arity),
             assertz(grader_suite:(Head :- Body))
           )),
    install(Prelude),
    forall(member(Unit, Units), run_unit(Unit)).

run_unit(fixture(Module, Setup, Cleanup)-Tests) :-
    attempt(Module:Setup, 10_000_000, Outcome, _),
    (   Outcome == true
    ->  forall(member(Test, Tests), run_test(Module, Test)),
        attempt(Module:Cleanup, 10_000_000, _, _)
    ;   forall(member(_, Tests), unprepared(Outcome, 0))
    ).

run_test(Module, test(Budget, case(Names, Setup, How, Cleanup))) :-
    attempt(Module:Setup, Budget, Prepared, Spent),
    (   Prepared == true
    ->  attempt(body(How, Module, Seen), Budget, Outcome, Inferences),
        result(Outcome, Seen, Names, Result),
        attempt(Module:Cleanup, Budget, _, _),
        Most is max(Spent, Inferences),
        put_dict(inferences, Result, Most, Record),
        observed(Record)
    ;   unprepared(Prepared, Spent)
    ).

%!  bare_test(+Fixture, +Case) is semidet.
%
%   Run one test after the setup of its unit, and report nothing.

bare_test(fixture(Module, UnitSetup, _), case(_, Setup, How, _)) :-
    once(Module:(UnitSetup, Setup)),
    body(How, Module, _).

unprepared(Outcome, Inferences) :-
    (   Outcome = raised(grader_condition)
    ->  observed(_{inferences: Inferences, outcome: skipped})
    ;   Outcome = raised(Error)
    ->  error_record(Error, Raised),
        put_dict(Raised, _{inferences: Inferences, outcome: unprepared}, Record),
        observed(Record)
    ;   observed(_{inferences: Inferences, outcome: unprepared})
    ).

body(first(Body, Condition), Module, Seen) :-
    once(Module:Body),
    (   call(Module:Condition)
    ->  Seen = true
    ;   Seen = unmet
    ).
body(every(Template, Body), Module, answers(Answers)) :-
    findall(Template, Module:Body, Answers).

result(false, _, Names, Result) :-
    seen(false, Names, _{outcome: fails, shown: "false"}, Result).
result(raised(Ball), _, Names, Result) :-
    (   subsumes_term(grader_assertion(_), Ball)
    ->  Ball = grader_assertion(Goal),
        term_text(Goal, Text),
        Result = _{outcome: assertion, shown: Text}
    ;   error_record(Ball, Raised),
        put_dict(outcome, Raised, raises, Record),
        seen(raised(Ball), Names, Record, Result)
    ).
result(true, Seen, Names, Result) :-
    (   Seen = answers(Answers)
    ->  term_text(Answers, Shown),
        Outcome = answers
    ;   bindings_text(Names, Shown),
        Outcome = succeeds
    ),
    seen(Seen, Names, _{outcome: Outcome, shown: Shown}, Result).

seen(Seen, Names, Partial, Result) :-
    maplist(arg(2), Names, Values),
    value_texts([Values-Seen], [Text]),
    put_dict(seen, Partial, Text, Result).
