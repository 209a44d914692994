:- module(grader_suite_read, [read_suite/4]).

/** <module> A plunit file as terms for suite_run.pl and suite_judge.pl

This runs beside the solution. Whatever the file does to load the program or to
start its tests is left out. Other files that it loads are read in their place.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(option)).
:- use_module(library(solution_sequences)).
:- use_module('../running/attempt').
:- use_module('../running/errors').
:- use_module('../loading/given', [library_home/2]).
:- use_module('../declaring/mistake').
:- use_module('../loading/program').
:- use_module(suite_judge).
:- use_module(suite_run).
:- use_module('../running/texts').
:- use_module('../wire').

:- dynamic unread/2.            % Path, Text

%!  read_suite(+Text, +IsSolution:boolean, +Others:list(pair), +Loaded:list(atom)) is det.
%
%   Reply with the prelude, and then with each unit followed by its tests.
%   Others are the files, as Path-Text, that it may load, the nearest first.
%   Loaded names those of the program and of the course, which are there already.

read_suite(Text, IsSolution, Others, Loaded) :-
    forall(member(Path, Loaded), assertz(unread(Path, ""))),
    forall(member(Path-Other, Others), assertz(unread(Path, Other))),
    % What "text" means is settled by each program that the tests run on.
    set_prolog_flag(user:double_quotes, string),
    authoring(( phrase(file_items(Text, user, _), Written),
                exclude(of_the_solution(IsSolution), Written, Items),
                convlist(prelude_item, Items, Own),
                findall(Call, distinct(Call, library_call(Items, Call)), Calls),
                append(Calls, Own, Prelude),
                wire_text(Prelude, 'P', PreludeText),
                observed(_{prelude: PreludeText}),
                begin_attempts([]),
                install(Prelude),
                forall(member(Item, Items), describe(Item, Items))
              )).

file_items(Text, Module, Last) -->
    { open_string(Text, In) },
    items(In, Module, Last).

items(In, Module, Last) -->
    { next_term(In, Term, Names, Line) },
    (   { Term == end_of_file }
    ->  { Last = Module }
    ;   { conditional(Term, Directive) }
    ->  { branch(Directive, In, Line) },
        items(In, Module, Last)
    ;   item(Term, at(Line, Names), Module, Next),
        items(In, Next, Last)
    ).

conditional((:- Directive), Directive) :-
    nonvar(Directive),
    memberchk(Directive, [if(_), elif(_), else, endif]).

% Met while a branch is being read, or before any.
branch(if(Condition), In, Line) :-
    (   catch(user:Condition, error(_, _), fail)
    ->  true
    ;   skip_branch(In, Line, Next),
        (   Next = elif(Other)
        ->  branch(if(Other), In, Line)
        ;   true
        )
    ).
branch(elif(_), In, Line) :-
    skip_to_endif(In, Line).
branch(else, In, Line) :-
    skip_to_endif(In, Line).
branch(endif, _, _).

skip_branch(In, Line, Next) :-
    repeat,
    catch(read_term(In, Term, [module(user)]), error(syntax_error(_), _), fail),
    (   Term == end_of_file
    ->  mistake([Line], "this condition has no `:- endif`.", [])
    ;   nonvar(Term),
        conditional(Term, Next),
        (   Next = if(_)
        ->  skip_to_endif(In, Line),
            fail
        ;   !
        )
    ).

skip_to_endif(In, Line) :-
    repeat,
    skip_branch(In, Line, Next),
    Next == endif,
    !.

next_term(In, Term, Names, Line) :-
    catch(read_term(In, Term, [module(user), variable_names(Names), term_position(Position)]),
          error(syntax_error(What), stream(_, At, _, _)),
          ( message_text(error(syntax_error(What), _), Why),
            mistake([At], "~w.", [Why])
          )),
    stream_position_data(line_count, Position, Line),
    (   callable(Term)
    ->  true
    ;   mistake([Line], "this is not a clause.", [])
    ).

item((?- Directive), At, Module, Next) -->
    !,
    item((:- Directive), At, Module, Next).
item((:- begin_tests(Unit)), At, Module, Next) -->
    !,
    item((:- begin_tests(Unit, [])), At, Module, Next).
item((:- begin_tests(Unit, Options)), at(Line, _), _, Module) -->
    !,
    (   { atom(Unit), is_list(Options) }
    ->  { atom_concat(grader_unit_, Unit, Module) },
        { exclude(is_pending, Options, Kept) },
        [unit(Module, Unit, Kept, Line)]
    ;   { mistake([Line], "write this as `begin_tests(name)`, or with a list of options.", []) }
    ).
item((:- end_tests(_)), _, _, user) -->
    !.
item((:- Directive), at(Line, _), Module, Next) -->
    !,
    directive(Directive, Line, Module, Next).
item(Head, At, Module, Next) -->
    { Module \== user, ( Head = test(_) ; Head = test(_, _) ) },
    !,
    item((Head :- true), At, Module, Next).
item((test(Name) :- Body), At, Module, Module) -->
    { Module \== user },
    !,
    [test(Module, Name, [], Body, At)].
item((test(Name, Written) :- Body), At, Module, Module) -->
    { Module \== user },
    !,
    { is_list(Written) -> Listed = Written ; Listed = [Written] },
    { exclude(is_pending, Listed, Options) },
    [test(Module, Name, Options, Body, At)].
item((Head --> Body), At, Module, Next) -->
    !,
    { dcg_translate_rule((Head --> Body), Clause) },
    item(Clause, At, Module, Next).
item((Head :- Body), _, Module, Module) -->
    !,
    [clause(Module, Head, Body)].
item(Fact, _, Module, Module) -->
    [clause(Module, Fact, true)].

% Exercism holds back all tests but the first in this way, until the student asks for all of them.
is_pending(Option) :-
    Option == condition(pending).

directive(Directive, Line, Module, Next) -->
    (   { \+ callable(Directive) }
    ->  { mistake([Line], "this directive is not a goal.", []) }
    ;   { Directive = (First, Second) }
    ->  directive(First, Line, Module, Between),
        directive(Second, Line, Between, Next)
    ;   { loads(Directive, Specs) }
    ->  each(loaded_file(Directive, Line), Specs, Module, Next)
    ;   { functor(Directive, Name, _), Next = Module },
        plain_directive(Name, Directive, Module)
    ).

plain_directive(Name, Directive, Module) -->
    (   { left_out(Name) }
    ->  []
    ;   { changes_reading(Name)
        ->  ignore(catch(user:Directive, error(_, _), true))
        ;   true
        },
        (   { Name == set_prolog_flag, \+ ( arg(1, Directive, Flag), changes_running(Flag) ) }
        ->  []
        ;   [directive(Module, Directive)]
        )
    ).

left_out(Name) :-
    memberchk(Name, [ module, encoding, initialization, run_tests, load_test_files, set_test_options, halt,
                      discontiguous, style_check
                    ]).

changes_running(Flag) :-
    memberchk(Flag, [occurs_check, prefer_rationals, float_overflow, float_zero_div, float_undefined]).

loads(Directive, Specs) :-
    (   is_list(Directive)
    ->  Specs = Directive
    ;   Directive =.. [Name, Written|_],
        memberchk(Name, [include, consult, ensure_loaded, use_module, load_files, reexport]),
        (   is_list(Written)
        ->  Specs = Written
        ;   Specs = [Written]
        )
    ).

each(_, [], Module, Module) -->
    [].
each(Rule, [Spec|Specs], Module, Last) -->
    call(Rule, Spec, Module, Next),
    each(Rule, Specs, Next, Last).

% A file that the assignment does not have is the program, by the name that the tests' author gave it.
loaded_file(Directive, Line, Spec, Module, Next) -->
    (   { subsumes_term(library(_), Spec) }
    ->  { Next = Module },
        (   { memberchk(Spec, [library(plunit), library(debug)]) }     % Its assertion/1 would hide ours.
        ->  []
        ;   { Directive = use_module(_, Imports) }
        ->  plain_directive(use_module, use_module(Spec, Imports), Module)
        ;   plain_directive(use_module, use_module(Spec), Module)
        )
    ;   { take_file(Spec, Path, Text) }
    ->  included(Path, Text, Line, Module, Next)
    ;   { Next = Module }
    ).

% Each file is read once, which also ends a cycle.
take_file(Spec, Path, Text) :-
    format(atom(Written), "~w", [Spec]),
    file_base_name(Written, Base),
    unread(Path, Text),
    file_base_name(Path, Name),
    (   Name == Base
    ;   file_name_extension(Base, _, Name)
    ),
    !,
    retract(unread(Path, Text)),
    asserta(unread(Path, "")).

included(Path, Text, Line, Module, Next, Items, Rest) :-
    catch(file_items(Text, Module, Next, Items, Rest),
          grader_mistake(Inner),
          ( get_dict(mistake, Inner, Why),
            get_dict(key, Inner, [At]),
            mistake([Line], "in `~w`, line ~d: ~w", [Path, At, Why])
          )).

% The tests call the library's predicate, whatever helper of that name a program has.
library_call(Items, library(Home, Name/Arity)) :-
    member(Item, Items),
    item_goal(Item, Body),
    body_goal(user:Body, user:Goal),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    Name/Arity \== assertion/1,
    \+ memberchk(clause(_, Head, _), Items),
    library_home(user:Goal, Home).

item_goal(clause(_, _, Body), Body).
item_goal(test(_, _, _, Body, _), Body).
item_goal(Item, Goal) :-
    ( Item = test(_, _, Options, _, _) ; Item = unit(_, _, Options, _) ),
    member(Option, Options),
    nonvar(Option),
    memberchk(Option, [true(Goal), setup(Goal), cleanup(Goal), condition(Goal)]).

% Tests often share a file with the solution, which must not reach a student's sandbox.
of_the_solution(_, clause(user, Head, _)) :-
    students_predicate(Head, _).
of_the_solution(true, directive(user, Goal)) :-
    functor(Goal, Name, _),
    \+ changes_reading(Name).

changes_reading(Name) :-
    memberchk(Name, [op, use_module, ensure_loaded, set_prolog_flag]).

prelude_item(unit(Module, _, _, _), unit(Module)).
prelude_item(directive(Module, Goal), directive(Module, Goal)).
prelude_item(clause(Module, Head, Body), clause(Module, Head, Body)).

describe(unit(Module, Unit, Options, Line), _) :-
    !,
    fixture(Options, Setup, Cleanup),
    format(atom(Prefix), "U~d_", [Line]),
    wire_text(fixture(Module, Setup, Cleanup), Prefix, Fixture),
    atom_string(Unit, Name),
    observed(_{unit: Name, fixture: Fixture}),
    attempt(Module:Setup, 10_000_000, _, _).     % A generator may rely on it.
describe(test(Module, Name, Options, Body, at(Line, Names)), Items) :-
    !,
    format(string(Label), "~w", [Name]),
    memberchk(unit(Module, _, UnitOptions, _), Items),
    (   member(Option, Options),
        \+ callable(Option)
    ->  mistake([Line], "the test `~w` has an option that plunit does not know.", [Label])
    ;   ( member(Option, Options) ; member(Option, UnitOptions) ),
        functor(Option, Why, 1),
        memberchk(Why, [blocked, fixme])
    ->  observed(_{left_out: Label, why: Why})
    ;   option(forall(Generator), Options, true),
        attempt(findall(Options-Body-Names, limit(1001, Module:Generator), Cases), 10_000_000, Outcome, _),
        (   Outcome == true,
            length(Cases, Count),
            between(1, 1000, Count)
        ->  forall(member(Case, Cases), describe_case(Case, Label, Line, Module, Items))
        ;   mistake([Line], "`forall` must give from 1 to 1,000 cases for the test `~w`, and no error.", [Label])
        )
    ).
describe(_, _).

describe_case(Options-Body-Names, Label, Line, Module, Items) :-
    (   member(Option, Options),
        \+ known_option(Option)
    ->  goal_text(Option, Names, Unknown),
        mistake([Line], "plunit has no option `~w`.", [Unknown])
    ;   expectation(Options, Body, How, Expected)
    ->  true
    ;   mistake([Line], "the test `~w` must expect just one thing, and `all` and `set` need a comparison.", [Label])
    ),
    fixture(Options, Setup, Cleanup),
    watched(Options, Setup-Body, Names, Watched),
    maplist(arg(2), Watched, Values),
    wire_text(case(Watched, Setup, How, Cleanup), Run),
    wire_text(Values-Expected, Judge),
    option(setup(Before), Options, true),
    (   Before == true
    ->  goal_text(Body, Names, Query)
    ;   goal_text((Before, Body), Names, Query)
    ),
    expected_text(How, Expected, Names, Wanted),
    functor(Expected, Kind, _),
    atom_string(Kind, Mode),
    findall(Indicator, distinct(Indicator, needs(Module:(Setup, Body), Items, [], Indicator)), Needs),
    observed(_{test: Label, line: Line, run: Run, judge: Judge, query: Query, expected: Wanted, mode: Mode,
               needs: Needs}).

known_option(Option) :-
    (   functor(Option, Name, _),
        memberchk(Name, [nondet, forall, setup, cleanup, condition, sto, timeout, occurs_check])
    ->  true
    ;   expectation([Option], true, _, Expected),
        Expected \== true(true)
    ->  true
    ;   memberchk(Option, [true, true(_), all(_), set(_)])
    ).

fixture(Options, (Guard, Setup), Cleanup) :-
    option(setup(Setup), Options, true),
    option(cleanup(Cleanup), Options, true),
    (   option(condition(Condition), Options)
    ->  Guard = (Condition -> true ; throw(grader_condition))
    ;   Guard = true
    ).

% The variables that the test's goals bind and its expectation looks at, as Name=Variable.
watched(Options, Goals, Names, Watched) :-
    exclude(runs, Options, Expecting),
    term_variables(Expecting, Variables),
    include(occurs_in(Goals), Variables, Shared),
    maplist(named(Names), Shared, Watched).

runs(Option) :-
    functor(Option, Name, _),
    memberchk(Name, [forall, setup, cleanup, condition]).

occurs_in(Term, Variable) :-
    \+ free_of_var(Variable, Term).

named(Names, Variable, Name=Variable) :-
    (   member(Name=Other, Names),
        Other == Variable
    ->  true
    ;   Name = '_'
    ).

expected_text(first(_, Beside), true(Apart), Names, Text) :-
    (   Apart == true
    ->  goal_text(Beside, Names, Text)
    ;   goal_text(Apart, Names, Text)
    ).
expected_text(_, fail, _, "false").
expected_text(_, throws(Ball), Names, Text) :-
    goal_text(Ball, Names, Thrown),
    string_concat("the exception ", Thrown, Text).
expected_text(every(Template, _), Expected, Names, Text) :-
    Expected =.. [Mode, _, Wanted],
    goal_text(Template, Names, Each),
    goal_text(Wanted, Names, List),
    (   Mode == all
    ->  format(string(Text), "~w, as the values of ~w in this order", [List, Each])
    ;   format(string(Text), "~w, as the values of ~w in any order", [List, Each])
    ).

% A predicate of the solution that Goals call, themselves or through the file's helpers.
needs(Goals, Items, Open, Indicator) :-
    body_goal(Goals, Module:Goal),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    (   memberchk(clause(Home, Head, _), Items),
        memberchk(Home, [Module, user])
    ->  \+ memberchk(Name/Arity, Open),
        member(clause(Home, Other, Body), Items),
        functor(Other, Name, Arity),
        needs(Module:Body, Items, [Name/Arity|Open], Indicator)
    ;   students_predicate(Head, Indicator)
    ).
