:- module(grader_grammar,
          [ terminals/3,        % ?Tokens, ?Before, ?After
            terminal_goal/3,    % +Goal, +Hidden, -Terminals
            non_terminal_goal/1, % +Goal
            whole_phrase/2,     % +Goal, -Whole
            call_text/2,        % +Goal, -Text
            proved_text/2       % +Goal, -Text
          ]).

/** <module> Goals of grammar rules in the student's notation, without their two hidden arguments
*/

:- use_module(library(lists)).
:- use_module('../running/show', [source_text/3]).

%!  terminals(?Tokens:list, ?Before, ?After) is semidet.
%
%   The step of a grammar rule that reads Tokens.

terminals(Tokens, Before, After) :-
    append(Tokens, After, Before).

%!  terminal_goal(+Goal, +Hidden:list, -Terminals) is semidet.
%
%   Goal is a unification that the translation of a grammar rule has made. Hidden are the variables that it added.

terminal_goal(Before = List, Hidden, terminals(Tokens, Before, After)) :-
    member(Variable, Hidden),
    Variable == Before,
    !,
    open_list(List, Tokens, After).

open_list(List, Tokens, After) :-
    (   var(List)
    ->  Tokens-After = []-List
    ;   List = [Token|More],
        Tokens = [Token|Others],
        open_list(More, Others, After)
    ).

non_terminal_goal(Goal) :-
    callable(Goal),
    functor(Goal, Name, Arity),
    current_predicate(Name, Module:Head),
    functor(Head, Name, Arity),
    module_property(Module, class(user)),
    predicate_property(Module:Head, non_terminal),
    !.

% Goal is a call of Body, a non-terminal or a list of tokens.
grammar_call(Goal, Body, Before, After) :-
    (   subsumes_term(terminals(_, _, _), Goal)
    ->  Goal = terminals(Body, Before, After)
    ;   non_terminal_goal(Goal),
        Goal =.. Parts,
        once(append(Visible, [Before, After], Parts)),
        Body =.. Visible
    ).

read_between(Before, After, Tokens) :-
    (   Before == After
    ->  Tokens = []
    ;   nonvar(Before),
        Before = [Token|More],
        Tokens = [Token|Others],
        read_between(More, After, Others)
    ).

%!  whole_phrase(+Goal, -Whole) is det.
%
%   Whole is a non-terminal's call on just the tokens that Goal reads. Any other goal stays as it is.

whole_phrase(Goal, Whole) :-
    (   grammar_call(Goal, Body, Before, After),
        \+ is_list(Body),
        read_between(Before, After, Tokens)
    ->  Body =.. Visible,
        append(Visible, [Tokens, []], Parts),
        Whole =.. Parts
    ;   Whole = Goal
    ).

%!  call_text(+Goal, -Text) is det.
%
%   Goal as a query.

call_text(Goal, Text) :-
    (   grammar_call(Goal, Body, Before, After)
    ->  (   After == []
        ->  Shown = phrase(Body, Before)
        ;   Shown = phrase(Body, Before, After)
        )
    ;   Shown = Goal
    ),
    source_text(Shown, [], Text).

%!  proved_text(+Goal, -Text) is det.
%
%   Goal as a conclusion: for a non-terminal, the rule that gives its tokens in one step.

proved_text(Goal, Text) :-
    (   acyclic_term(Goal),
        grammar_call(Goal, Body, Before, After),
        read_between(Before, After, Tokens)
    ->  source_text(Tokens, [], Read),
        (   is_list(Body)
        ->  Text = Read
        ;   source_text(Body, [], Head),
            format(string(Text), "~s --> ~s", [Head, Read])
        )
    ;   call_text(Goal, Text)
    ).
