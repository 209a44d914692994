:- module(grader_paths,
          [ trace_solution/1,   % +Goal
            new_path/3,         % +Goal, +Most, +Budget
            path_count/1,       % -Count
            solution_integers/2 % +Goal, -Integers
          ]).

/** <module> Whether a query leads the solution along a path that no earlier query took

The solution's rules are copied to a module of their own, with a mark at each
clause, branch and comparison. A _path_ is three marks in a row. The copy only
helps to choose queries: no answer is ever taken from it.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(solution_sequences)).
:- use_module('../loading/program', [called_from/2, body_goal/2, own/1]).

%!  trace_solution(+Goal) is det.
%
%   Copy the predicates that Goal leads to. Call it once in a fork.

trace_solution(Goal) :-
    trie_new(Paths),
    nb_setval('$grader_paths', trail(0, Paths, false)),
    set_module(grader_traced:base(user)),
    forall(( solution_rule(Goal, Head, Body), catch(traced_clause(Head, Body), error(_, _), fail) ), true).

solution_predicate(Goal, Predicate) :-
    distinct(Predicate,
             ( body_goal(user:Goal, Root),
               Root \== opaque,
               own(Root),
               called_from(Root, Predicates),
               member(Predicate, Predicates)
             )).

% A table of facts has no paths, and a copy of a tabled or `=>` predicate would mean something else.
solution_rule(Goal, Head, Body) :-
    solution_predicate(Goal, Module:Head),
    \+ ( member(Property, [number_of_rules(0), dynamic, tabled, ssu]), predicate_property(Module:Head, Property) ),
    clause(Module:Head, Body).

traced_clause(Head, Body) :-
    marked(Body, Marked),
    assertz(grader_traced:(Head :- Marked)).

marked(Body, (grader_paths:pass(Mark), Traced)) :-
    next_mark(Mark),
    traced(Body, Traced).

next_mark(Mark) :-
    flag('$grader_mark', Mark, Mark + 3).

traced(Goal, Traced) :-
    (   var(Goal)
    ->  Traced = Goal
    ;   Goal = (First, Rest)
    ->  traced(First, One),
        traced(Rest, Other),
        Traced = (One, Other)
    ;   Goal = (Left ; Right)
    ->  branch(Left, One),
        branch(Right, Other),
        Traced = (One ; Other)
    ;   condition(Goal, Arrow, If, Then)
    ->  traced(If, One),
        marked(Then, Other),
        Traced =.. [Arrow, One, Other]
    ;   comparison(Goal, Left, Right)
    ->  next_mark(Mark),
        Traced = (grader_paths:compared(Mark, Left, Right), Goal)
    ;   Traced = Goal
    ).

branch(Goal, Traced) :-
    (   condition(Goal, _, _, _)
    ->  traced(Goal, Traced)
    ;   marked(Goal, Traced)
    ).

condition(Goal, Arrow, If, Then) :-
    compound(Goal),
    compound_name_arguments(Goal, Arrow, [If, Then]),
    memberchk(Arrow, [->, *->]).

comparison(Goal, Left, Right) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Left, Right]),
    memberchk(Name, [<, >, =<, >=, =:=, =\=]).

% Less, equal and greater are three paths: only equal sides tell `<` from `=<`.
compared(Mark, Left, Right) :-
    Outcome is Mark + 1 + integer(sign(Left - Right)),
    pass(Outcome).

pass(Mark) :-
    nb_getval('$grader_paths', Trail),
    Trail = trail(Before, Paths, _),
    Path is (Before /\ 0xffffffff) << 16 + Mark,
    nb_setarg(1, Trail, Path),
    (   trie_insert(Paths, Path)
    ->  nb_setarg(3, Trail, true)
    ;   true
    ).

%!  new_path(+Goal, +Most, +Budget) is semidet.
%
%   On the way to its first Most answers, Goal takes a path for the first time. Nothing is bound.

new_path(Goal, Most, Budget) :-
    nb_getval('$grader_paths', Trail),
    nb_setarg(1, Trail, 0),
    nb_setarg(3, Trail, false),
    catch(call_with_inference_limit(forall(limit(Most, grader_traced:Goal), true), Budget, _), _, true),
    !,
    arg(3, Trail, true).

path_count(Count) :-
    nb_getval('$grader_paths', trail(_, Paths, _)),
    trie_property(Paths, value_count(Count)).

%!  solution_integers(+Goal, -Integers:list) is det.
%
%   The integers in the rules that Goal leads to. Off-by-one bugs show next to them.

solution_integers(Goal, Integers) :-
    findall(Integer, ( solution_rule(Goal, Head, Body), sub_term(Integer, Head-Body), integer(Integer) ), Found),
    sort(Found, Integers).
