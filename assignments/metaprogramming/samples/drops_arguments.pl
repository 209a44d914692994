% expect: rename wrong_answer
rename(Term, Name, Renamed) :- functor(Term, _, Arity), functor(Renamed, Name, Arity).
