% expect: noun_phrase missing_answer
% expect: expression no_termination
noun_phrase(np(D, [], N)) --> [D, N], { determiner(D), noun(N) }.
noun_phrase(np(D, [A], N)) --> [D, A, N], { determiner(D), adjective(A), noun(N) }.

expression(T) --> term(T).
expression(minus(A, B)) --> expression(A), [minus], term(B).
term(T) --> factor(T).
term(times(A, B)) --> term(A), [times], factor(B).
factor(N) --> [N], { integer(N) }.
factor(T) --> [open], expression(T), [close].
