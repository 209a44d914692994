:- module(grader_dialect,
          [ enter_dialect/0,
            left_out/2,         % +Term, +Place
            as_in_dialect/2,    % +Read, -Term
            note_foreign_calls/0,
            shown_constraints/3, % +Values, +Goals, -Shown
            changes_state/1     % +Name
          ]).

/** <module> What an assignment's `dialect` changes

The saved state of a dialect also holds dialects/NAME/NAME.pl, which adds
clauses to the hooks below. Without any, a program is plain SWI-Prolog.
*/

:- multifile
    set_up/0,
    ignored/2,                  % +Term, +Place
    rewritten/2,                % +Read, -Term
    review/0,
    constraints/3,              % +Values, +Goals, -Shown
    stateful/1.                 % +Name

%!  enter_dialect is det.
%
%   Give `user` the dialect's predicates, operators and flags, before any file is loaded.

enter_dialect :-
    forall(set_up, true).

%!  left_out(+Term, +Place) is semidet.
%
%   The dialect does not load this clause or directive. Place is File-Line in a student's file, and else `given`.

left_out(Term, Place) :-
    once(ignored(Term, Place)).

%!  as_in_dialect(+Read, -Term) is det.
%
%   Term is what the dialect would have read, where SWI-Prolog has read Read.

as_in_dialect(Read, Term) :-
    (   rewritten(Read, Other)
    ->  Term = Other
    ;   Term = Read
    ).

%!  note_foreign_calls is det.
%
%   Reply with a note for each predicate that the program calls and only SWI-Prolog has.

note_foreign_calls :-
    forall(review, true).

%!  shown_constraints(+Values:list, +Goals:list, -Shown:list) is det.
%
%   What to show of the constraints that remain on an answer.

shown_constraints(Values, Goals, Shown) :-
    (   constraints(Values, Goals, Own)
    ->  Shown = Own
    ;   Shown = Goals
    ).

%!  changes_state(+Name) is semidet.
%
%   A predicate of the dialect with this name sets a global variable.

changes_state(Name) :-
    once(stateful(Name)).
