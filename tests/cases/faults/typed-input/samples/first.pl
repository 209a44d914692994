larger :- read(A), read(B), A > B, write(A), nl.
smaller(File, Least) :- open(File, read, In), read(In, Least).
% expect: larger missing_answer
% expect: smaller wrong_answer
