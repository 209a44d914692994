:- module(grader_constraints,
          [ compiled_constraint/2,  % +Goal, -Call
            stand_in/3,             % +Goal, +Expansion, -Call
            written_constraint/2    % +Call, -Goal
          ]).

/** <module> clpfd's goal expansion, kept out of the program's own clauses

clpfd compiles a constraint to plain arithmetic for the case that its operands
are known, which is over a hundred times cheaper. Left in the clause, that code
would look like the student's own use of is/2 and `->`, and the constraint
could no longer be seen. So each expansion becomes a predicate of this module,
at the cost of one inference for the call.
*/

:- dynamic
    written/2,                  % Call, Goal
    expanding/0.

%!  compiled_constraint(+Goal, -Call) is semidet.
%
%   The goal expansion of a program's files. It must come before clpfd's own.

compiled_constraint(Goal, Call) :-
    \+ expanding,
    current_predicate(clpfd:clpfd_equal/2),
    prolog_load_context(module, Module),
    module_property(Module, class(user)),
    functor(Goal, Name, Arity),
    current_predicate(Module:Name/Arity),
    predicate_property(Module:Goal, imported_from(clpfd)),
    setup_call_cleanup(assertz(expanding), once(system:goal_expansion(Goal, Expansion)), retractall(expanding)),
    stand_in(Module:Goal, Expansion, Call).

%!  stand_in(+Goal, +Expansion, -Call) is det.
%
%   Call runs Expansion, and whatever reads the clause takes it for Goal, which is qualified.

stand_in(Module:Goal, Expansion, grader_constraints:Call) :-
    predicate_property(written(_, _), number_of_clauses(Count)),
    atom_concat(constraint_, Count, Compiled),
    term_variables(Goal, Variables),
    Call =.. [Compiled|Variables],
    copy_term_nat(Call-Goal-Expansion, Head-Written-Body),
    assertz(written(Head, Module:Written)),
    assertz((Head :- Body)).

%!  written_constraint(+Call, -Goal) is semidet.
%
%   Call stands in a clause for the constraint Goal. Both are qualified.

written_constraint(Module:Call, Goal) :-
    Module == grader_constraints,
    written(Call, Goal).
