/** <module> The clauses of a text, with the place of every subterm */
:- module(source, [source_clauses/2, defined_predicates/2, plain_indicator/2, span/3, unwrapped/2]).

:- use_module(library(apply)).
:- use_module(library(lists)).

%!  source_clauses(+Text, -Clauses:list(dict)) is det.
%
%   Each has `predicate`, `kind` (fact, rule or grammar), `head` and `body` (as Term-Position), `variables`,
%   the `comments` before it, its `line`, and its extent `from` and `to`, full stop included. Declarations
%   of operators take effect. What cannot be read is passed over, and so are plunit tests. A directive is a dict
%   of its own, with the one key `directive`.

source_clauses(Text, Clauses) :-
    setup_call_cleanup(open_string(Text, In), clauses(In, [], Clauses), close(In)).

clauses(In, Earlier, Clauses) :-
    read_term(In, Term, [ module(solution), syntax_errors(dec10), subterm_positions(Position),
                          term_position(Start), variable_names(Variables), comments(Placed) ]),
    character_count(In, To),
    stream_position_data(char_count, Start, From),
    findall(Comment, ( member(Place-Comment, Placed), stream_position_data(char_count, Place, At), At < From ), New),
    append(Earlier, New, Comments),
    (   Term == end_of_file
    ->  Clauses = []
    ;   ( subsumes_term((:- _), Term) ; subsumes_term((?- _), Term) )
    ->  arg(1, Term, Directive),
        ignore(catch(declare(Directive), _, true)),
        skip_tests(In, Directive),
        Clauses = [_{directive: Directive}|Rest],
        clauses(In, Comments, Rest)
    ;   unwrapped(Position, Inner),
        parts(Term, Inner, Parts)
    ->  stream_position_data(line_count, Start, Line),
        put_dict(_{variables: Variables, comments: Comments, line: Line, from: From, to: To}, Parts, Clause),
        Clauses = [Clause|Rest],
        clauses(In, [], Rest)
    ;   clauses(In, [], Clauses)
    ).

skip_tests(In, Directive) :-
    (   callable(Directive),
        functor(Directive, begin_tests, _)
    ->  once(( repeat,
               read_term(In, Term, [module(solution), syntax_errors(dec10)]),
               ( Term == end_of_file ; subsumes_term((:- end_tests(_)), Term) )
             ))
    ;   true
    ).

declare(op(Priority, Type, Names)) :-
    op(Priority, Type, solution:Names).
declare(module(_, Exports)) :-
    forall(member(op(Priority, Type, Names), Exports), op(Priority, Type, solution:Names)).
declare(use_module(library(Name))) :-
    use_module(solution:library(Name)).
declare(use_module(library(Name), Imports)) :-
    use_module(solution:library(Name), Imports).

parts(Term, Position, _{predicate: Predicate, kind: Kind, head: Head-HeadPosition, body: Body}) :-
    callable(Term),
    (   Term =.. [Neck, Left, Goals],
        neck(Neck, Kind)
    ->  Position = term_position(_, _, _, _, [LeftPosition, BodyPosition]),
        Body = Goals-BodyPosition,
        (   subsumes_term((_, _), Left)    % with a guard, or with what a grammar rule pushes back
        ->  Left = (Head, _),
            unwrapped(LeftPosition, term_position(_, _, _, _, [HeadPosition, _]))
        ;   Head = Left, HeadPosition = LeftPosition
        )
    ;   Kind = fact, Head = Term, HeadPosition = Position, Body = none
    ),
    callable(Head),
    functor(Head, Name, Arity, _),
    (   Kind == grammar
    ->  Predicate = Name//Arity
    ;   Predicate = Name/Arity
    ).

neck((:-), rule).
neck((=>), rule).
neck((-->), grammar).

%!  defined_predicates(+Clauses, -Predicates:list) is det.
%
%   In the order of the text.

defined_predicates(Clauses, Predicates) :-
    convlist(get_dict(predicate), Clauses, All),
    list_to_set(All, Predicates).

%!  plain_indicator(+Predicate, -Indicator) is det.
%
%   A grammar rule has two more arguments than it shows.

plain_indicator(Predicate, Name/Arity) :-
    (   Predicate = Name//Shown
    ->  Arity is Shown + 2
    ;   Predicate = Name/Arity
    ).

%!  span(+Position, -From, -To) is det.

span(Position, From, To) :-
    arg(1, Position, From),
    arg(2, Position, To).

%!  unwrapped(+Position, -Inner) is det.
%
%   Inner is Position without the parentheses around it.

unwrapped(Position, Inner) :-
    (   Position = parentheses_term_position(_, _, Within)
    ->  unwrapped(Within, Inner)
    ;   Inner = Position
    ).
