% expect: larger duplicate_answer
% expect: band wrong
larger(A, B, A) :- A >= B.
larger(A, B, B) :- B >= A.

band(Mark, fail) :- Mark < 40.
band(Mark, pass) :- Mark >= 40, Mark < 70.
band(Mark, distinction) :- Mark >= 70.
