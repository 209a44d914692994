/** <module> The PlDoc comments of a solution */
:- module(mode_lines, [documentation/4, description/3, commented_name/4]).

:- use_module(library(apply)).
:- use_module(library(lists)).

:- forall(member(Mode, [++, --, +, -, ?, @, !, :]), op(650, fx, modes:Mode)).

%!  documentation(+Clauses, +Predicate, -Arguments:list(dict), -Summary:string) is nondet.
%
%   One answer for each mode line. An argument has a `name`, a `mode` and a `type`, any of which may be null.

documentation(Clauses, Predicate, Arguments, Summary) :-
    comment(Clauses, Lines),
    member(Line, Lines),
    mode_line(Line, Predicate, Written, _),
    maplist(argument, Written, Arguments),
    convlist(prose, Lines, Prose),
    summary(Prose, Summary).

%!  description(+Clauses, +Predicate, -Summary:string) is nondet.
%
%   A comment that opens with the predicate's name, and goes on in words.

description(Clauses, Predicate, Summary) :-
    include(defines(Predicate), Clauses, [First|_]),
    comment([First], Lines),
    summary(Lines, Summary),
    arg(1, Predicate, Name),
    sub_atom(Summary, 0, _, _, Name),
    \+ catch(term_string(_, Summary), error(syntax_error(_), _), fail).

%!  commented_name(+Clauses, +Predicate, +Index, -Name:string) is nondet.
%
%   An argument's name in a comment that has no modes, such as `% last(List, Item): Item ends List`.

commented_name(Clauses, Predicate, Index, Name) :-
    Predicate =.. [_, Functor, Arity],
    comment(Clauses, Lines),
    member(Line, Lines),
    atom_concat(Functor, '(', Opening),
    sub_string(Line, Start, _, _, Opening),
    \+ ( Before is Start - 1, Before >= 0, sub_atom(Line, Before, 1, _, Char), char_type(Char, csym) ),
    sub_string(Line, Start, _, 0, Text),
    opening_head(Text, Functor, Written, _),
    length(Written, Arity),
    maplist(argument, Written, Arguments),
    maplist(get_dict(name), Arguments, Names),
    \+ memberchk(null, Names),
    is_set(Names),
    nth1(Index, Names, Name).

defines(Predicate, Clause) :-
    get_dict(predicate, Clause, Predicate).

comment(Clauses, Lines) :-
    member(Clause, Clauses),
    get_dict(comments, Clause, Comments),
    member(Comment, Comments),
    split_string(Comment, "\n", " \t", Written),
    continued(Written, Lines).

%   A long mode line goes on in the next line that has its mark.

continued([], []).
continued([Line|Rest], Lines) :-
    (   Rest = [Next|Later],
        string_concat(_, ",", Line),
        member(Mark, ["%!", "%%"]),
        string_concat(Mark, _, Line),
        string_concat(Mark, More, Next)
    ->  string_concat(Line, More, Whole),
        continued([Whole|Later], Lines)
    ;   Lines = [Line|Others],
        continued(Rest, Others)
    ).

summary(Prose, Summary) :-
    maplist(unmarked, Prose, Sentences),
    atomic_list_concat(Sentences, "\n", Joined),
    split_string(Joined, "", "\n", [Summary]).

unmarked(Line, Sentence) :-
    split_string(Line, "", "%/* \t", [Sentence]).

%   A mode line is prose too if it goes on in words.

prose(Line, Prose) :-
    (   mode_line(Line, _, _, After)
    ->  split_string(After, "", " \t/.", [Words]),
        \+ memberchk(Words, ["", "is det", "is semidet", "is nondet", "is multi", "is failure", "is undefined"]),
        split_string(Line, "", "%!", [Prose])
    ;   Prose = Line
    ).

%   People also write mode lines after a single `%`. There, only a mode tells one from an example.

mode_line(Line, Predicate, Arguments, After) :-
    split_string(Line, "", "%!/* \t", [Trimmed]),
    once(sub_string(Line, Start, _, _, Trimmed)),
    sub_string(Line, Start, _, 0, Text),
    opening_head(Text, Name, Arguments, Rest),
    split_string(Rest, "", "* ", [After]),
    length(Arguments, Arity),
    (   string_concat("//", _, After)
    ->  Predicate = Name//Arity
    ;   Predicate = Name/Arity
    ),
    once((  member(Mark, ["%!", "%%", "/**"]), string_concat(Mark, _, Line)
         ;  member(Argument, Arguments), moded(Argument, _, _)
         )).

%   Text opens with a head, and Rest follows it. A clause that is commented out is read whole, as a term.

opening_head(Text, Name, Arguments, "") :-
    head(Text, Name, Arguments),
    memberchk(Name, [(:-), (-->)]),
    !.
opening_head(Text, Name, Arguments, Rest) :-
    (   sub_string(Text, Before, 1, _, ")"),
        Length is Before + 1
    ;   member(End, ["//", " is "]),
        sub_string(Text, Length, _, _, End)
    ;   string_length(Text, Length)
    ),
    sub_string(Text, 0, Length, _, Head),
    head(Head, Name, Arguments),
    \+ ( Arguments \== [], \+ string_concat(_, ")", Head) ),
    !,
    sub_string(Text, Length, _, 0, Rest).

head(Text, Name, Arguments) :-
    catch(term_string(Term, Text, [module(modes), variable_names(Variables)]), error(syntax_error(_), _), fail),
    strip_module(Term, _, Head),
    callable(Head),
    catch(Head =.. [Name|Arguments], error(_, _), fail),
    maplist(name_variable, Variables),
    term_variables(Head, Anonymous),
    maplist(=('$VAR'('_')), Anonymous).

name_variable(Name = '$VAR'(Name)).

moded(Term, Mode, Typed) :-
    Term =.. [Mode, Typed],
    memberchk(Mode, [++, --, +, -, ?, @, !, :]).

argument(Term, _{name: Name, mode: Mode, type: Type}) :-
    (   moded(Term, Mode, Typed)
    ->  true
    ;   Mode = null, Typed = Term
    ),
    (   Typed = Named:Written
    ->  format(string(Type), "~W", [Written, [quoted(true), numbervars(true), spacing(next_argument)]])
    ;   Named = Typed, Type = null
    ),
    (   Named = '$VAR'(Variable), Variable \== '_'
    ->  atom_string(Variable, Name)
    ;   Mode \== null, atom(Named), atom_chars(Named, [First|Others]), char_type(First, lower),
        forall(member(Char, Others), char_type(Char, csym))
    ->  upcase_atom(First, Capital),
        string_chars(Name, [Capital|Others])
    ;   Name = null
    ).
