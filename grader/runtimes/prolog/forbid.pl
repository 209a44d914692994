:- module(grader_forbid, [watch/1]).

/** <module> Notice a forbidden call, however the program built it
*/

:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(prolog_wrap)).
:- use_module(guard).
:- use_module(program).

:- dynamic naming/3.            % Ref, Name, Truth

%!  watch(+Forbid:list) is det.
%
%   Stop with forbidden(Indicator, File, Line) when the student's code calls
%   one of these, or hands it to a library. Call it in a fork.

watch([]) :-
    !.
watch(Forbid) :-
    nb_setval('$grader_checking', true),
    forall(member(Indicator, Forbid), ignore(catch(wrap(Indicator), error(_, _), fail))),
    keep_frames,
    nb_setval('$grader_checking', false).

% The caller's frame must still be there. Autoloading from predicate_property/2 resets this flag.
keep_frames :-
    set_prolog_flag(last_call_optimisation, false).

wrap(Name/Arity) :-
    % These are compiled away, and so are found by reading the clauses.
    \+ memberchk(Name, [!, ',', ;, ->, *->, \+, call, =, ==, true, nb_getval, nb_setval]),
    functor(Head, Name, Arity),
    (   Name == catch
    ->  Home = user
    ;   predicate_property(grader_libraries:Head, defined),
        predicate_property(grader_libraries:Head, implementation_module(Home))
    ->  true
    ;   \+ own(user:Head),
        predicate_property(user:Head, imported_from(Home))
    ),
    (   current_prolog_flag(version, Version),
        Version >= 90100,
        predicate_property(Home:Head, transparent)
    ->  % A wrapper then hides which module the call came from.
        Resume = ( prolog_current_frame(Frame), grader_forbid:callers_module(Frame, Module), @(Plain, Module) )
    ;   Resume = Plain
    ),
    wrap_predicate(Home:Head, grader_forbid, Plain, ( grader_forbid:called(Name/Arity), Resume )).

callers_module(Frame, Module) :-
    prolog_frame_attribute(Frame, parent, Parent),
    prolog_frame_attribute(Parent, context_module, Module).

:- set_module(grader_libraries:base(system)).

called(Indicator) :-
    nb_getval('$grader_checking', Checking),
    (   Checking == true
    ->  true
    ;   nb_setval('$grader_checking', true),
        prolog_current_frame(Frame),
        (   current_prolog_flag(last_call_optimisation, false),
            free_of_charge(caller(Frame, Indicator, File, Line))
        ->  stop(forbidden(Indicator, File, Line))
        ;   keep_frames,
            nb_setval('$grader_checking', false)
        )
    ).

% Up from the call, a student's clause comes before any other file's that names the predicate itself.
caller(Frame, Name/Arity, File, Line) :-
    prolog_frame_attribute(Frame, parent, Parent),
    (   prolog_frame_attribute(Parent, clause, Ref),
        \+ wrapper(Parent)
    ->  (   student_clause(Ref, File, Line)
        ->  true
        ;   \+ ( clause_property(Ref, file(_)), names(Ref, Name) ),
            \+ clause_property(Ref, module(grader_observe)),
            caller(Parent, Name/Arity, File, Line)
        )
    ;   caller(Parent, Name/Arity, File, Line)
    ).

wrapper(Frame) :-
    prolog_frame_attribute(Frame, predicate_indicator, Qualified),
    strip_module(Qualified, _, Name/_),
    (   sub_atom(Name, 0, _, _, '$wrap$')
    ;   Name == '<meta-call>'
    ),
    !.

names(Ref, Name) :-
    (   naming(Ref, Name, Known)
    ->  true
    ;   (   catch(clause(_, Body, Ref), error(_, _), fail),
            sub_term(Part, Body),
            callable(Part),
            functor(Part, Name, _)
        ->  Known = true
        ;   Known = false
        ),
        assertz(naming(Ref, Name, Known))
    ),
    Known == true.
