:- module(gnu_text,
          [ number_atom/2, lower_upper/2, new_atom/1, new_atom/2,
            print/1, print/2, display/1, display/2, format/2, format/3,
            write_to_atom/2, write_to_chars/2, write_to_codes/2,
            writeq_to_atom/2, writeq_to_chars/2, writeq_to_codes/2,
            print_to_atom/2, print_to_chars/2, print_to_codes/2,
            write_term_to_atom/3, write_term_to_chars/3, write_term_to_codes/3,
            format_to_atom/3, format_to_chars/3, format_to_codes/3,
            read_from_atom/2, read_from_chars/2, read_from_codes/2,
            read_atom/1, read_atom/2, read_integer/1, read_integer/2, read_number/1, read_number/2,
            get_key/1, get_key_no_echo/1
          ]).

/** <module> GNU Prolog's predicates for atoms, reading and writing
*/

:- use_module(library(dcg/basics), [digits//1, integer//1, string_without//2]).
:- use_module(library(gensym)).
:- use_module(library(lists)).

number_atom(Number, Atom) :-
    (   var(Atom)
    ->  number_codes(Number, Codes),
        atom_codes(Atom, Codes)
    ;   atom_codes(Atom, Codes),
        number_codes(Number, Codes)
    ).

lower_upper(Lower, Upper) :-
    (   var(Lower)
    ->  downcase_atom(Upper, Lower)
    ;   upcase_atom(Lower, Upper)
    ).

new_atom(Atom) :-
    gensym(term_, Atom).

new_atom(Prefix, Atom) :-
    gensym(Prefix, Atom).

		 /*******************************
		 *           WRITING            *
		 *******************************/

print(Term) :-
    print(current_output, Term).

print(Stream, Term) :-
    write_term(Stream, Term, [portray(true), numbervars(true)]).

display(Term) :-
    display(current_output, Term).

display(Stream, Term) :-
    write_term(Stream, Term, [ignore_ops(true)]).

write_to_atom(Atom, Term) :- with_output_to(atom(Atom), write(Term)).
write_to_chars(Chars, Term) :- with_output_to(chars(Chars), write(Term)).
write_to_codes(Codes, Term) :- with_output_to(codes(Codes), write(Term)).

writeq_to_atom(Atom, Term) :- with_output_to(atom(Atom), writeq(Term)).
writeq_to_chars(Chars, Term) :- with_output_to(chars(Chars), writeq(Term)).
writeq_to_codes(Codes, Term) :- with_output_to(codes(Codes), writeq(Term)).

print_to_atom(Atom, Term) :- with_output_to(atom(Atom), print(Term)).
print_to_chars(Chars, Term) :- with_output_to(chars(Chars), print(Term)).
print_to_codes(Codes, Term) :- with_output_to(codes(Codes), print(Term)).

write_term_to_atom(Atom, Term, Options) :- with_output_to(atom(Atom), write_term(Term, Options)).
write_term_to_chars(Chars, Term, Options) :- with_output_to(chars(Chars), write_term(Term, Options)).
write_term_to_codes(Codes, Term, Options) :- with_output_to(codes(Codes), write_term(Term, Options)).

format_to_atom(Atom, Template, Arguments) :- format(atom(Atom), Template, Arguments).
format_to_chars(Chars, Template, Arguments) :- format(chars(Chars), Template, Arguments).
format_to_codes(Codes, Template, Arguments) :- format(codes(Codes), Template, Arguments).

format(Template, Arguments) :-
    format(current_output, Template, Arguments).

%!  format(+Stream, +Template, +Arguments) is det.
%
%   Template may also hold the conversions of C's printf, such as `%5d`.

format(Stream, Template, Arguments) :-
    (   is_list(Arguments),
        text_to_string(Template, Text),
        sub_string(Text, _, _, _, "%"),
        string_codes(Text, Codes),
        phrase(template(Arguments, Parts, Values), Codes)
    ->  append(Parts, Translated),
        system:format(Stream, Translated, Values)
    ;   system:format(Stream, Template, Arguments)
    ).

template(Arguments, [Part|Parts], Values) -->
    piece(Arguments, Rest, Part, Own),
    !,
    { append(Own, Later, Values) },
    template(Rest, Parts, Later).
template(Arguments, [], Arguments) -->
    [].

% piece(+Arguments, -Rest, -Translated, -Values)
piece(Arguments, Arguments, `%`, []) -->
    "%%".
piece([Argument|Rest], Rest, `~w`, [Text]) -->
    "%",
    conversion(Argument, Text).
piece(Arguments, Rest, [0'~|Directive], Values) -->
    "~",
    (   "*"
    ->  { Count = `*`, Values = [_|Own] }
    ;   digits(Count),
        { Values = Own }
    ),
    [Letter],
    {   (   memberchk(Letter, `nN~t|+`)
        ->  Own = []
        ;   Own = [_]
        ),
        append(Count, [Letter], Directive),
        append(Values, Rest, Arguments)
    }.
piece(Arguments, Arguments, [Code|Codes], []) -->
    [Code],
    string_without(`%~`, Codes).

conversion(Argument, Text) -->
    padding(Padding),
    ( integer(Width) -> [] ; { Width = 0 } ),
    ( "." -> integer(Precision) ; { Precision = 6 } ),
    ( "l" -> [] ; [] ),
    [Letter],
    {   converted(Letter, Precision, Argument, Directive, Values),
        system:format(string(Plain), Directive, Values),
        system:format(string(Text), Padding, [Plain, Width])
    }.

padding("~w~t~*|") --> "-", !.
padding("~`0t~w~*|") --> "0", !.
padding("~t~w~*|") --> [].

converted(0'd, _, Integer, "~d", [Integer]).
converted(0'i, _, Integer, "~d", [Integer]).
converted(0'o, _, Integer, "~8r", [Integer]).
converted(0'x, _, Integer, "~16r", [Integer]).
converted(0'X, _, Integer, "~16R", [Integer]).
converted(0'c, _, Code, "~c", [Code]).
converted(0's, _, Atom, "~a", [Atom]).
converted(0'f, Digits, Number, "~*f", [Digits, Number]).
converted(0'e, Digits, Number, "~*e", [Digits, Number]).

		 /*******************************
		 *           READING            *
		 *******************************/

read_from_atom(Atom, Term) :- read_text(Atom, Term).
read_from_chars(Chars, Term) :- read_text(Chars, Term).
read_from_codes(Codes, Term) :- read_text(Codes, Term).

read_text(Text, Term) :-
    text_to_string(Text, String),
    term_string(Read, String, [module(user)]),
    Term = Read.

read_atom(Atom) :- read_atom(current_input, Atom).
read_integer(Integer) :- read_integer(current_input, Integer).
read_number(Number) :- read_number(current_input, Number).

read_atom(Stream, Atom) :- read_word(Stream, atom, Atom).
read_integer(Stream, Integer) :- read_word(Stream, integer, Integer).
read_number(Stream, Number) :- read_word(Stream, number, Number).

read_word(Stream, Type, Value) :-
    run(Stream, space, _),
    word(Stream, Codes),
    (   Codes \== [],
        name(Read, Codes),
        call(Type, Read)
    ->  Value = Read
    ;   throw(error(syntax_error(expected(Type)), _))
    ).

word(Stream, Codes) :-
    run(Stream, csym, Start),
    peek_string(Stream, 2, Next),
    string_codes(Next, Ahead),
    (   Ahead = [Mark, Digit],
        code_type(Digit, digit),
        (   Start == []
        ->  Mark == 0'-
        ;   Mark == 0'.
        )
    ->  get_code(Stream, Mark),
        word(Stream, Rest),
        append(Start, [Mark|Rest], Codes)
    ;   Start == []
    ->  run(Stream, prolog_symbol, Codes)
    ;   Codes = Start
    ).

run(Stream, Type, Codes) :-
    peek_code(Stream, Code),
    (   Code >= 0,
        code_type(Code, Type)
    ->  get_code(Stream, Code),
        Codes = [Code|Rest],
        run(Stream, Type, Rest)
    ;   Codes = []
    ).

get_key(Code) :-
    get_code(Code).

get_key_no_echo(Code) :-
    get_code(Code).
