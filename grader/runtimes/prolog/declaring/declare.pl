:- module(grader_declare,
          [ load_support/1,     % +Text
            declare/2,          % +Signature, +Keys
            declaration/2,      % +Pairs, -Declaration
            optional_tuple/2,   % +Declaration, +Tuple
            read_goal/4         % +Key, +Text, +Bindings, -Goal
          ]).

/** <module> Parse a problem's signature and its other keys

A _declaration_ is the dict

    declaration{arguments, goal, names, modes, types, named, ways, precondition, valid, optional, output}

`arguments` are variables, which the goals share. `output` is `none` or printed(Output, Expected, Goal).
`names`, `modes` (in, out or both), `types` and `ways` (see meaning.pl) hold one
item for each of them.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(pairs)).
:- use_module('../loading/given').
:- use_module('../loading/load_notes').
:- use_module(mistake).
:- use_module('../loading/program').
:- use_module(oracle).
:- use_module(sources).
:- use_module(type_syntax).
:- use_module(types).
:- use_module('../generating/generators', [sample/2]).
:- use_module('../generating/values', [first_values/3]).
:- use_module('../wire').

%!  load_support(+Text) is det.
%
%   support.pl sees the solution and the given files, and they do not see it.

load_support(Text) :-
    set_module(support:base(user)),
    resume_noting,
    setup_call_cleanup(open_string(Text, Stream),
                       load_files(support:'/given/support.pl', [stream(Stream)]),
                       close(Stream)),
    stop_noting.

%!  declare(+Signature:string, +Keys:dict) is det.
%
%   Reply with the declaration, and with the parts of it that a student's
%   sandbox may see. Keys has types, tokens, precondition, valid, optional, output,
%   compare, forbid and queries; "" stands for a key that is not set. It also has reading (see
%   sources.pl), and closeness (see meaning.pl), which is `none` until floats are known to occur.

declare(Signature, Keys) :-
    authoring(declared(Signature, Keys)).

declared(Signature, Keys) :-
    signature(Signature, Keys.tokens, Plain, Name/Arity, Own),
    input_parameter(Keys.reading, Own, Parameters),
    maplist(parameter, Parameters, Names, Arguments, Written),
    maplist(arg(1), Parameters, Modes),
    pool(Name/Arity, Pool),
    read_types(Keys.types, Pool, Written, Types-Named),
    tokens_are_lists(Keys.tokens, Types),
    reading_goal(Keys.reading, Parameters, Types, Plain, Goal, Form),
    maplist(binding, Names, Arguments, Bindings),
    read_goal(precondition, Keys.precondition, Bindings, Precondition),
    read_goal(valid, Keys.valid, Bindings, Valid),
    read_goal(optional, Keys.optional, Bindings, Optional),
    output_goal(Keys.output, Bindings, Output),
    forall(member(Compared-_, Keys.compare), comparable(Compared, Parameters, Names)),
    maplist(way(Keys.compare, Keys.closeness), Parameters, Types, Ways),
    Declaration = declaration{arguments: Arguments, goal: Goal, names: Names, modes: Modes, types: Types,
                              named: Named, ways: Ways, precondition: Precondition, valid: Valid,
                              optional: Optional, output: Output, form: Form},
    dict_pairs(Declaration, _, Pairs),
    wire_text(Pairs, 'D', Whole),
    wire_text(Arguments-Goal, 'S', Call),
    wire_text(Types, 'T', TypesText),
    public_types(Named, Public),
    wire_text(Public, 'N', NamedText),
    wire_text(Name/Arity, Indicator),
    shown_indicator(Plain, Name/Arity, Shown),
    doubt_given(Name/Arity, Shown),
    maplist(forbidden, Keys.forbid, Forbid),
    maplist(query(Arguments-Form, Bindings), Keys.queries, Queries),
    mentions(Types, Mentions),
    maplist(atom_string, [Name|Names], [NameText|NameTexts]),
    (   maplist(==(exact), Ways)
    ->  Exact = true
    ;   Exact = false
    ),
    (   Goal == Plain
    ->  Reads = false
    ;   Reads = true
    ),
    (   uses_generator(any(Types))
    ->  Generates = true
    ;   Generates = false
    ),
    reply(_{whole: Whole, call: Call, types: TypesText, named: NamedText, indicator: Indicator, shown: Shown,
            name: NameText, arity: Arity, names: NameTexts, modes: Modes, exact: Exact, forbid: Forbid,
            queries: Queries, mentions: Mentions, reads: Reads, generates: Generates}).

%!  declaration(+Pairs, -Declaration:dict) is det.
%
%   Install a declaration that declare/2 replied with. Call it once in a fork.

declaration(Pairs, Declaration) :-
    dict_pairs(Declaration, declaration, Pairs),
    use_types(Declaration.named).

%!  optional_tuple(+Declaration, +Tuple:list) is semidet.
%
%   An answer with these arguments may be given or not.

optional_tuple(D, Tuple) :-
    D.optional \== none,
    copy_term(D.arguments-D.optional, Tuple-Goal),
    bounded(Goal, 2_000_000, true).

parameter(parameter(_, Name, Variable, Type), Name, Variable, Type).

binding(Name, Variable, Name=Variable).

shown_indicator(Goal, Name/Arity, Shown) :-
    (   functor(Goal, Name, Arity)
    ->  format(string(Shown), "~q/~d", [Name, Arity])
    ;   Visible is Arity - 2,
        format(string(Shown), "~q//~d", [Name, Visible])
    ).

% Either mistake would give every program the points, or throw its clauses away.
doubt_given(Name/Arity, Shown) :-
    functor(Head, Name, Arity),
    (   given_predicate(Name, Arity),
        \+ predicate_property(user:Head, dynamic),
        called_from(user:Head, Predicates),
        \+ ( member(Predicate, Predicates), nth_clause(Predicate, _, Ref), student_clause(Ref, _, _) )
    ->  doubt("A given file defines `~w`, and replaces the student's. To have them add to it, list it under \c
               `extends`.", [Shown])
    ;   true
    ),
    forall(( extended(Extended, Count),
             functor(Other, Extended, Count),
             \+ nth_clause(user:Other, _, _)
           ),
           doubt("`extends` names `~q/~d`, for which no file has a clause.", [Extended, Count])).

		 /*******************************
		 *        THE SIGNATURE         *
		 *******************************/

signature(Text, Tokens, Goal, Name/Arity, Parameters) :-
    set_module(grader_mode_line:base(support)),
    op(750, fx, grader_mode_line:[+, -, ?, --, ++, @, :]),
    op(740, xfy, grader_mode_line:(:)),
    op(200, xf, grader_mode_line:(//)),
    read_text(signature, Text, grader_mode_line, Line, Bindings),
    (   subsumes_term(_ is _, Line)
    ->  Line = (Marked is _)
    ;   Marked = Line
    ),
    (   subsumes_term(//(_), Marked)
    ->  Marked = //(Head)
    ;   subsumes_term(_//0, Marked)
    ->  Marked = Head//0
    ;   subsumes_term(_//_, Marked)
    ->  Marked = Rule//_,
        mistake(signature, "Write the rule with its arguments, as in `~w(?Tree:tree)//`.", [Rule])
    ;   Head = Marked
    ),
    (   callable(Head)
    ->  Head =.. [Name|Declared]
    ;   mistake(signature, "Write the predicate with its arguments, as in `last(+List:list(atom), ?Item:atom)`.", [])
    ),
    maplist(argument(Bindings), Declared, Own),
    maplist(arg(3), Own, Variables),
    Call =.. [Name|Variables],
    length(Own, Count),
    (   Head == Marked
    ->  expect(Tokens == "", tokens, "`tokens` is for a grammar rule, whose signature ends with `//`."),
        Goal-Arity-Parameters = Call-Count-Own
    ;   expect(Tokens \== "", signature, "A grammar rule needs `tokens`: the type of the lists that it describes."),
        read_text(tokens, Tokens, support, Type, _),
        Goal = phrase(Call, List),
        Arity is Count + 2,
        append(Own, [parameter(both, 'Tokens', List, tokens-Type)], Parameters)
    ),
    maplist(arg(2), Parameters, Names),
    expect(is_set(Names), signature, "Two arguments have the same name. Give each its own.").

tokens_are_lists(Tokens, Types) :-
    (   Tokens \== "",
        last(Types, Type),
        first_values(Type, 1, [Value]),
        \+ is_list(Value)
    ->  mistake(tokens, "`tokens` is the type of the whole list. Write `list(~w)`.", [Tokens])
    ;   true
    ).

expect(Test, Key, Message) :-
    (   call(Test)
    ->  true
    ;   mistake(Key, Message, [])
    ).

argument(Bindings, Declared, parameter(Mode, Name, _, signature-Type)) :-
    (   compound(Declared),
        Declared =.. [Mark, Typed],
        mark(Mark, Mode),
        subsumes_term(_:_, Typed),
        Typed = Variable:Type,
        member(Name=Known, Bindings),
        Known == Variable
    ->  true
    ;   format(string(Text), "~W", [Declared, [quoted(true), variable_names(Bindings), module(grader_mode_line)]]),
        mistake(signature, "The argument `~w` needs a mode, a name and a type, as in `+List:list(atom)`. \c
                            The modes are `+`, `-`, `?` and `--`.", [Text])
    ).

mark(+, in).
mark(++, in).
mark(@, in).
mark(:, in).
mark(?, both).
mark(-, both).
mark(--, out).

% The atoms that the solution knows of, and three that it may not.
pool(Name/Arity, Pool) :-
    functor(Root, Name, Arity),
    findall(Atom,
            ( own(user:Root),
              called_from(user:Root, Predicates),
              member(Module:Head, Predicates),
              clause(Module:Head, _),
              compound(Head),
              arg(_, Head, Argument),
              sub_term(Atom, Argument),
              atom(Atom)
            ),
            Found),
    list_to_set(Found, Known),
    (   length(First, 40),
        append(First, _, Known)
    ->  true
    ;   First = Known
    ),
    append(First, [a, b, c], Mixed),
    list_to_set(Mixed, Pool).

% The names in the values of Types, which a query may hand over as goals.
mentions(Types, Text) :-
    findall(Name,
            ( member(Type, Types),
              reaches(Type, Part),
              (   Part = con(Name, _)
              ;   known_value(Part, Value),
                  sub_term(Inner, Value),
                  callable(Inner),
                  functor(Inner, Name, _)
              )
            ),
            Found),
    sort(Found, Names),
    wire_text(Names, Text).

known_value(const(Value), Value).
known_value(values(Values), Value) :-
    member(Value, Values).
known_value(generated(Name, Predicate, Near, Most), Value) :-
    sample(generated(Name, Predicate, Near, Most), Values),
    member(Value, Values).

		 /*******************************
		 *        THE OTHER KEYS        *
		 *******************************/

%!  read_goal(+Key, +Text, +Bindings:list, -Goal) is det.
%
%   Goal runs in support.pl and shares the variables of Bindings, or is `none`.

read_goal(_, "", _, none) :-
    !.
read_goal(Key, Text, Bindings, support:Goal) :-
    read_text(Key, Text, support, Goal, Own),
    expect(callable(Goal), Key, "Write a goal, such as `nonvar(List)`."),
    forall(body_goal(support:Goal, Called), must_exist(Key, Called)),
    maplist(share(Key, Goal, Bindings), Own).

output_goal("", _, none) :-
    !.
output_goal(Text, Bindings, printed(Output, Expected, Goal)) :-
    expect(\+ ( member(Name=_, Bindings), memberchk(Name, ['Output', 'Expected']) ), output,
           "`Output` and `Expected` stand for the printed texts here. Give the argument another name."),
    read_goal(output, Text, ['Output'=Output, 'Expected'=Expected|Bindings], Goal),
    expect(sub_var(Output, Goal), output, "Write `same`, `ignored`, or a goal about `Output`, the printed text.").

must_exist(Key, Called) :-
    (   Called = Module:Goal,
        \+ predicate_property(Module:Goal, defined)
    ->  functor(Goal, Name, Arity),
        findall(Known, ( own_predicate(_:Head) , functor(Head, Known, _) ; current_predicate(support:Known/_) ), Among),
        misspelt(Key, Name, Among, "`~q/~d` is not defined. Helpers go in support.pl.", [Name, Arity])
    ;   true
    ).

share(Key, Goal, Bindings, Name=Variable) :-
    (   memberchk(Name=Argument, Bindings)
    ->  Variable = Argument
    ;   occurrences_of_var(Variable, Goal, 1),
        \+ sub_atom(Name, 0, _, _, '_')
    ->  doubt("`~w` appears only once in `~w`, and is not an argument. Is it misspelt?", [Name, Key])
    ;   true
    ).

comparable(Name, Parameters, Names) :-
    (   memberchk(parameter(Mode, Name, _, _), Parameters)
    ->  expect(Mode == out, compare, "Only a `--` argument can be compared in its own way: any other is also given.")
    ;   misspelt(compare, Name, Names, "`~w` is not an argument of the signature.", [Name])
    ).

way(Compare, Closeness, parameter(Mode, Name, _, _), Type, Way) :-
    (   Mode == both,
        reaches(Type, float)
    ->  mistake(signature, "A computed float cannot be given exactly. Write `--~w`, or `+~w` for an input.",
                [Name, Name])
    ;   Mode == out,
        Closeness \== none
    ->  Item = close(Type, Closeness, left)
    ;   Mode == out,
        reaches(Type, float)
    ->  Item = close(Type, closeness(1.0e-9, 1.0e-12, false), left)
    ;   Item = exact
    ),
    (   memberchk(Name-Text, Compare)
    ->  read_text(compare, Text, support, Written, _),
        compared(Written, Item, Way)
    ;   Way = Item
    ).

compared(Written, Item, Way) :-
    (   ( Written == set ; Written == bag )
    ->  Way =.. [Written, Item]
    ;   (   subsumes_term(_/2, Written)
        ->  Written = Closure/2
        ;   Closure = Written
        ),
        expect(callable(Closure), compare, "Write `set`, `bag`, or the name of a predicate of two arguments."),
        forall(body_goal(support:call(Closure, _, _), Called), must_exist(compare, Called)),
        Way = by(support:Closure)
    ).

forbidden(Written, Text) :-
    (   catch(read_text(forbid, Written, support, Term, _), grader_mistake(_), fail),
        ground(Term),
        strip_module(Term, _, Plain),
        ( Plain = Name/Arity ; Plain = Name//Visible, integer(Visible), Arity is Visible + 2 ),
        atom(Name),
        integer(Arity)
    ->  true
    ;   % `=../2` and `\+/1` are one token to Prolog.
        sub_string(Written, Before, 1, 1, "/"),
        sub_atom(Written, 0, Before, _, Name),
        sub_atom(Written, _, 1, 0, Digit),
        atom_number(Digit, Arity)
    ->  true
    ;   mistake(forbid, "`~w` needs a name and an arity, as in `append/3`.", [Written])
    ),
    functor(Head, Name, Arity),
    (   predicate_property(support:Head, defined)
    ->  true
    ;   doubt("`forbid` names `~w`, which is neither built in nor in the library.", [Written])
    ),
    wire_text(Name/Arity, Text).

query(Template, Bindings, Written, Text) :-
    copy_term(Template, Arguments-Goal),
    read_text(queries, Written, support, Read, _),
    (   subsumes_term(?-(_), Read)
    ->  Read = ?-(Query)
    ;   Query = Read
    ),
    (   ( Call = Query ; through_phrase(Query, Call) ),
        subsumes_term(Goal, Call)
    ->  Goal = Call,
        wire_text(Arguments, Text)
    ;   Template = _-Shape,
        (   Shape = (_ = _, Plain)
        ->  Before = "Input = Value, "
        ;   Before-Plain = ""-Shape
        ),
        mistake(queries, "`~w` must be a single call of the form `~w~W`.",
                [Written, Before, Plain, [quoted(true), spacing(next_argument), variable_names(Bindings)]])
    ).

% The other ways to ask a grammar rule about a whole list.
through_phrase(Query, phrase(Rule, Tokens)) :-
    compound(Query),
    Query =.. Parts,
    append(Front, [Tokens, Rest], Parts),
    Rest == [],
    (   Front = [phrase, Rule]
    ->  true
    ;   Front \== [],
        Rule =.. Front
    ).
