:- module(grader_sentences, [sentence_queries/3]).

/** <module> Lists that a grammar describes, and lists that it nearly does

Hardly any random list of words is a sentence, and a grammar that is run
backwards begins with a thousand of one kind. So a sentence is drawn token by
token, among the tokens with which the solution can still finish it.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(library(solution_sequences)).
:- use_module('../declaring/oracle').
:- use_module('../declaring/types').
:- use_module(values).

%!  sentence_queries(+Declaration, +Size, -Queries:list) is det.
%
%   In each of Queries the tokens and the `+` arguments are given. There are
%   none unless the declaration is of a grammar rule.

sentence_queries(D, Size, Queries) :-
    (   get_dict(goal, D, phrase(_, Tokens)),
        last(D.arguments, Last),
        Last == Tokens,
        last(D.types, Type),
        token_type(Type, Token)
    ->  first_values(Token, 40, Alphabet),
        statistics(inferences, Start),
        findall(Query,
                ( between(1, 12, _),
                  between(1, Size, Length),
                  statistics(inferences, Now),
                  Now - Start < 3_000_000,
                  sentence_query(D, Size, Alphabet, Length, Query)
                ),
                Found),
        sort(Found, Sentences),
        findall(Query, limit(100, distinct(Query, spliced(Sentences, Size, Query))), Splices),
        append(Sentences, Splices, Queries)
    ;   Queries = []
    ).

token_type(ref(Name), Token) :-
    named_type(Name, Type),
    token_type(Type, Token).
token_type(list(Token, _, _), Token).
token_type(text(chars, list(Token, _, _)), Token).
token_type(text(codes, list(values(Chars), _, _)), values(Codes)) :-
    maplist(char_code, Chars, Codes).

sentence_query(D, Size, Alphabet, Length, Query) :-
    copy_term(D.arguments-D.goal, Query-phrase(Rule, Tokens)),
    once(maplist(input(Size), D.modes, D.types, Query)),
    length(Tokens, Length),
    Viable = viable(Rule, Alphabet, Tokens),
    call(Viable),
    maplist(draw_token(Alphabet, Viable), Tokens).

input(Size, Mode, Type, Value) :-
    (   Mode == in
    ->  random_value(Type, Size, Value)
    ;   true
    ).

draw_token(Alphabet, Viable, Token) :-
    random_permutation(Alphabet, Shuffled),
    once(( member(Token, Shuffled), call(Viable) )).

viable(Rule, Alphabet, Tokens) :-
    bounded(( on_demand(Tokens, Alphabet, List), user:phrase(Rule, List) ), 20_000, true).

% A token gets its value as it is read, since `[X], { integer(X) }` needs one by then.
on_demand(Tokens, Alphabet, List) :-
    freeze(List, next_token(Tokens, Alphabet, List)).

next_token([], _, []).
next_token([Token|Tokens], Alphabet, [Token|List]) :-
    member(Token, Alphabet),
    on_demand(Tokens, Alphabet, List).

% The start of one sentence with the end of another is what a grammar that allows too much accepts.
spliced(Queries, Size, Spliced) :-
    Queries \== [],
    between(1, 1000, _),
    random_member(One, Queries),
    random_member(Other, Queries),
    once(append(Arguments, [First], One)),
    last(Other, Second),
    findall(Front, append(Front, _, First), Fronts),
    findall(Back, append(_, Back, Second), Backs),
    random_member(Start, Fronts),
    random_member(End, Backs),
    append(Start, End, Tokens),
    length(Tokens, Length),
    Length =< Size,
    append(Arguments, [Tokens], Spliced).
