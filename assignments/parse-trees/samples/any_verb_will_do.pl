% expect: noun_phrase right
% expect: sentence wrong_answer
noun_phrase(np(D, As, N)) --> [D], { determiner(D) }, adjectives(As), [N], { noun(N) }.
adjectives([]) --> [].
adjectives([A|As]) --> [A], { adjective(A) }, adjectives(As).

verb(V) --> [V], { intransitive(V) ; transitive(V) }.
sentence(s(S, vp(V))) --> noun_phrase(S), verb(V).
sentence(s(S, vp(V, O))) --> noun_phrase(S), verb(V), noun_phrase(O).
