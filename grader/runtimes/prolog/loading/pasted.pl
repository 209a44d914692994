:- module(grader_pasted,
          [ settle_flags/0,
            with_program_flags/1,   % :Goal
            program_quotes/1,       % -Quotes
            report_syntax/0,
            requoted/2,             % +Quotes, +Texts
            pasteable/1             % +Text
          ]).

/** <module> Follow the program's flags and operators, as swipl's toplevel would

A file can change three things for the toplevel:

  - What "text" means. Requests are read with the program's `double_quotes`.
  - How goals run. Those flags stay as the program set them, except for two
    that our own code cannot work under, which are set only while queries run.
  - How other terms are read: operators, `rational_syntax` and so on. The term
    that is asked stays the same, and a finding spells it so that it reads back.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../wire').

:- meta_predicate with_program_flags(0).

:- dynamic put_aside/2.         % Flag, Value

% Under `iso`, clause/2 may not read a static predicate.
our_flag(iso, false).

%!  settle_flags is det.
%
%   Call it once the program has loaded.

settle_flags :-
    forall(( our_flag(Flag, Ours), current_prolog_flag(Flag, Value), Value \== Ours ),
           ( assertz(put_aside(Flag, Value)), set_prolog_flag(Flag, Ours) )).

with_program_flags(Goal) :-
    (   put_aside(_, _)
    ->  setup_call_cleanup(forall(put_aside(Flag, Value), set_prolog_flag(Flag, Value)),
                           once(Goal),
                           forall(our_flag(Flag, Ours), set_prolog_flag(Flag, Ours)))
    ;   call(Goal)
    ).

program_quotes(Quotes) :-
    current_prolog_flag(user:double_quotes, Quotes).

%!  report_syntax is det.
%
%   Reply with what "text" means to the program, and whether it reads anything else in its own way.

report_syntax :-
    program_quotes(Quotes),
    (   own_syntax
    ->  Own = true
    ;   Own = false
    ),
    reply(_{quotes: Quotes, own_syntax: Own}).

own_syntax :-
    member(Flag, [rational_syntax, character_escapes, var_prefix]),
    current_prolog_flag(user:Flag, Value),
    \+ current_prolog_flag(grader_wire:Flag, Value).
own_syntax :-
    member(One-Other, [user-grader_notation, grader_notation-user]),
    current_op(Priority, Kind, One:Name),
    \+ current_op(Priority, Kind, Other:Name).

%!  requoted(+Quotes, +Texts:list(string)) is det.
%
%   Reply with each term as a program with this `double_quotes` would read it.

requoted(Quotes, Texts) :-
    forall(member(Text, Texts),
           ( wire_term(Text, Term),
             mapsubterms(quoted_as(Quotes), Term, Read),
             wire_text(Read, Written),
             reply(_{text: Written})
           )).

quoted_as(Quotes, String, Term) :-
    string(String),
    (   Quotes == chars
    ->  string_chars(String, Term)
    ;   Quotes == codes
    ->  string_codes(String, Term)
    ;   atom_string(Term, String)
    ).

%!  pasteable(+Text:string) is det.
%
%   If the program's syntax would make another term of the query Text, reply with a spelling that it reads rightly.

pasteable(Text) :-
    (   reads(grader_notation, Text, Meant, Names),
        \+ ( reads(user, Text, Read, _), Read =@= Meant ),
        maplist(spelt_name, Names, Spelt),
        term_variables(Meant, Variables),
        exclude(named(Names), Variables, Anonymous),
        maplist(anonymous, Anonymous, Blanks),
        append(Spelt, Blanks, All),
        current_prolog_flag(user:character_escapes, Escapes),
        member(Plain, [false, true]),
        format(string(Other), "~W", [Meant, [quoted(true), spacing(next_argument), variable_names(All), module(user),
                                             ignore_ops(Plain), character_escapes(Escapes)]]),
        reads(user, Other, Again, _),
        Again =@= Meant
    ->  reply(_{query: Other})
    ;   true
    ).

reads(Module, Text, Term, Names) :-
    catch(term_string(Term, Text, [module(Module), double_quotes(string), variable_names(Names)]), error(_, _), fail).

spelt_name(Name=Variable, Spelt=Variable) :-
    (   current_prolog_flag(user:var_prefix, true)
    ->  downcase_atom(Name, Lower),
        atom_concat('_', Lower, Spelt)
    ;   Spelt = Name
    ).

named(Names, Variable) :-
    member(_=Known, Names),
    Known == Variable.

anonymous(Variable, '_'=Variable).
