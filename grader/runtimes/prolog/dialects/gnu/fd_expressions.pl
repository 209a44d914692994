:- module(gnu_fd_expressions,
          [ compared/4,         % +Caller, +Relation, ?Left, ?Right
            holds/2,            % +Caller, ?Formula
            truth_value/3       % +Caller, ?Formula, -Value
          ]).

/** <module> GNU Prolog's arithmetic and boolean constraints, translated to clpfd's

Sums, differences and products may be negative. The operands of every other
function are finite-domain variables, and so may not, even inside a formula
that is negated.
*/

:- use_module(library(clpfd)).
:- use_module(fd_variables).

%!  compared(+Caller, +Relation, ?Left, ?Right) is semidet.
%
%   Relation is the name of a comparison of clpfd.

compared(Caller, Relation, Left, Right) :-
    (   Relation == (#=),
        assignment(Left, Right, Variable, Known)
    ->  expression(Known, Caller, Value),
        Variable #= Value,
        Variable >= 0
    ;   expression(Left, Caller, First),
        expression(Right, Caller, Second),
        post(Relation, First, Second)
    ).

% The variable gets no domain first, and so may pass greatest/1.
assignment(Left, Right, Variable, Known) :-
    ( Variable-Known = Left-Right ; Variable-Known = Right-Left ),
    var(Variable),
    ground(Known).

post(#=, Left, Right) :- Left #= Right.
post(#\=, Left, Right) :- Left #\= Right.
post(#<, Left, Right) :- Left #< Right.
post(#=<, Left, Right) :- Left #=< Right.
post(#>, Left, Right) :- Left #> Right.
post(#>=, Left, Right) :- Left #>= Right.

% What is known is worked out at once, which is far cheaper than clpfd's parsing.
expression(Term, Caller, Expression) :-
    (   integer(Term)
    ->  Expression = Term
    ;   var(Term)
    ->  as_fd_variable(Caller, Term),
        Expression = Term
    ;   function(Term, Caller, Translated)
    *-> (   ground(Translated)
        ->  Expression is Translated
        ;   Expression = Translated
        )
    ;   \+ known_function(Term),
        not_evaluable(Caller, fd_evaluable, Term)
    ).

known_function(Term) :-
    functor(Term, Name, Arity),
    memberchk(Name/Arity, [(+)/1, (-)/1, (+)/2, (-)/2, (*)/2, (/)/2, (//)/2, (rem)/2, (**)/2, min/2, max/2, dist/2,
                           quot_rem/3]).

function(+A, Caller, X) :-
    expression(A, Caller, X).
function(-A, Caller, -X) :-
    expression(A, Caller, X).
function(A+B, Caller, X+Y) :-
    expression(A, Caller, X),
    expression(B, Caller, Y).
function(A-B, Caller, X-Y) :-
    expression(A, Caller, X),
    expression(B, Caller, Y).
function(A*B, Caller, X*Y) :-
    expression(A, Caller, X),
    expression(B, Caller, Y).
function(min(A, B), Caller, min(X, Y)) :-
    operands(A, B, Caller, X, Y).
function(max(A, B), Caller, max(X, Y)) :-
    operands(A, B, Caller, X, Y).
function(dist(A, B), Caller, abs(X-Y)) :-
    operands(A, B, Caller, X, Y).
function(A/B, Caller, Quotient) :-
    function(quot_rem(A, B, 0), Caller, Quotient).
function(A//B, Caller, Quotient) :-
    function(quot_rem(A, B, _), Caller, Quotient).
function(A rem B, Caller, Remainder) :-
    function(quot_rem(A, B, Remainder), Caller, _).
function(quot_rem(A, B, Remainder), Caller, Quotient) :-
    operands(A, B, Caller, X, Y),
    divided(X, Y, Quotient, Rest),
    compared(Caller, #=, Remainder, Rest).
function(A**B, Caller, Power) :-
    operands(A, B, Caller, X, Y),
    (   var(X),
        var(Y)
    ->  raise(Caller, instantiation_error)
    ;   var(Y),
        X >= 2
    ->  Y #< 28         % Or clpfd works out a power of 80 million digits as a bound.
    ;   true
    ),
    Power #= X^Y,
    as_fd_variable(Caller, Power).

divided(X, Y, Quotient, Rest) :-
    (   integer(X),
        integer(Y)
    ->  Y > 0,
        divmod(X, Y, Quotient, Rest)
    ;   within(0, inf, Rest),
        Rest #< Y,
        within(0, inf, Quotient),
        X #= Quotient * Y + Rest,
        Quotient #= X // Y
    ).

operands(A, B, Caller, X, Y) :-
    operand(A, Caller, X),
    operand(B, Caller, Y).

operand(Term, Caller, Variable) :-
    expression(Term, Caller, Expression),
    (   compound(Expression)
    ->  within(0, inf, Variable),
        Variable #= Expression
    ;   Variable = Expression,
        Variable #>= 0
    ).

not_evaluable(Caller, Type, Term) :-
    (   callable(Term)
    ->  functor(Term, Name, Arity),
        raise(Caller, type_error(Type, Name/Arity))
    ;   raise(Caller, type_error(Type, Term))
    ).

		 /*******************************
		 *           FORMULAS           *
		 *******************************/

holds(Caller, Formula) :-
    truth_value(Caller, Formula, 1).

truth_value(Caller, Formula, Value) :-
    formula(Formula, Caller, Translated),
    Value #<==> Translated.

formula(Term, Caller, Formula) :-
    (   ( var(Term) ; integer(Term) )
    ->  Term in 0..1,
        Formula = Term
    ;   Term = (#\ Inner)
    ->  formula(Inner, Caller, Negated),
        Formula = (#\ Negated)
    ;   Term =.. [Name, A, B],
        connective(Name, X, Y, Formula)
    ->  formula(A, Caller, X),
        formula(B, Caller, Y)
    ;   Term =.. [Name, A, B],
        comparison(Name, Relation)
    ->  expression(A, Caller, X),
        expression(B, Caller, Y),
        Formula =.. [Relation, X, Y]
    ;   not_evaluable(Caller, fd_bool_evaluable, Term)
    ).

connective(#<=>, X, Y, X #<==> Y).
connective(#\<=>, X, Y, X #\ Y).
connective(##, X, Y, X #\ Y).
connective(#==>, X, Y, X #==> Y).
connective(#\==>, X, Y, X #/\ #\ Y).
connective(#/\, X, Y, X #/\ Y).
connective(#\/\, X, Y, #\ X #\/ #\ Y).
connective(#\/, X, Y, X #\/ Y).
connective(#\\/, X, Y, #\ X #/\ #\ Y).

% A second `#` asks GNU Prolog for more propagation, and means the same.
comparison(Name, Relation) :-
    (   atom_concat(Relation, #, Name)
    ->  true
    ;   Relation = Name
    ),
    memberchk(Relation, [#=, #\=, #<, #=<, #>, #>=]).
