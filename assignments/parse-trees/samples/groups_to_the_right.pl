% expect: balanced missing_answer
% expect: expression wrong_answer
balanced --> [].
balanced --> [open], balanced, [close].

expression(T) --> term(T).
expression(minus(A, B)) --> term(A), [minus], expression(B).
term(T) --> factor(T).
term(times(A, B)) --> factor(A), [times], term(B).
factor(N) --> [N], { integer(N) }.
factor(T) --> [open], expression(T), [close].
