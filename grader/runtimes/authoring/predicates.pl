/** <module> What a solution says of its predicates: their PlDoc comments, and hints from their clauses */
:- module(predicates, [predicate/2]).

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).

:- forall(member(Mode, [++, --, +, -, ?, @, !, :]), op(650, fx, pldoc:Mode)).

%!  predicate(+Clauses, -Predicate:dict) is nondet.
%
%   One for each predicate, in the order of the text. Each of its `arguments` has a `name`, and a `mode`, a
%   `type` and a `hint` (list or number), any of which may be null.

predicate(Clauses, _{name: Text, documented: Documented, summary: Summary, helper: Helper, arguments: Arguments}) :-
    findall(Predicate, ( member(Clause, Clauses), get_dict(predicate, Clause, Predicate) ), All),
    list_to_set(All, Predicates),
    member(Name/Arity, Predicates),
    format(string(Text), "~q", [Name]),
    partition([Clause]>>get_dict(predicate, Clause, Name/Arity), Clauses, Own, Others),
    truth(calls(Others, Name/Arity), Helper),
    findall(Modes-About, documentation(Clauses, Name/Arity, Modes, About), Lines),
    truth(Lines \== [], Documented),
    (   Lines = [_-Summary|_]
    ->  true
    ;   Summary = ""
    ),
    findall(Argument, ( between(1, Arity, Index), argument(Own, Lines, Index, Argument) ), Arguments).

truth(Goal, Truth) :-
    (   call(Goal)
    ->  Truth = true
    ;   Truth = false
    ).

calls(Clauses, Name/Arity) :-
    member(Clause, Clauses),
    get_dict(body, Clause, Body-_),
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Name, Arity, _).

%   One answer for each mode line of the predicate.

documentation(Clauses, Name/Arity, Modes, Summary) :-
    member(Clause, Clauses),
    get_dict(comments, Clause, Comments),
    member(Comment, Comments),
    split_string(Comment, "\n", " \t", Lines),
    exclude([Line]>>mode_line(Line, _), Lines, Prose),
    member(ModeLine, Lines),
    mode_line(ModeLine, Head),
    Head =.. [Name|Modes],
    length(Modes, Arity),
    maplist([Marked, Bare]>>split_string(Marked, "", "%/* \t", [Bare]), Prose, Sentences),
    atomic_list_concat(Sentences, "\n", Joined),
    split_string(Joined, "", "\n", [Summary]).

mode_line(Line, Head) :-
    member(Mark, ["%!", "%%", "/**"]),
    string_concat(Mark, Text, Line),
    catch(term_string(Term, Text, [module(pldoc), variable_names(Variables)]), error(syntax_error(_), _), fail),
    compound(Term),
    maplist([Variable = '$VAR'(Variable)]>>true, Variables),
    (   Term = (Head is _)
    ->  true
    ;   Head = Term
    ).

argument(Own, Lines, Index, _{name: Name, mode: Mode, type: Type, hint: Hint}) :-
    findall(Declared, ( member(Modes-_, Lines), nth1(Index, Modes, Term), declared(Term, Declared) ), Declarations),
    findall(Each, member(argument(Each, _, _), Declarations), Every),
    sort(Every, Distinct),
    merged_mode(Distinct, Mode),
    first_or(null, Type, ( member(argument(_, _, Type), Declarations), Type \== null )),
    format(string(Numbered), "Arg~d", [Index]),
    first_or(Numbered, Name, ( member(argument(_, Name, _), Declarations) ; variable_name(Own, Index, Name) )),
    first_or(null, Hint, hint(Own, Index, Hint)).

first_or(Default, Value, Goal) :-
    (   call(Goal)
    ->  true
    ;   Value = Default
    ).

declared(Term, argument(Mode, Name, Type)) :-
    (   Term =.. [Mode, Typed], Mode \== '$VAR'
    ->  true
    ;   Mode = null, Typed = Term
    ),
    (   Typed = '$VAR'(Variable):Written
    ->  format(string(Type), "~W", [Written, [quoted(true), numbervars(true), spacing(next_argument)]])
    ;   Typed = '$VAR'(Variable),
        Type = null
    ),
    atom_string(Variable, Name).

merged_mode(Modes, Mode) :-
    (   Modes = [Only]
    ->  Mode = Only
    ;   Modes == []
    ->  Mode = null
    ;   Mode = (?)
    ).

head_argument(Own, Index, Clause, Argument) :-
    member(Clause, Own),
    get_dict(head, Clause, Head-_),
    arg(Index, Head, Argument).

variable_name(Own, Index, Name) :-
    head_argument(Own, Index, Clause, Argument),
    get_dict(variables, Clause, Variables),
    member(Written = Variable, Variables),
    Variable == Argument,
    \+ sub_atom(Written, 0, _, _, '_'),
    atom_string(Written, Name).

hint(Own, Index, Hint) :-
    head_argument(Own, Index, Clause, Argument),
    (   nonvar(Argument), ( Argument == [] ; Argument = [_|_] )
    ->  Hint = (list)
    ;   ( number(Argument) ; var(Argument), in_arithmetic(Clause, Argument) )
    ->  Hint = number
    ).

in_arithmetic(Clause, Variable) :-
    get_dict(body, Clause, Body-_),
    sub_term(Goal, Body),
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [is, <, >, =<, >=, =:=, =\=]),
    contains_var(Variable, Goal).
