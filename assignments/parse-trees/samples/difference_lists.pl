% expect: balanced right
% expect: noun_phrase right
% expect: sentence right
% expect: expression right
balanced(S, S).
balanced([open|S0], S) :- balanced(S0, [close|S1]), balanced(S1, S).

noun_phrase(np(D, As, N), [D|S0], S) :- determiner(D), modifiers(As, S0, [N|S]), noun(N).
modifiers([], S, S).
modifiers([A|As], [A|S0], S) :- adjective(A), modifiers(As, S0, S).

sentence(s(Subject, VP), S0, S) :-
    noun_phrase(Subject, S0, [V|S1]),
    (   VP = vp(V), intransitive(V), S = S1
    ;   VP = vp(V, Object), transitive(V), noun_phrase(Object, S1, S)
    ).

expression(Tree) --> chain(minus, chain(times, primary), Tree).
chain(Op, Part, Tree) --> call(Part, First), rest(Op, Part, First, Tree).
rest(Op, Part, Left, Tree) --> [Op], !, call(Part, Right), { Node =.. [Op, Left, Right] }, rest(Op, Part, Node, Tree).
rest(_, _, Tree, Tree) --> [].
primary(Tree) --> [open], !, expression(Tree), [close].
primary(N) --> [N], { integer(N) }.
