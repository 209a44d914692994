/** <module> Recognise the list predicates that students copy from their textbook, under any name
*/
:- module(grader_textbook, [is_textbook/1]).

%!  is_textbook(+Head) is semidet.
%
%   The predicate's clauses are those of member/2, append/3, select/3 or last/2. So if it takes part in a
%   fault, the fault is its caller's.

is_textbook(Module:Head) :-
    predicate_property(Module:Head, number_of_clauses(2)),
    functor(Head, Name, Arity),
    findall(Arguments-Call, ( clause(Module:Head, Body), arguments(Name, Arity, Head, Body, Arguments, Call) ), Clauses),
    textbook(Base, Step),
    Clauses = [First, Second],
    First =@= Base-none,
    Second =@= Step,
    !.

arguments(Name, Arity, Head, Body, Arguments, Call) :-
    Head =.. [_|Arguments],
    (   Body == true
    ->  Call = none
    ;   functor(Body, Name, Arity),
        Body =.. [_|Call]
    ).

% The arguments of the fact, and those of the rule's head and of its one goal.
textbook([X, [X|_]], [Y, [_|T]]-[Y, T]).
textbook([[], L, L], [[H|T], M, [H|R]]-[T, M, R]).
textbook([X, [X|L], L], [Y, [H|T], [H|R]]-[Y, T, R]).
textbook([[X], X], [[_|T], Y]-[T, Y]).
textbook([X, [X]], [Y, [_|T]]-[Y, T]).
