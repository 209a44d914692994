% expect: balanced right
% expect: noun_phrase right
% expect: sentence right
% expect: expression right
balanced --> depth(0).
depth(0) --> [].
depth(N) --> [open], { M is N + 1 }, depth(M).
depth(N) --> [close], { N > 0, M is N - 1 }, depth(M).

word(Class, W) --> { call(Class, W) }, [W].
noun_phrase(np(D, As, N)) --> word(determiner, D), adjectives(As), word(noun, N).
adjectives([A|As]) --> word(adjective, A), adjectives(As).
adjectives([]) --> [].
sentence(s(S, vp(V))) --> noun_phrase(S), word(intransitive, V).
sentence(s(S, vp(V, O))) --> noun_phrase(S), word(transitive, V), noun_phrase(O).

:- table expression//1, term//1.
expression(minus(A, B)) --> expression(A), [minus], term(B).
expression(T) --> term(T).
term(times(A, B)) --> term(A), [times], atom(B).
term(T) --> atom(T).
atom(N) --> [N], { number(N) }.
atom(T) --> [open], expression(T), [close].
