/** <module> The PlDoc comments of a solution */
:- module(mode_lines, [documentation/4, description/3]).

:- use_module(library(apply)).
:- use_module(library(lists)).

:- forall(member(Mode, [++, --, +, -, ?, @, !, :]), op(650, fx, modes:Mode)).

%!  documentation(+Clauses, +Predicate, -Arguments:list(dict), -Summary:string) is nondet.
%
%   One answer for each mode line. An argument has a `name`, a `mode` and a `type`, any of which may be null.

documentation(Clauses, Predicate, Arguments, Summary) :-
    comment(Clauses, Lines),
    partition(is_mode_line, Lines, ModeLines, Prose),
    member(Line, ModeLines),
    mode_line(Line, Predicate, Written),
    maplist(argument, Written, Arguments),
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

is_mode_line(Line) :-
    once(mode_line(Line, _, _)).

%   People also write mode lines after a single `%`. There, only a mode tells one from an example.

mode_line(Line, Predicate, Arguments) :-
    split_string(Line, "", "%!/* \t.", [Bare]),
    (   sub_string(Bare, Length, _, _, " is ")
    ->  sub_string(Bare, 0, Length, _, Declared)
    ;   Declared = Bare
    ),
    split_string(Declared, "", "/ ", [Text]),
    head(Text, Name, Arguments),
    length(Arguments, Arity),
    (   string_concat(Text, "//", Rule), sub_string(Line, _, _, _, Rule)
    ->  Predicate = Name//Arity
    ;   Predicate = Name/Arity
    ),
    once((  member(Mark, ["%!", "%%", "/**"]), string_concat(Mark, _, Line)
         ;  member(Argument, Arguments), moded(Argument, _, _)
         )).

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
    ;   Name = null
    ).
