:- module(gnu_fd_variables,
          [ greatest/1,         % -Integer
            within/3,           % +Low, +High, ?Variable
            as_fd_variable/2,   % +Caller, ?Term
            has_domain/2,       % +Caller, @Term
            must_be_integer/2,  % +Caller, @Term
            must_be_list/2,     % +Caller, @Term
            as_list/3,          % +Caller, @OneOrList, -List
            domain_value/2,     % +Variable, -Value
            raise/2             % +Caller, +Formal
          ]).

/** <module> GNU Prolog's finite-domain variables, as those of clpfd

Arguments are checked before clpfd sees them, so that an error is GNU Prolog's
and names the Caller: the indicator of the predicate that the program called.
*/

:- use_module(library(clpfd)).

greatest(268435455).

%!  within(+Low, +High, ?Variable) is semidet.
%
%   No domain reaches below 0 or above greatest/1.

within(Low, High, Variable) :-
    greatest(Greatest),
    From is max(0, Low),
    To is min(Greatest, High),
    Variable in From..To.

%!  as_fd_variable(+Caller, ?Term) is det.
%
%   A plain variable gets the default domain.

as_fd_variable(Caller, Term) :-
    (   var(Term),
        \+ fd_var(Term)
    ->  greatest(Greatest),
        Term in 0..Greatest
    ;   has_domain(Caller, Term)
    ).

has_domain(Caller, Term) :-
    (   ( integer(Term) ; fd_var(Term) )
    ->  true
    ;   wrong_type(Caller, fd_variable, Term)
    ).

must_be_integer(Caller, Term) :-
    (   integer(Term)
    ->  true
    ;   wrong_type(Caller, integer, Term)
    ).

must_be_list(Caller, Term) :-
    (   is_list(Term)
    ->  true
    ;   '$skip_list'(_, Term, Tail),
        var(Tail)
    ->  raise(Caller, instantiation_error)
    ;   raise(Caller, type_error(list, Term))
    ).

as_list(Caller, Term, List) :-
    (   ( var(Term) ; integer(Term) )
    ->  List = [Term]
    ;   must_be_list(Caller, Term),
        List = Term
    ).

wrong_type(Caller, Type, Term) :-
    (   var(Term)
    ->  raise(Caller, instantiation_error)
    ;   raise(Caller, type_error(Type, Term))
    ).

raise(Caller, Formal) :-
    throw(error(Formal, context(Caller, _))).

%!  domain_value(+Variable, -Value) is multi.
%
%   From the least up.

domain_value(Variable, Value) :-
    fd_dom(Variable, Domain),
    value_in(Domain, Value).

value_in(Domain, Value) :-
    (   Domain = Left \/ Right
    ->  ( value_in(Left, Value) ; value_in(Right, Value) )
    ;   Domain = Low..High
    ->  between(Low, High, Value)
    ;   Value = Domain
    ).
