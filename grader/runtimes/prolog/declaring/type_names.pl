:- module(grader_type_names,
          [ doubt_constants/2,  % +Names, +Definitions
            alternative/2,      % +Term, -Part
            beside_constants/3  % +Names, +Alternatives, ?Word
          ]).

/** <module> Tell a type's name from a constant, and warn where one may be meant for the other
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(mistake).

is_text_name(string).
is_text_name(codes).
is_text_name(chars).

%!  beside_constants(+Names, +Alternatives:list, ?Word) is nondet.
%
%   Word names a text type, but stands in a list of plain words, as in `int ; bool ; string`.

beside_constants(Names, Alternatives, Word) :-
    Alternatives = [_, _|_],
    forall(member(Other, Alternatives), is_word(Names, Other)),
    \+ maplist(is_text_name, Alternatives),
    member(Word, Alternatives),
    is_text_name(Word).

is_word(Names, Term) :-
    atom(Term),
    \+ memberchk(Term, [atom, integer, float, var, term|Names]).

%!  doubt_constants(+Names:list, +Definitions:list(list)) is det.
%
%   Each definition is the list of a type's alternatives, as they were written.

doubt_constants(Names, Definitions) :-
    findall(Sentence, ( member(Alternatives, Definitions), doubtful(Names, Alternatives, Sentence) ), Found),
    list_to_set(Found, Sentences),
    (   Sentences == []
    ->  true
    ;   atomic_list_concat(Sentences, ' ', Text),
        doubt("~w", [Text])
    ).

doubtful(Names, Alternatives, Sentence) :-
    (   beside_constants(Names, Alternatives, Word),
        format(string(Meant), "~w(0, inf)", [Word])
    ;   member(Word, Alternatives),
        is_word(Names, Word),
        meant(Names, Alternatives, Word, Meant)
    ),
    format(string(Sentence), "`~q` is taken as a constant. For the type write `~w`, and for the constant `const(~q)`.",
           [Word, Meant, Word]).
doubtful(_, [Term], Sentence) :-
    compound(Term),
    compound_name_arguments(Term, Name, [First|_]),
    is_text_name(Name),
    \+ string(First),
    \+ integer(First),
    format(string(Sentence), "`~q` is taken as a term, not as text. Put an alphabet in double quotes: `~w(\"abc\")`.",
           [Term, Name]).
doubtful(Names, Alternatives, Sentence) :-
    member(Term, Alternatives),
    compound(Term),
    inner(Term, Inner),
    doubtful_inside(Names, Inner, Sentence).

inner(Term, Inner) :-
    (   Term = const(_)
    ->  fail
    ;   Term = list(Item, _, _)
    ->  Inner = Item
    ;   arg(_, Term, Inner)
    ).

doubtful_inside(Names, Term, Sentence) :-
    nonvar(Term),
    findall(Part, alternative(Term, Part), Parts),
    % `string(Text)` is a usual token, so only a whole definition of that form is doubted.
    (   Parts = [One],
        compound(One)
    ->  inner(One, Inner),
        doubtful_inside(Names, Inner, Sentence)
    ;   doubtful(Names, Parts, Sentence)
    ).

%!  alternative(+Term, -Part) is multi.

alternative(Term, Part) :-
    (   subsumes_term((_ ; _), Term)
    ->  arg(_, Term, Side),
        alternative(Side, Part)
    ;   Part = Term
    ).

meant(_, _, Word, Meant) :-
    usual_name(Words, Meant),
    memberchk(Word, Words),
    !.
% Among plain words, one that is like a type's name is still just a word.
meant(Names, Alternatives, Word, Name) :-
    \+ is_text_name(Word),
    ( Alternatives = [_] ; \+ maplist(is_word(Names), Alternatives) ),
    member(Name, [integer, string, atom|Names]),
    sub_atom(Name, 3, _, _, _),
    sub_atom(Word, 0, 2, _, Start),
    sub_atom(Name, 0, 2, _, Start),
    atom_length(Name, Length),
    Length >= 4,
    dwim_match(Word, Name),
    !.

% What other languages and PlDoc call their types.
usual_name([int, number, num, numeric], integer).
usual_name([nat, natural, nonneg], 'between(0, inf)').
usual_name([positive_integer], 'between(1, inf)').
usual_name([digit], 'between(0, 9)').
usual_name([real, double], float).
usual_name([str, text], string).
usual_name([char, character], 'atom(1, 1)').
usual_name([code_list], codes).
usual_name([char_list], chars).
usual_name([bool, boolean], 'true ; false').
usual_name([list], 'list(atom)').
usual_name([atomic], 'atom ; integer').
usual_name([any, compound, callable, nonvar], term).
usual_name([variable], var).
