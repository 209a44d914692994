:- module(grader_program,
          [ inspect/3,          % +Head, +Mentions, +Forbid
            own/1,              % +Goal
            own_predicate/1,    % -Head
            student_clause/3,   % +Ref, -File, -Line
            called_from/3,      % +Goal, +Barred, -Predicates
            body_goal/2,        % +Body, -Goal
            called_from/2,      % +Goal, -Predicates
            mentioned/2,        % +Term, -Names
            definitions/0,
            clause_places/1     % +Indicator
          ]).

/** <module> Static analysis of a loaded program

Heads and goals are qualified with their module.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(ordsets)).
:- use_module(library(prolog_wrap)).
:- use_module(constraints, [written_constraint/2]).
:- use_module(forbid, [forbidden_use/3, has_hooks/1]).
:- use_module(given, [given_predicate/2, extended/2]).
:- use_module(load, [student_file/2]).
:- use_module(state, [isolation/2, changes_nothing/1]).
:- use_module('../wire').

:- dynamic
    indexed/0,
    named/2.                    % Name, Head

%!  inspect(+Indicator, +Mentions, +Forbid:list) is det.
%
%   Reply with how the predicate has to be run. Mentions holds the goals that
%   queries may hand to it. Walking the clauses also loads the libraries that
%   they call, so that no query pays for that.

inspect(Name/Arity, Mentions, Forbid) :-
    functor(Head, Name, Arity),
    (   reachable(Head, Private)
    ->  called_from(user:Head, Predicates),
        findall(Goal-Ref, ( member(Caller, Predicates), calls(Caller, Goal, Ref) ), Calls),
        findall(Use, forbidden_use(Calls, Forbid, Use), Uses),
        truth(( memberchk(opaque-_, Calls) ; Forbid \== [], has_hooks(Calls) ), Opaque),
        mentioned(Name-Mentions, Names),
        isolation(Names, Isolation),
        subtract(Names, [see, set_input], Unread),      % grader_input:feed/1 undoes these.
        isolation(Unread, WhenFed),
        truth(( member(Word, Names), named(Word, Own), predicate_property(Own, tabled) ), Tabled),
        truth(( member(Word, Names), ( given_predicate(Word, _) ; extended(Word, _) ) ), Given),
        truth(( Private-Tabled-Isolation == false-false-none, forall(member(Goal-_, Calls), harmless(Goal)) ), Pure),
        findall([File, Line], first_line(user:Head, File, Line), Place),
        reply(_{defined: true, private: Private, isolation: Isolation, isolation_when_fed: WhenFed, tabled: Tabled,
                opaque: Opaque, pure: Pure, given: Given, forbidden: Uses, place: Place})
    ;   reply(_{defined: false})
    ).

harmless(Goal) :-
    Goal \== opaque,
    (   own(Goal)
    ->  true
    ;   changes_nothing(Goal)
    ).

truth(Goal, Truth) :-
    (   \+ Goal
    ->  Truth = false
    ;   Truth = true
    ).

reachable(Head, false) :-
    own(user:Head),
    !.
reachable(Head, true) :-
    own_predicate(Module:Head),
    !,
    functor(Head, Name, Arity),
    export(Module:Name/Arity),
    catch(user:import(Module:Name/Arity), error(_, _), fail).

%!  own(+Goal) is semidet.
%
%   The program or a given file defines Goal, and not a library.

own(Module:Goal) :-
    callable(Goal),
    Goal \= catch(_, _, _),
    current_predicate(_, Module:Goal),
    predicate_property(Module:Goal, implementation_module(Home)),
    module_property(Home, class(user)).

own_predicate(Head) :-
    (   indexed
    ->  true
    ;   assertz(indexed),
        forall(defined_here(Name, Found), assertz(named(Name, Found)))
    ),
    named(_, Head).

defined_here(Name, Module:Head) :-
    module_property(Module, class(user)),
    (   Module == user
    ->  true
    ;   module_property(Module, file(_))
    ),
    current_predicate(Module:Name/Arity),
    \+ sub_atom(Name, 0, _, _, $),
    \+ memberchk(Name, [catch, message_hook, prolog_load_file, prolog_exception_hook, file_search_path]),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)).

student_clause(Ref, File, Line) :-
    clause_property(Ref, file(Path)),
    student_file(Path, File),
    clause_property(Ref, line_count(Line)).

first_line(Head, File, Line) :-
    once(( nth_clause(Head, _, Ref), student_clause(Ref, File, Line) )).

%!  definitions is det.
%
%   Reply with each predicate of the student's files.

definitions :-
    forall(( own_predicate(Module:Head), first_line(Module:Head, File, Line) ),
           ( functor(Head, Name, Arity),
             atom_string(Name, Text),
             reply(_{name: Text, arity: Arity, file: File, line: Line})
           )).

%!  clause_places(+Indicator) is det.
%
%   Reply with where each of the student's clauses begins that the predicate leads to.

clause_places(Name/Arity) :-
    functor(Root, Name, Arity),
    called_from(user:Root, Predicates),
    forall(( member(Head, Predicates), nth_clause(Head, _, Ref), student_clause(Ref, File, Line) ),
           reply(_{file: File, line: Line})).

		 /*******************************
		 *          THE CALLS           *
		 *******************************/

%!  called_from(+Goal, -Predicates:list) is det.
%
%   The own predicates that Goal leads to by calls that are visible in the clauses.

called_from(Goal, Predicates) :-
    home(Goal, Root),
    closure([Root], callees, [Root], Indicators),
    maplist(indicator_head, Indicators, Predicates).

%!  called_from(+Goal, +Barred:list, -Predicates:list) is det.
%
%   The own predicates that Goal may lead to without passing one of Barred, each of which is Name/Arity.
%   A call that is put together while the program runs may lead to any predicate that is mentioned.

called_from(Goal, Barred, Predicates) :-
    home(Goal, Root),
    closure([Root], possible_callees(Barred), [Root], Indicators),
    maplist(indicator_head, Indicators, Predicates).

possible_callees(Barred, Indicator, Home:Callee) :-
    (   callees(Indicator, Home:Callee)
    ;   indicator_head(Indicator, Head),
        once(calls(Head, opaque, _)),
        Indicator = _:Name/_,
        mentioned(Name, Names),
        member(Other, Names),
        named(Other, Named),
        home(Named, Home:Callee)
    ),
    \+ memberchk(Callee, Barred).

home(Module:Goal, Home:Name/Arity) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    functor(Goal, Name, Arity).

indicator_head(Module:Name/Arity, Module:Head) :-
    functor(Head, Name, Arity).

callees(Indicator, Callee) :-
    indicator_head(Indicator, Head),
    calls(Head, Goal, _),
    (   own(Goal)
    ->  true
    ;   added_to_library(Goal)
    ),
    home(Goal, Callee).

added_to_library(Module:Goal) :-
    current_predicate(_, Module:Goal),
    (   predicate_property(Module:Goal, file(Path))
    ->  student_file(Path, _)
    ;   predicate_property(Module:Goal, number_of_rules(Count)),
        Count > 0
    ).

closure([], _, Seen, Seen).
closure([Item|Items], Step, Seen0, Seen) :-
    findall(Next, call(Step, Item, Next), Found),
    sort(Found, Sorted),
    ord_union(Seen0, Sorted, Seen1, New),
    append(New, Items, Rest),
    closure(Rest, Step, Seen1, Seen).

calls(Module:Head, Goal, Ref) :-
    \+ predicate_property(Module:Head, number_of_rules(0)),
    clause(Module:Head, Body, Ref),
    Body \== true,
    body_goal(Module:Body, Goal).
calls(Module:Head, Goal, wrapper) :-
    current_predicate_wrapper(Module:Head, Name, _, Body),
    Name \== (table),
    body_goal(Module:Body, Goal).

%!  body_goal(+Body, -Goal) is nondet.
%
%   Goal is called by Body, or handed to a predicate that calls it. It is
%   `opaque` where that is known only when the program runs.

body_goal(Qualified, Found) :-
    strip_module(Qualified, Module, Goal),
    (   ( var(Goal) ; Goal = _:_ )
    ->  Found = opaque
    ;   written_constraint(Module:Goal, Constraint)
    ->  Found = Constraint
    ;   callable(Goal),
        \+ compound_name_arity_zero(Goal),
        (   Found = Module:Goal
        ;   catch(predicate_property(Module:Goal, defined), _, fail),
            predicate_property(Module:Goal, meta_predicate(Specifiers)),
            \+ plain_format(Goal),
            arg(N, Specifiers, Specifier),
            arg(N, Goal, Argument),
            handed_goal(Specifier, Module:Argument, Found)
        )
    ).

% Only `~@` calls an argument.
plain_format(Goal) :-
    ( Goal = format(Template, _) ; Goal = format(_, Template, _) ),
    ground(Template),
    catch(text_to_string(Template, Text), error(_, _), fail),
    \+ sub_string(Text, _, _, _, @).

compound_name_arity_zero(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, _, 0).

handed_goal(Extra, Qualified, Found) :-
    integer(Extra),
    strip_module(Qualified, Module, Closure),
    (   callable(Closure),
        Closure \= _:_,
        \+ compound_name_arity_zero(Closure)
    ->  Closure =.. Parts,
        length(More, Extra),
        append(Parts, More, All),
        Goal =.. All,
        body_goal(Module:Goal, Found)
    ;   Found = opaque
    ).
handed_goal(^, Module:Goal, Found) :-
    (   nonvar(Goal),
        Goal = _^Inner
    ->  handed_goal(^, Module:Inner, Found)
    ;   body_goal(Module:Goal, Found)
    ).
handed_goal(//, Module:Body, Found) :-
    (   nonvar(Body),
        catch(dcg_translate_rule((rule --> Body), (_ :- Goal)), error(_, _), fail),
        Goal \= phrase(_, _, _)
    ->  body_goal(Module:Goal, Found)
    ;   Found = opaque
    ).
handed_goal(:, _, opaque).

		 /*******************************
		 *          THE NAMES           *
		 *******************************/

% Every name that Term leads to, as a goal or as data: a goal may be built from either.
mentioned(Term, Names) :-
    ignore(own_predicate(_)),
    findall(Name, name_in(Term, Name), Found),
    sort(Found, Roots),
    closure(Roots, mentions, Roots, Names).

mentions(Name, Other) :-
    named(Name, Head),
    \+ ( predicate_property(Head, number_of_rules(0)),
         predicate_property(Head, number_of_clauses(Count)),
         Count > 50
       ),
    clause(Head, Body),
    Head = _:Plain,
    name_in(Plain-Body, Other).

name_in(Term, Name) :-
    sub_term(Part, Term),
    (   atom(Part)
    ->  Name = Part
    ;   compound(Part),
        compound_name_arity(Part, Functor, Arity),
        % Courses use `open` as a word of their own.
        (   Functor == open,
            Arity > 2
        ->  ( Name = open ; Name = see )
        ;   Name = Functor
        )
    ).
