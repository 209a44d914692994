:- module(grader_rules,
          [ rule/2,             % +Ref, -Rule
            take_as_given/1,    % +Indicators
            students_rule/2,    % +Head, -Rule
            rule_at/2,          % +Site, -Rule
            steps/4,            % +Module, +Goal, +Site, -Steps
            step_site/2,        % +Step, -Site
            inner_step/2,       % +Steps, -Step
            place/2,            % +SiteOrOrigin, -Place
            written/2           % +SiteOrOrigin, -Text
          ]).

/** <module> Clauses as the student wrote them

A _rule_ is rule(Head, Steps, Names, Origin), where Names are the clause's
variables as Name=Variable. Origin is origin(Ref, File, Line, WrittenHead), or
`given` for a clause that is not in the student's files. A _step_ is one of

  - goal(Module:Goal, Site)
  - cut(Site)
  - not(Steps, Goal, Site)
  - or(Steps, Steps, Site)
  - if(Kind, Condition, Then, Else, Site), of the kind `->` or `*->`

A _site_ is site(Id, File, Line, Written) or `none`. The sites of one clause sort from left to right.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../loading/dialect', [as_in_dialect/2]).
:- use_module(grammar, [terminal_goal/3]).
:- use_module('../loading/load', [student_file/2]).
:- use_module('../loading/program', [student_clause/3]).
:- use_module('../running/show', [source_text/3]).
:- use_module('../wire').

:- dynamic
    known/2,                    % Ref, Rule
    trusted/1,                  % Indicator
    was_read/1,                 % File
    source/4.                   % Line, File, Name/Arity, read(Clause, Layout, Names, Start, Text)

%!  rule(+Ref, -Rule) is det.

rule(Ref, Rule) :-
    (   known(Ref, Known)
    ->  true
    ;   student_clause(Ref, File, Line),
        \+ ( trusted(Indicator), clause_property(Ref, predicate(_:Indicator)) )
    ->  students(Ref, File, Line, Known),
        assertz(known(Ref, Known))
    ;   compiled(Ref, Module, Head, Body),
        steps(Module, Body, none, Steps),
        Known = rule(Head, Steps, [], given)
    ),
    Rule = Known.

%!  take_as_given(+Indicators:list) is det.
%
%   The student's clauses for these are true by definition, so no explanation blames them.

take_as_given(Indicators) :-
    forall(member(Indicator, Indicators), assertz(trusted(Indicator))).

students_rule(Head, Rule) :-
    nth_clause(Head, _, Ref),
    student_clause(Ref, _, _),
    rule(Ref, Rule).

rule_at(site(Ref-_, _, _, _), Rule) :-
    rule(Ref, Rule).

compiled(Ref, Module, Head, Body) :-
    clause_property(Ref, module(Module)),
    clause(Module:Qualified, Body, Ref),
    strip_module(Qualified, _, Head).

students(Ref, File, Line, rule(Head, Steps, Names, origin(Ref, File, Line, Written))) :-
    compiled(Ref, Module, Head0, Body0),
    (   as_read(Ref, Module:Head0, File, Line, read((Head :- Body), Layout, Names, Start, Text))
    ->  true
    ;   Head-Body-Names = Head0-Body0-[]
    ),
    In = in(File, Line, Start, Text, Names, next(Ref, 0)),
    parts(Layout, HeadLayout, BodyLayout),
    site(In, Head, HeadLayout, site(_, _, _, Written)),
    phrase(body(Body, BodyLayout, Module, In), Steps).

% Several clauses of one predicate may share a line.
as_read(Ref, Module:Head, File, Line, Read) :-
    read_file(File, Module),
    functor(Head, Name, Arity),
    findall(Found, source(Line, File, Name/Arity, Found), Candidates),
    (   Candidates = [Read]
    ->  true
    ;   functor(Any, Name, Arity),
        call_nth(( nth_clause(Module:Any, _, Other), student_clause(Other, File, Line) ), N),
        Other == Ref
    ->  nth1(N, Candidates, Read)
    ),
    Read = read((Own :- _), _, _, _, _),
    \+ Own \= Head.

read_file(File, _) :-
    was_read(File),
    !.
read_file(File, Module) :-
    assertz(was_read(File)),
    student_file(Path, File),
    setup_call_cleanup(open(Path, read, In), read_string(In, _, Text), close(In)),
    open_string(Text, Stream),
    repeat,
    catch(read_term(Stream, Read,
                    [module(Module), variable_names(Names), subterm_positions(Layout), term_position(Position)]),
          error(syntax_error(_), _), fail),
    as_in_dialect(Read, Term),
    (   Term == end_of_file
    ->  !,
        close(Stream)
    ;   stream_position_data(line_count, Position, Line),
        keep(Term, Layout, Names, Text, File, Line),
        fail
    ).

keep(Term, Layout0, Names, Whole, File, Line) :-
    callable(Term),
    as_rule(Term, Layout0, (Head :- Body), Layout),
    callable(Head),
    functor(Head, Name, Arity),
    span(Layout0, Start, Length),
    sub_string(Whole, Start, Length, _, Text),
    assertz(source(Line, File, Name/Arity, read((Head :- Body), Layout, Names, Start, Text))).

as_rule(Term, Layout0, Clause, Layout) :-
    (   Term = (_ :- _)
    ->  Clause-Layout = Term-Layout0
    ;   Term = (_ --> _)
    ->  catch(dcg_translate_rule(Term, Layout0, Translated, Layout), error(_, _), fail),
        term_variables(Term, Visible),
        term_variables(Visible-Translated, All),
        append(Visible, Hidden, All),
        (   Translated = (Head :- Body0)
        ->  with_terminals(Hidden, Body0, Body),
            Clause = (Head :- Body)
        ;   Clause = (Translated :- true)
        )
    ;   Clause-Layout = (Term :- true)-term_position(0, 0, 0, 0, [Layout0, _])
    ).

with_terminals(Hidden, Body0, Body) :-
    (   var(Body0)
    ->  Body = Body0
    ;   terminal_goal(Body0, Hidden, Terminals)
    ->  Body = grader_grammar:Terminals
    ;   Body0 =.. [Control|Parts0],
        memberchk(Control, [',', ;, ->, *->, \+])
    ->  maplist(with_terminals(Hidden), Parts0, Parts),
        Body =.. [Control|Parts]
    ;   Body = Body0
    ).

%!  steps(+Module, +Goal, +Site, -Steps) is det.
%
%   Steps for a goal that was put together at Site, while the program ran.

steps(Module, Goal, Site, Steps) :-
    phrase(body(Goal, _, Module, at(Site)), Steps).

body(Goal, Layout, Module, In) -->
    { var(Goal) },
    !,
    { site(In, Goal, Layout, Site) },
    [goal(Module:call(Goal), Site)].
body(true, _, _, _) -->
    !.
body((Left, Right), Layout, Module, In) -->
    !,
    { parts(Layout, LeftLayout, RightLayout) },
    body(Left, LeftLayout, Module, In),
    body(Right, RightLayout, Module, In).
body(grader_grammar:Terminals, Layout, _, In) -->
    !,
    { arg(1, Terminals, Tokens),
      site(In, Tokens, Layout, Site)
    },
    [goal(grader_grammar:Terminals, Site)].
body(Other:Goal, Layout, _, In) -->
    { atom(Other) },
    !,
    { parts(Layout, _, Inner) },
    body(Goal, Inner, Other, In).
body(Goal, Layout, Module, In) -->
    { site(In, Goal, Layout, Site),
      once(step(Goal, Layout, Module-In, Site, Step))
    },
    [Step].

step(!, _, _, Site, cut(Site)).
step((Left ; Right), Layout, Where, Site, Step) :-
    parts(Layout, LeftLayout, RightLayout),
    (   nonvar(Left),
        ( Left = (_ -> _) ; Left = (_ *-> _) )
    ->  step(Left, LeftLayout, Where, Site, if(Kind, Condition, Then, _, Own)),
        Step = if(Kind, Condition, Then, Steps, Own)
    ;   nested(Left, LeftLayout, Where, First),
        Step = or(First, Steps, Site)
    ),
    nested(Right, RightLayout, Where, Steps).
step(Choice, Layout, Module-In, _, if(Kind, Condition, Then, [goal(system:fail, Site)], Site)) :-
    compound(Choice),
    Choice =.. [Kind, Test, Body],
    memberchk(Kind, [->, *->]),
    parts(Layout, TestLayout, BodyLayout),
    site(In, Test, TestLayout, Site),
    nested(Test, TestLayout, Module-In, Condition),
    nested(Body, BodyLayout, Module-In, Then).
step(once(Goal), Layout, Where, Site, if(->, Steps, [], [goal(system:fail, Site)], Site)) :-
    only_part(Layout, Inner),
    nested(Goal, Inner, Where, Steps).
step(Negation, Layout, Where, Site, not(Steps, Negation, Site)) :-
    ( Negation = (\+ Goal) ; Negation = not(Goal) ),
    only_part(Layout, Inner),
    nested(Goal, Inner, Where, Steps).
step(Goal, _, Module-_, Site, goal(Module:Goal, Site)).

nested(Goal, Layout, Module-In, Steps) :-
    phrase(body(Goal, Layout, Module, In), Steps).

% A layout is unbound where the source is not known.
parts(Layout, Left, Right) :-
    ignore(arguments(Layout, [Left, Right])).

only_part(Layout, Inner) :-
    ignore(arguments(Layout, [Inner])).

arguments(Layout, Parts) :-
    nonvar(Layout),
    (   Layout = parentheses_term_position(_, _, Inner)
    ->  arguments(Inner, Parts)
    ;   Layout = term_position(_, _, _, _, Parts)
    ).

span(Layout, From, Length) :-
    compound(Layout),
    arg(1, Layout, From),
    arg(2, Layout, To),
    integer(From),
    integer(To),
    Length is To - From.

site(at(Site), _, _, Site).
site(in(File, First, Start, Text, Names, Counter), Goal, Layout, site(Ref-Number, File, Line, Written)) :-
    Counter = next(Ref, Number),
    Next is Number + 1,
    nb_setarg(2, Counter, Next),
    (   span(Layout, From, Length),
        Length > 0,
        Offset is From - Start,
        Offset >= 0,
        sub_string(Text, Offset, Length, _, Part)
    ->  sub_string(Text, 0, Offset, _, Before),
        split_string(Before, "\n", "", Lines),
        length(Lines, Count),
        Line is First + Count - 1,
        (   sub_string(Part, _, _, _, "%")
        ->  source_text(Goal, Names, Written)
        ;   normalize_space(string(Long), Part),
            clipped(Long, 160, Written)
        )
    ;   Line = First,
        source_text(Goal, Names, Written)
    ).

step_site(Step, Site) :-
    functor(Step, _, Last),
    arg(Last, Step, Site).

%!  inner_step(+Steps, -Step) is nondet.
%
%   Step is among Steps, at any depth.

inner_step(Steps, Step) :-
    member(Outer, Steps),
    (   Step = Outer
    ;   Outer \= goal(_, _),
        arg(_, Outer, Inner),
        is_list(Inner),
        inner_step(Inner, Step)
    ).

%!  place(+SiteOrOrigin, -Place) is det.
%
%   Place is [File, Line], or `null`.

place(Where, Place) :-
    (   compound(Where)
    ->  Where =.. [_, _, File, Line, _],
        Place = [File, Line]
    ;   Place = null
    ).

written(Where, Text) :-
    (   compound(Where)
    ->  arg(4, Where, Text)
    ;   Text = ""
    ).
