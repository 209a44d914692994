%!  balanced// is nondet.
%
%   Brackets that pair off.

balanced --> [].
balanced --> [open], balanced, [close], balanced.

%!  noun_phrase(?Tree)// is nondet.
%
%   A determiner, any number of adjectives and a noun.

noun_phrase(np(Determiner, Adjectives, Noun)) -->
    [Determiner], { determiner(Determiner) },
    adjectives(Adjectives),
    [Noun], { noun(Noun) }.

adjectives([]) --> [].
adjectives([Adjective|Adjectives]) -->
    [Adjective], { adjective(Adjective) },
    adjectives(Adjectives).

%!  sentence(?Tree)// is nondet.
%
%   A noun phrase and a verb phrase.

sentence(s(Subject, Predicate)) -->
    noun_phrase(Subject),
    verb_phrase(Predicate).

verb_phrase(vp(Verb)) -->
    [Verb], { intransitive(Verb) }.
verb_phrase(vp(Verb, Object)) -->
    [Verb], { transitive(Verb) },
    noun_phrase(Object).

%!  expression(--Tree)// is nondet.
%
%   Products joined by minus, grouped to the left.

expression(Tree) -->
    product(First),
    more_products(First, Tree).

more_products(Tree, Tree) --> [].
more_products(Left, Tree) -->
    [minus],
    product(Right),
    more_products(minus(Left, Right), Tree).

product(Tree) -->
    factor(First),
    more_factors(First, Tree).

more_factors(Tree, Tree) --> [].
more_factors(Left, Tree) -->
    [times],
    factor(Right),
    more_factors(times(Left, Right), Tree).

factor(Integer) --> [Integer], { integer(Integer) }.
factor(Tree) --> [open], expression(Tree), [close].
