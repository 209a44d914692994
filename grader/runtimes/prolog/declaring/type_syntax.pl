:- module(grader_type_syntax,
          [ read_types/4        % +Definitions, +Pool, +Written, -Types-Named
          ]).

/** <module> Parse the types that an author writes
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../running/errors').
:- use_module('../generating/generators', [check_generator/1]).
:- use_module(mistake).
:- use_module(type_names).
:- use_module(types).

%!  read_types(+Definitions:list(pair), +Pool:list(atom), +Written:list(pair), -Read) is det.
%
%   Definitions holds Name-Texts, Name-from(Predicate) or Name-generator(Predicate, Near, Size),
%   and Written holds Key-Term. Read is Types-Named, with just the names that Types lead to.
%   `atom` draws its values from Pool.

read_types(Definitions, Pool, Written, Types-Named) :-
    pairs_keys(Definitions, Names),
    maplist(written_type(Names-Pool), Written, Types),
    maplist(definition(Names-Pool), Definitions, All),
    use_types(All),
    forall(member(Name, Names), guarded(Name)),
    include(needed(Types), All, Named),
    Generator = generated(_, _, _, _),
    forall(member(_-Generator, Named), check_generator(Generator)),
    findall(Alternatives,
            (   member(_-Term, Written),
                alternatives([Term], Alternatives)
            ;   member(Name-_, Named),
                memberchk(Name-[Text|Texts], Definitions),
                written_alternatives(Name, [Text|Texts], Alternatives)
            ),
            Used),
    doubt_constants(Names, Used).

needed(Types, Name-_) :-
    member(Type, Types),
    reaches(Type, ref(Name)),
    !.

written_type(Scope, Key-Term, Type) :-
    must_name_type(Key, Scope, Term),
    type(Key, Scope, Term, Type).

% Where only a type makes sense, an unknown word is a typo and not a constant.
must_name_type(Key, Names-Pool, Term) :-
    (   compound(Term),
        ( Term = list(Item) ; Term = list(Item, _, _) ; Term = set(Item) )
    ->  must_name_type(Key, Names-Pool, Item)
    ;   atom(Term),
        type(Key, Names-Pool, Term, const(_))
    ->  append(Names, [atom, integer, float, string, codes, chars, var, term], Known),
        atomic_list_concat(Known, '`, `', Listed),
        misspelt(Key, Term, Known, "`~q` is not a type. Define it under `types`, or use one of `~w`.", [Term, Listed])
    ;   true
    ).

definition(_, Name-from(Predicate), Name-values(Values)) :-
    !,
    Key = [types, Name],
    Goal =.. [Predicate, Value],
    catch(call_with_inference_limit(findall(Value, limit(100_001, support:Goal), Found), 100_000_000, Result),
          Error,
          ( error_sentence(Error, Sentence),
            mistake(Key, "`~q/1` of support.pl raises an error: ~w.", [Predicate, Sentence])
          )),
    !,
    (   ( Result == inference_limit_exceeded ; length(Found, 100_001) )
    ->  mistake(Key, "`~q/1` of support.pl must end, after at most 100,000 answers.", [Predicate])
    ;   list_to_set(Found, Values)
    ).
definition(_, Name-generator(Predicate, Near, Size), Name-generated(Name, Predicate, Near, Most)) :-
    !,
    Most is max(1, Size).
definition(Scope, Name-Texts, Name-Type) :-
    written_alternatives(Name, Texts, Terms),
    choice([types, Name], Scope, Terms, Type).

written_alternatives(Name, Texts, Alternatives) :-
    findall(Term, ( member(Text, Texts), read_text([types, Name], Text, support, Term, _) ), Terms),
    alternatives(Terms, Alternatives).

alternatives(Terms, Parts) :-
    findall(Part, ( member(Term, Terms), alternative(Term, Part) ), Parts).

choice(Key, Scope, Terms, Type) :-
    alternatives(Terms, Parts),
    Scope = Names-_,
    (   beside_constants(Names, Parts, _)
    ->  maplist(constant, Types, Parts)
    ;   maplist(type(Key, Scope), Parts, Types)
    ),
    (   maplist(constant, Types, Constants)
    ->  list_to_set(Constants, Values),
        Type = values(Values)
    ;   Types = [Type]
    ->  true
    ;   Type = any(Types)
    ).

constant(const(Value), Value).

type(Key, Scope, Term, Type) :-
    (   var(Term)
    ->  mistake(Key, "A word with a capital letter is a variable, not a type. Put a constant in single quotes.", [])
    ;   special(Term, Key, Scope, Special)
    ->  Type = Special
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(type(Key, Scope), Arguments, Types),
        (   maplist(constant, Types, Constants)
        ->  compound_name_arguments(Constant, Name, Constants),
            Type = const(Constant)
        ;   Type = con(Name, Types)
        )
    ;   Type = const(Term)
    ).

special(Name, _, Names-_, ref(Name)) :-
    memberchk(Name, Names).
special(atom, _, _-Pool, atom(Pool)).
special(integer, _, _, integer).
special(float, _, _, float).
special(var, _, _, var).
special(term, _, _, term).
special(const(Value), _, _, const(Value)).
special((Left ; Right), Key, Scope, Type) :-
    choice(Key, Scope, [Left, Right], Type).
special(between(Low, High), Key, _, int(Low, High)) :-
    bounds(Key, between(Low, High), Low, High).
special(list(Item), Key, Scope, list(Type, 0, inf)) :-
    type(Key, Scope, Item, Type).
special(list(Item, Shortest, Longest), Key, Scope, list(Type, Least, Longest)) :-
    bounds(Key, list(Item, Shortest, Longest), Shortest, Longest),
    Least is max(0, Shortest),
    type(Key, Scope, Item, Type).
special(set(Item), Key, Scope, set(Type)) :-
    type(Key, Scope, Item, Type).
special(Term, Key, _, text(Kind, list(values(Chars), Least, Longest))) :-
    Term =.. [Kind|Arguments],
    memberchk(Kind, [string, atom, codes, chars]),
    text_arguments(Arguments, Alphabet, Shortest, Longest),
    bounds(Key, Term, Shortest, Longest),
    Least is max(0, Shortest),
    alphabet(Key, Alphabet, Chars).

% With any other arguments, `atom(Name)` and its like are constructors.
text_arguments(Arguments, Alphabet, Shortest, Longest) :-
    (   Arguments = [Alphabet|Lengths],
        string(Alphabet)
    ->  true
    ;   usual_alphabet(Alphabet),
        Lengths = Arguments,
        forall(Lengths = [First|_], integer(First))
    ),
    (   Lengths == []
    ->  Shortest-Longest = 0-inf
    ;   Lengths = [Shortest, Longest]
    ).

% The first ones make the smallest texts. Among the marks are the neighbours of the letters and digits in ASCII.
usual_alphabet("abA 1.B0zZ9,c-yC-Y2-8!?'():;/@[{_-").

% As in a regular expression, `a-z` is a range, and a `-` at either end is itself.
alphabet(Key, Alphabet, Chars) :-
    string_codes(Alphabet, Written),
    ranges(Key, Written, Codes),
    (   Codes == []
    ->  mistake(Key, "An alphabet needs at least one character.", [])
    ;   maplist(char_code, All, Codes),
        list_to_set(All, Chars)
    ).

ranges(_, [], []).
ranges(Key, [First|Rest], Codes) :-
    (   Rest = [0'-, Last|Later]
    ->  (   between(First, Last, Last),
            Last - First < 1000
        ->  numlist(First, Last, Own)
        ;   mistake(Key, "`~c-~c` is not a range of up to 1,000 characters. For `-` itself, put it last.", [First, Last])
        )
    ;   Own-Later = [First]-Rest
    ),
    ranges(Key, Later, Others),
    append(Own, Others, Codes).

bounds(Key, Term, Low, High) :-
    (   integer(Low),
        ( High == inf ; integer(High), Low =< High )
    ->  true
    ;   term_text(Term, Text),
        mistake(Key, "`~w` needs two integers as its bounds, the smaller one first.", [Text])
    ).

guarded(Name) :-
    (   leads_to(ref(Name), [], Name)
    ->  mistake([types, Name], "The type `~q` is one of its own alternatives. For the constant, write `const(~q)`.",
                [Name, Name])
    ;   true
    ).

leads_to(any(Types), Seen, Name) :-
    member(Type, Types),
    leads_to(Type, Seen, Name).
leads_to(ref(Other), Seen, Name) :-
    (   memberchk(Other, Seen)
    ->  Other == Name
    ;   named_type(Other, Type),
        leads_to(Type, [Other|Seen], Name)
    ).
