:- module(grader_random_text,
          [ random_text/3,      % +Alphabet, +Length, -Chars
            other_case/2        % +Chars, -Other
          ]).

/** <module> Random text of the kinds that programs treat in their own ways

Characters drawn evenly from a large alphabet hardly ever repeat, or make words or numbers.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).

%!  random_text(+Alphabet:list, +Length, -Chars:list) is det.

random_text(Alphabet, Length, Chars) :-
    random_member(Style, [any, few, few, one_class, words, words, mirrored]),
    (   styled(Style, Alphabet, Length, Styled)
    ->  Chars = Styled
    ;   styled(any, Alphabet, Length, Chars)
    ).

styled(any, Alphabet, Length, Chars) :-
    length(Chars, Length),
    maplist(one_of(Alphabet), Chars).
styled(few, Alphabet, Length, Chars) :-
    random_between(1, 3, Count),
    styled(any, Alphabet, Count, Few),
    (   maybe,
        other_case(Few, Others),
        subset(Others, Alphabet)
    ->  append(Few, Others, Both)
    ;   Both = Few
    ),
    styled(any, Both, Length, Chars).
styled(one_class, Alphabet, Length, Chars) :-
    random_member(Class, [lower, upper, alpha, digit, punct]),
    include(in_class(Class), Alphabet, Some),
    styled(any, Some, Length, Chars).
styled(words, Alphabet, Length, Chars) :-
    memberchk(' ', Alphabet),
    length(Chars, Length),
    maplist(in_sentence(Alphabet), Chars).
styled(mirrored, Alphabet, Length, Chars) :-
    Half is Length // 2,
    Odd is Length mod 2,
    random_text(Alphabet, Half, Front),
    styled(any, Alphabet, Odd, Middle),
    reverse(Front, Back),
    append([Front, Middle, Back], Chars).

in_sentence(Alphabet, Char) :-
    random_member(Class, [lower, lower, lower, lower, lower, space, space, upper, any]),
    (   Class == space
    ->  Char = ' '
    ;   between(1, 20, _),
        random_member(Char, Alphabet),
        in_class(Class, Char)
    ->  true
    ;   random_member(Char, Alphabet)
    ).

in_class(any, _) :-
    !.
in_class(Class, Char) :-
    char_type(Char, Class).

one_of(Items, Item) :-
    random_member(Item, Items).

%!  other_case(+Chars:list, -Other:list) is semidet.
%
%   One letter, chosen at random, is in the other case.

other_case(Chars, Other) :-
    findall(Changed,
            ( select(Char, Chars, Turned, Changed),
              ( upcase_atom(Char, Turned) ; downcase_atom(Char, Turned) ),
              Turned \== Char
            ),
            Choices),
    random_member(Other, Choices).
