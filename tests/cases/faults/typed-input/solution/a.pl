larger :- read(A), read(B), M is max(A, B), write(M), nl.
smaller(File, Least) :- see(File), read(A), read(B), seen, Least is min(A, B).
