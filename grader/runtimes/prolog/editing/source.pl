/** <module> The clauses of a text, with the place of every subterm */
:- module(grader_source,
          [ source_clauses/3,       % +Text, +Module, -Clauses
            defined_predicates/2,   % +Clauses, -Predicates
            plain_indicator/2,      % +Predicate, -Indicator
            only_renames/1,         % +Clause
            span/3,                 % +Position, -From, -To
            unwrapped/2             % +Position, -Inner
          ]).

:- use_module(library(apply)).
:- use_module(library(lists)).

%!  source_clauses(+Text, +Module, -Clauses:list(dict)) is det.
%
%   Each has `predicate`, `kind` (fact, rule or grammar), `head` and `body` (as Term-Position), `variables`,
%   the `comments` before it, its `line`, and its extent `from` and `to`, full stop included. Declarations
%   of operators take effect in Module. plunit tests are passed over. A directive is a dict with the one key
%   `directive`, and text that is no clause is one with the key `unreadable`, as From-To.

source_clauses(Text, Module, Clauses) :-
    setup_call_cleanup(open_string(Text, In), clauses(In, Module, [], Clauses), close(In)).

clauses(In, Module, Earlier, Clauses) :-
    character_count(In, Before),
    (   catch(read_term(In, Term, [ module(Module), subterm_positions(Position), term_position(Start),
                                    variable_names(Variables), comments(Placed) ]),
              error(syntax_error(_), _), fail)
    ->  stream_position_data(char_count, Start, From),
        findall(Comment, ( member(Place-Comment, Placed), stream_position_data(char_count, Place, At), At < From ), New),
        append(Earlier, New, Comments)
    ;   true
    ),
    character_count(In, To),
    (   Term == end_of_file
    ->  Clauses = []
    ;   ( subsumes_term((:- _), Term) ; subsumes_term((?- _), Term) )
    ->  arg(1, Term, Directive),
        ignore(catch(declare(Directive, Module), _, true)),
        skip_tests(In, Module, Directive),
        Clauses = [_{directive: Directive}|Rest],
        clauses(In, Module, Comments, Rest)
    ;   nonvar(Term),
        unwrapped(Position, Inner),
        parts(Term, Inner, Parts)
    ->  stream_position_data(line_count, Start, Line),
        put_dict(_{variables: Variables, comments: Comments, line: Line, from: From, to: To}, Parts, Clause),
        Clauses = [Clause|Rest],
        clauses(In, Module, [], Rest)
    ;   Clauses = [_{unreadable: Before-To}|Rest],
        clauses(In, Module, [], Rest)
    ).

skip_tests(In, Module, Directive) :-
    (   callable(Directive),
        functor(Directive, begin_tests, _)
    ->  once(( repeat,
               read_term(In, Term, [module(Module), syntax_errors(dec10)]),
               ( Term == end_of_file ; subsumes_term((:- end_tests(_)), Term) )
             ))
    ;   true
    ).

declare(op(Priority, Type, Names), Module) :-
    op(Priority, Type, Module:Names).
declare(module(_, Exports), Module) :-
    forall(member(op(Priority, Type, Names), Exports), op(Priority, Type, Module:Names)).
declare(use_module(library(Name)), Module) :-
    use_module(Module:library(Name)).
declare(use_module(library(Name), Imports), Module) :-
    use_module(Module:library(Name), Imports).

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

%!  only_renames(+Clause) is semidet.
%
%   Clause is a rule that passes its arguments to one goal, as they are.

only_renames(Clause) :-
    _{kind: rule, head: Head-_, body: Goal-_} :< Clause,
    compound(Head),
    compound(Goal),
    compound_name_arguments(Head, _, Arguments),
    term_variables(Head, Variables),
    Arguments == Variables,
    compound_name_arguments(Goal, _, Passed),
    Passed == Arguments.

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
