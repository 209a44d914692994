:- module(gnu_terms, [generic_var/1, non_generic_var/1, setarg/4]).

/** <module> Arithmetic and terms as GNU Prolog has them

`/` and `**` always give a float. A finite-domain variable is no `var`. `[]` is
an atom, and the functor of a list is '.'.
*/

:- use_module(library(terms), [mapargs/3]).
:- use_module(built_ins).

:- redefine_standard_predicates(gnu_terms).

Value is Expression :-
    (   compound(Expression)
    ->  with_floats(Expression, Translated),
        system:(Value is Translated)
    ;   system:(Value is Expression)
    ).

with_floats(Term, Translated) :-
    (   \+ compound(Term)
    ->  Translated = Term
    ;   operation(Term, A, B, X, Y, Translated)
    ->  ( compound(A) -> with_floats(A, X) ; X = A ),
        ( compound(B) -> with_floats(B, Y) ; Y = B )
    ;   mapargs(with_floats, Term, Translated)
    ).

% The first five only save time.
operation(A+B, A, B, X, Y, X+Y).
operation(A-B, A, B, X, Y, X-Y).
operation(A*B, A, B, X, Y, X*Y).
operation(A//B, A, B, X, Y, X//Y).
operation(A mod B, A, B, X, Y, X mod Y).
operation(A/B, A, B, X, Y, float(X)/Y).
operation(A**B, A, B, X, Y, float(float(X)**Y)).

var(Term) :-
    system:var(Term),
    \+ get_attr(Term, clpfd, _).

nonvar(Term) :-
    (   system:nonvar(Term)
    ->  true
    ;   get_attr(Term, clpfd, _)
    ).

generic_var(Term) :-
    system:var(Term).

non_generic_var(Term) :-
    system:nonvar(Term).

atom(Term) :-
    (   Term == []
    ->  true
    ;   system:atom(Term)
    ).

callable(Term) :-
    (   Term == []
    ->  true
    ;   system:callable(Term)
    ).

functor(Term, Name, Arity) :-
    (   system:nonvar(Term),
        Term = [_|_]
    ->  Name/Arity = '.'/2
    ;   Name/Arity == '.'/2
    ->  Term = [_|_]
    ;   system:functor(Term, Name, Arity)
    ).

Term =.. Parts :-
    (   system:nonvar(Term),
        Term = [Head|Tail]
    ->  Parts = ['.', Head, Tail]
    ;   subsumes_term(['.', _, _], Parts)
    ->  Parts = [_, Head, Tail],
        Term = [Head|Tail]
    ;   system:(Term =.. Parts)
    ).

length(List, Length) :-
    catch(system:length(List, Length), error(type_error(list, _), _), fail).

setarg(Place, Term, Value, Undo) :-
    (   Undo == false
    ->  nb_setarg(Place, Term, Value)
    ;   setarg(Place, Term, Value)
    ).
