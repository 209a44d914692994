:- module(grader_own_facts,
          [ report_facts/2,     % +Indicators, +Most
            install/2,          % +Indicator, +Texts
            report_needed/2,    % +Indicator, +Indicators
            check_goals/1       % +Texts
          ]).

/** <module> The facts that each student writes for themselves

They leave a sandbox as the texts of argument lists, and enter another as
facts. No text is ever loaded as a clause.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../declaring/declare', [read_goal/4]).
:- use_module('../declaring/mistake').
:- use_module('../declaring/oracle').
:- use_module('../running/errors', [term_text/2]).
:- use_module(program).
:- use_module('../wire').

%!  report_facts(+Indicators:list, +Most) is det.
%
%   Reply with the answers of each predicate, which may come from rules, or with what is wrong with them.

report_facts(Indicators, Most) :-
    forall(member(Name/Arity, Indicators),
           ( functor(Head, Name, Arity),
             facts_record(Head, Most, Record),
             reply(Record)
           )).

facts_record(Head, Most, Record) :-
    (   ( own(user:Head), Module = user ; own_predicate(Module:Head) )
    ->  Room is Most + 1,
        solutions(Head, Module:Head, Room, 5_000_000, Found-Status),
        (   member(Fact, Found),
            \+ ground(Fact)
        ->  term_text(Fact, Text),
            Record = _{status: variable, example: Text}
        ;   Status == end,
            acyclic_term(Found),
            write_length(Found, _, [max_length(1_000_000), ignore_ops(true)])
        ->  maplist(arguments_text, Found, Texts),
            Record = _{status: listed, facts: Texts}
        ;   Record = _{status: unlisted}
        )
    ;   Record = _{status: undefined}
    ).

arguments_text(Fact, Text) :-
    Fact =.. [_|Arguments],
    wire_text(Arguments, Text).

%!  install(+Indicator, +Texts:list(atom)) is det.
%
%   Define the predicate by these facts. It is a directive in a file that loads as a given one.

install(Name/Arity, Texts) :-
    dynamic(user:Name/Arity),
    forall(( member(Text, Texts), wire_term(Text, Arguments), ground(Arguments), is_list(Arguments),
             length(Arguments, Arity)
           ),
           ( Fact =.. [Name|Arguments], assertz(user:Fact) )),
    (   Texts == []
    ->  true
    ;   compile_predicates([user:Name/Arity])       % So that what a program's directives assert is undone.
    ).

%!  report_needed(+Indicator, +Indicators:list) is det.
%
%   Reply with the places of those Indicators that the predicate may call.

report_needed(Name/_, Indicators) :-
    mentioned(Name, Names),
    findall(Place, ( nth0(Place, Indicators, Other/_), memberchk(Other, Names) ), Places),
    reply(_{needed: Places}).

%!  check_goals(+Texts:list(string)) is det.
%
%   Reply whether each of the author's goals holds. One that raises or does not end does not.

check_goals(Texts) :-
    authoring(forall(member(Text, Texts),
                     ( read_goal(conditions, Text, [], Goal),
                       (   bounded(Goal, 20_000_000, true)
                       ->  reply(_{holds: true})
                       ;   reply(_{holds: false})
                       )
                     ))).
