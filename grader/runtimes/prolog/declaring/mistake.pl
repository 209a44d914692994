:- module(grader_mistake,
          [ authoring/1,        % :Goal
            mistake/3,          % +Key, +Format, +Arguments
            misspelt/5,         % +Key, +Word, +Among, +Format, +Arguments
            doubt/2,            % +Format, +Arguments
            read_text/5         % +Key, +Text, +Module, -Term, -Bindings
          ]).

/** <module> Report errors and warnings to an assignment's author

A key is one of the problem's own, or a list: the path from the top of assignment.yaml.
*/

:- use_module('../running/errors').
:- use_module('../wire').

:- meta_predicate authoring(0).

:- dynamic doubted/1.

%!  authoring(:Goal) is semidet.
%
%   A mistake ends Goal, and is the reply.

authoring(Goal) :-
    catch(Goal, grader_mistake(Dict), reply(Dict)).

mistake(Key, Format, Arguments) :-
    misspelt(Key, "", [], Format, Arguments).

%!  misspelt(+Key, +Word, +Among:list, +Format, +Arguments)
%
%   A mistake whose message suggests the member of Among that is closest to Word.

misspelt(Key, Word, Among, Format, Arguments) :-
    format(string(Message), Format, Arguments),
    findall(Text, ( lists:member(Known, [Word|Among]), atom_string(Known, Text) ), [Written|Others]),
    throw(grader_mistake(_{mistake: Message, key: Key, word: Written, among: Others})).

doubt(Format, Arguments) :-
    (   doubted(Format)
    ->  true
    ;   assertz(doubted(Format)),
        format(string(Message), Format, Arguments),
        reply(_{doubt: Message})
    ).

%!  read_text(+Key, +Text, +Module, -Term, -Bindings) is det.
%
%   Text holds one term, with or without its full stop.

read_text(Key, Text, Module, Term, Bindings) :-
    split_string(Text, "", " \t\n", [Trimmed]),
    (   string_concat(Bare, ".", Trimmed)
    ->  true
    ;   Bare = Trimmed
    ),
    format(string(Enclosed), "(~w~n)", [Bare]),
    catch(term_string(Term, Enclosed, [module(Module), variable_names(Bindings)]),
          error(Formal, _),
          ( message_text(error(Formal, _), Why),
            mistake(Key, "Prolog cannot read `~w`. ~w.", [Trimmed, Why])
          )).
