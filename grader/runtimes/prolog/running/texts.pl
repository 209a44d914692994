:- module(grader_texts,
          [ value_texts/2,      % +Values, -Texts
            bindings_text/2,    % +Bindings, -Text
            goal_text/3         % +Goal, +Names, -Text
          ]).

/** <module> Write a goal's bindings as text, to compare or to show
*/

:- use_module(library(apply)).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(show, [answer_text/4, name_rest/3]).
:- use_module('../wire').

%!  value_texts(+Values:list, -Texts:list(string)) is det.
%
%   Texts are the same for lists that are variants, and can be read back.
%   Constraints are dropped. A cyclic value is unrolled a few times.

value_texts(Values, Texts) :-
    copy_term_nat(Values, Copies),
    maplist(writable, Copies, Plain),
    term_variables(Plain, Variables),
    foldl(numbered, Variables, Names, 0, _),
    maplist(value_text(Names), Plain, Texts).

numbered(Variable, Name=Variable, N0, N) :-
    atom_concat('V', N0, Name),
    N is N0 + 1.

value_text(Names, Value, Text) :-
    format(string(Text), "~W", [Value, [quoted(true), ignore_ops(true), module(grader_wire), variable_names(Names)]]).

writable(Value, Plain) :-
    (   \+ acyclic_term(Value)
    ->  unrolled(8, Value, Plain)
    ;   write_length(Value, _, [max_length(1_000_000), ignore_ops(true)])
    ->  mapsubterms(handle, Value, Plain)
    ;   Plain = '$huge'
    ).

% A stream or a clause is written with its address, which differs from run to run.
handle(Blob, '$handle') :-
    blob(Blob, Type),
    \+ atom(Blob),
    Type \== reserved_symbol.

unrolled(Depth, Term, Finite) :-
    (   acyclic_term(Term)
    ->  Finite = Term
    ;   Depth =:= 0
    ->  Finite = '$cycle'
    ;   Deeper is Depth - 1,
        compound_name_arguments(Term, Name, Arguments),
        maplist(unrolled(Deeper), Arguments, Parts),
        compound_name_arguments(Finite, Name, Parts)
    ).

%!  bindings_text(+Bindings:list, -Text:string) is det.
%
%   An answer as the toplevel gives it, from a list of Name=Value.

bindings_text(Bindings, Text) :-
    maplist(arg(2), Bindings, Values),
    copy_term_nat(Values, Copies),
    maplist(writable, Copies, Plain),
    answer_text(Bindings, Plain, [], Long),
    clipped(Long, 200, Text).

%!  goal_text(+Goal, +Names:list, -Text:string) is det.
%
%   Goal in full, as one would type it.

goal_text(Goal, Names, Text) :-
    include(still_unbound, Names, Unbound),
    name_rest(Goal, Unbound, All),
    with_output_to(string(Text), write_goal(Goal, All, 1200)).

still_unbound(_=Value) :-
    var(Value).

% write_term/2 puts no space around an operator.
write_goal(Goal, Names, Room) :-
    (   compound(Goal),
        compound_name_arguments(Goal, Name, [Left, Right]),
        current_op(Priority, Kind, grader_notation:Name),
        Priority >= 700,
        sides(Kind, Priority, LeftRoom, RightRoom)
    ->  (   Priority > Room
        ->  format("(~@)", [write_goal(Goal, Names, 1200)])
        ;   write_goal(Left, Names, LeftRoom),
            (   Name == ','
            ->  write(', ')
            ;   format(" ~q ", [Name])
            ),
            write_goal(Right, Names, RightRoom)
        )
    ;   write_term(Goal, [quoted(true), variable_names(Names), spacing(next_argument), priority(Room),
                          module(grader_notation)])
    ).

sides(xfx, Priority, Below, Below) :- Below is Priority - 1.
sides(xfy, Priority, Below, Priority) :- Below is Priority - 1.
sides(yfx, Priority, Priority, Below) :- Below is Priority - 1.
