:- module(grader_built_in_work,
          [ may_hide_work/1,    % +Goal
            install_meter/2,    % +Period, :OnPeriod
            metered/1,          % :Goal
            items_counted/1     % -Items
          ]).

/** <module> The work inside built-in predicates, counted by its size

A predicate that is written in C is one inference, however long the list that it
goes through. Here each list cell or subterm counts as one _item_, and so do 8
characters of a text. A library predicate is counted through those that it calls.
*/

:- use_module(library(lists)).
:- use_module(library(prolog_wrap)).
:- use_module('../loading/program', [body_goal/2, called_from/2, own/1]).

:- meta_predicate
    install_meter(+, 0),
    metered(0).

%!  work(?Head, ?When, ?Size) is nondet.
%
%   Size is measured `before` the call, or `after` each of its answers.

work(length(List, _), after, cells(List)).
work('$skip_list'(_, List, _), after, cells(List)).
work('$seek_list'(Index, List, _, _), before, first_cells(Index, List)).
work(is_list(List), before, cells(List)).
work(memberchk(Item, List), before, search(Item, List)).
work(sort(List, _), before, sorting(List)).
work(sort(_, _, List, _), before, sorting(List)).
work(msort(List, _), before, sorting(List)).
work(keysort(List, _), before, sorting(List)).
work(_ =.. List, after, cells(List)).
work(compound_name_arguments(_, _, List), after, cells(List)).
work(ground(Term), after, term(Term)).
work(acyclic_term(Term), before, term(Term)).
work(cyclic_term(Term), before, term(Term)).
work(term_variables(Term, _), before, term(Term)).
work(term_variables(Term, _, _), before, term(Term)).
work(numbervars(Term, _, _), before, term(Term)).
work(copy_term(Term, _), before, term(Term)).
work(duplicate_term(Term, _), before, term(Term)).
work(term_hash(Term, _), before, term(Term)).
work(variant_sha1(Term, _), before, term(Term)).
work(variant_hash(Term, _), before, term(Term)).
work(unify_with_occurs_check(Term, _), after, term(Term)).
work('$collect_findall_bag'(Answers, _), after, term(Answers)).
work(assert(Clause), before, term(Clause)).
work(asserta(Clause), before, term(Clause)).
work(assertz(Clause), before, term(Clause)).
work(recorda(_, Term), before, term(Term)).
work(recordz(_, Term), before, term(Term)).
work(nb_setval(_, Term), before, term(Term)).
work(nb_setarg(_, _, Term), before, term(Term)).
work(term_to_atom(Term, _), after, term(Term)).
work(term_string(Term, _), after, term(Term)).
work(atom_chars(_, List), after, cells(List)).
work(atom_codes(_, List), after, cells(List)).
work(string_chars(_, List), after, cells(List)).
work(string_codes(_, List), after, cells(List)).
work(string_to_list(_, List), after, cells(List)).
work(number_chars(_, List), after, cells(List)).
work(number_codes(_, List), after, cells(List)).
work(name(_, List), after, cells(List)).
work(atomic_list_concat(List, Text), after, cells(List) + text(Text)).
work(atomic_list_concat(List, _, Text), after, cells(List) + text(Text)).
work(split_string(Text, _, _, List), after, cells(List) + text(Text)).
work(atom_concat(_, _, Text), after, text(Text)).
work(string_concat(_, _, Text), after, text(Text)).
work(text_concat(_, _, Text), after, text(Text)).
work(sub_atom(_, _, _, _, Text), after, text(Text)).
work(sub_string(_, _, _, _, Text), after, text(Text)).
work(atom_string(Text, _), after, text(Text)).
work(text_to_string(_, Text), after, text(Text)).
work(upcase_atom(_, Text), after, text(Text)).
work(downcase_atom(_, Text), after, text(Text)).
work(string_upper(_, Text), after, text(Text)).
work(string_lower(_, Text), after, text(Text)).
% What loading a library goes through is not the program's work.
work('$autoload':'$autoload'(_), before, none).

size(cells(List), Items) :-
    '$skip_list'(Items, List, _).
size(first_cells(Index, List), Items) :-
    size(cells(List), Cells),
    (   integer(Index)
    ->  Items is max(0, min(Index, Cells))
    ;   Items = 0
    ).
size(search(Item, List), Items) :-
    passed_over(List, Item, 0, Items).
size(sorting(List), Items) :-
    size(cells(List), Cells),
    Items is Cells * max(1, msb(Cells + 1)).
size(term(Term), Items) :-
    '$term_size'(Term, _, Words),
    Items is Words // 3.
size(text(Text), Items) :-
    (   atomic(Text)
    ->  string_length(Text, Length),
        Items is Length // 8
    ;   Items = 0
    ).
size(One + Other, Items) :-
    size(One, Some),
    size(Other, More),
    Items is Some + More.
size(none, 0).

passed_over(List, Item, Count0, Count) :-
    (   nonvar(List),
        List = [First|Rest],
        First \= Item
    ->  Count1 is Count0 + 1,
        passed_over(Rest, Item, Count1, Count)
    ;   Count = Count0
    ).

%!  may_hide_work(+Goal) is semidet.
%
%   Goal can reach a built-in or library predicate that is not known to take constant time.

may_hide_work(Goal) :-
    body_goal(user:Goal, Root),
    (   Root \== opaque,
        own(Root)
    ->  called_from(Root, Predicates),
        member(Module:Head, Predicates),
        \+ predicate_property(Module:Head, number_of_rules(0)),
        clause(Module:Head, Body),
        body_goal(Module:Body, Called)
    ;   Called = Root
    ),
    \+ hides_nothing(Called),
    !.

hides_nothing(Module:Goal) :-
    functor(Goal, Name, _),
    (   memberchk(Name, [ ',', ;, ->, *->, \+, !, true, fail, =, \=, ==, \==, is, <, >, =<, >=, =:=, =\=, succ,
                          var, nonvar
                        ])
    ->  true
    ;   own(Module:Goal)
    ).

%!  install_meter(+Period, :OnPeriod) is det.
%
%   OnPeriod is run whenever Period more items have been counted. Call it once in a fork.

install_meter(Period, OnPeriod) :-
    nb_setval('$grader_meter', meter(0, Period, Period, OnPeriod)),
    nb_setval('$grader_metering', false),
    forall(work(Head, When, Size), wrap(Head, When, Size)).

%!  metered(:Goal) is semidet.
%
%   Run Goal to its first answer, and count its items.

metered(Goal) :-
    \+ \+ ( b_setval('$grader_metering', true), Goal ).

wrap(Written, When, Size) :-
    strip_module(system:Written, Visible, Head),
    (   current_predicate(_, Visible:Head)
    ->  predicate_property(Visible:Head, implementation_module(Module)),
        original(Head, Plain, Original),
        wrap_predicate(Module:Head, grader_meter, Plain,
                       ( grader_built_in_work:enter(When, Size, Metering),
                         Original,
                         grader_built_in_work:leave(Metering, When, Size)
                       ))
    ;   true
    ).

% From SWI-Prolog 9.2 on, a wrapper hides which module the call came from.
original(Head, Plain, Original) :-
    (   current_prolog_flag(version, Version),
        Version >= 90200,
        memberchk(Head, [assert(_), asserta(_), assertz(_)])
    ->  Original = @(Plain, user)
    ;   Original = Plain
    ).

% Nothing is counted inside a call that is counted as a whole, or inside the meter.
enter(When, Size, Metering) :-
    b_getval('$grader_metering', Metering),
    (   Metering == true
    ->  b_setval('$grader_metering', false),
        ( When == before -> count(Size) ; true )
    ;   true
    ).

leave(false, _, _).
leave(true, When, Size) :-
    ( When == after -> count(Size) ; true ),
    b_setval('$grader_metering', true).

count(Size) :-
    size(Size, Items),
    nb_getval('$grader_meter', Meter),
    Meter = meter(Before, Due, Period, OnPeriod),
    Total is Before + Items,
    nb_setarg(1, Meter, Total),
    (   Total > Due
    ->  Next is Total + Period,
        nb_setarg(2, Meter, Next),
        call(OnPeriod)
    ;   true
    ).

items_counted(Items) :-
    nb_getval('$grader_meter', meter(Items, _, _, _)).
