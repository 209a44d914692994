:- module(grader_show,
          [ show/4,             % +Declaration, +Query, +Lists, +Instances
            query_text/3,       % +Declaration, +Query, -Text
            show_queries/3,     % +Call, +Names, +Queries
            show_example/2,     % +Declaration, +Query
            answer_text/4,      % +Bindings, +Values, +Goals, -Text
            source_text/3,      % +Term, +Bindings, -Text
            name_rest/3         % +Term, +Bindings, -All
          ]).

/** <module> Queries and answers as the toplevel prints them

Only the operators of plain swipl and of the given files are used, so that a
query can be pasted.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../declaring/declare', [declaration/2]).
:- use_module('../loading/dialect', [shown_constraints/3]).
:- use_module('../relation/meaning', [read_answer/2]).
:- use_module('../declaring/types', [conforms/2]).
:- use_module(input).
:- use_module('../wire').

%!  show(+Pairs, +Query, +Answers:list(string), +Instances:list(string)) is det.
%
%   Reply with the texts of the query, of what it reads and of each answer. Each
%   instance, a list of values, also comes as a query, and as data for pictures.

show(Pairs, Query, Texts, Instances) :-
    declaration(Pairs, D),
    query_text(D, Query, Shown),
    query_bindings(D, Query, Bindings),
    maplist(shown_answer(Bindings), Texts, Answers),
    maplist(shown_instance(D, Query, Bindings), Instances, Tuples),
    copy_term(D.arguments-D.goal, Query-Goal),
    source_texts(Goal, Inputs),
    reply(_{query: Shown, inputs: Inputs, answers: Answers, instances: Tuples}).

shown_answer(Bindings, Text, Shown) :-
    read_answer(Text, Answer),
    (   Answer =.. [_, Values|More],
        same_length(Values, Bindings)
    ->  (   More = [Goals|_]
        ->  true
        ;   Goals = []
        ),
        answer_text(Bindings, Values, Goals, Shown)
    ;   Text == "cyclic"
    ->  Shown = "a term that contains itself"
    ;   Shown = "a term that cannot be written down"
    ).

shown_instance(D, Query, Bindings, Text, _{answer: Answer, typed: Typed, asked: Asked, goal: Data, arguments: Parts}) :-
    copy_term(Query, Tuple),
    term_variables(Tuple, Variables),
    (   wire_term(Text, Values),
        Values = Variables
    ->  true
    ;   true
    ),
    answer_text(Bindings, Variables, [], Answer),
    (   ground(Tuple),
        maplist(conforms, D.types, Tuple)
    ->  Typed = true
    ;   Typed = false
    ),
    maplist(askable, D.modes, Tuple, Given),
    wire_text(Given, 'I', Asked),
    copy_term(D.arguments-D.goal, Tuple-Goal),
    fed_goal(Goal, _, Call),
    data(Call, Data),
    maplist(argument_data, Tuple, Parts).

askable(Mode, Value, Given) :-
    (   Mode == out
    ->  true
    ;   Given = Value
    ).

argument_data(Term, _{term: Data, text: Text}) :-
    data(Term, Data),
    source_text(Term, [], Text).

data(Term, Data) :-
    (   var(Term)
    ->  Data = null
    ;   integer(Term)
    ->  Data = Term
    ;   is_list(Term)
    ->  maplist(data, Term, Data)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(data, Arguments, Parts),
        term_string_plain(Name, Label),
        Data = _{name: Label, args: Parts}
    ;   term_string_plain(Term, Data)
    ).

term_string_plain(Term, Text) :-
    format(string(Text), "~w", [Term]).

%!  show_queries(+Call, +Names:list(atom), +Queries:list) is det.
%
%   Reply with the text of each. Call is Arguments-Goal, which a student's sandbox may see.

show_queries(Arguments-Goal, Names, Queries) :-
    forall(member(Query, Queries),
           ( query_text(_{arguments: Arguments, goal: Goal, names: Names}, Query, Text),
             reply(_{query: Text})
           )).

%!  show_example(+Pairs, +Query) is det.
%
%   Reply with the query as an author writes it under `queries`, with the contents of its files and input.

show_example(Pairs, Query) :-
    declaration(Pairs, D),
    query_bindings(D, Query, Bindings),
    copy_term(D.arguments-D.form, Query-Form),
    ( Form = (Input = _, _) -> Names = ['Input'=Input|Bindings] ; Names = Bindings ),
    written(Form, Names, 1000, Text),
    reply(_{query: Text}).

query_text(D, Query, Text) :-
    query_bindings(D, Query, Bindings),
    copy_term(D.arguments-D.goal, Query-Goal),
    fed_goal(Goal, _, Call),
    written(Call, Bindings, 999, Text).

% A variable is named for its argument, and one inside an argument by a free letter.
query_bindings(D, Query, Bindings) :-
    term_variables(Query, Variables),
    foldl(query_binding(D.names, Query), Variables, Bindings, 0, _).

query_binding(Names, Query, Variable, Name=Variable, N0, N) :-
    (   nth1(Place, Query, Argument),
        Argument == Variable
    ->  nth1(Place, Names, Name),
        N = N0
    ;   between(N0, inf, Free),
        letter(Free, Name),
        \+ memberchk(Name, Names)
    ->  N is Free + 1
    ).

letter(N, Name) :-
    format(atom(Name), "~W", ['$VAR'(N), [numbervars(true)]]).

%!  answer_text(+Bindings:list, +Values:list, +Goals:list, -Text) is det.
%
%   Bindings name the query's variables, and Values are what they are bound to.

answer_text(Bindings, Values0, Goals0, Text) :-
    copy_term_nat(Values0-Goals0, Values-Remaining),
    shown_constraints(Values, Remaining, Goals),
    foldl(equation, Bindings, Values, []-[], Kept-Latest),
    reverse(Latest, Equations),
    name_rest(Equations-Goals, Kept, All),
    maplist(equation_text(All), Equations, Left),
    maplist(constraint_text(All), Goals, Right),
    append(Left, Right, Parts),
    (   Parts == []
    ->  Text = "true"
    ;   atomic_list_concat(Parts, ', ', Joined),
        clipped(Joined, 600, Text)
    ).

equation(Name=_, Value, Kept0-Equations0, Kept-Equations) :-
    (   var(Value),
        \+ ( member(_=Other, Kept0), Other == Value )
    ->  Kept = [Name=Value|Kept0],
        Equations = Equations0
    ;   Kept = Kept0,
        Equations = [Name=Value|Equations0]
    ).

equation_text(All, Name=Value, Text) :-
    written(Value, All, 699, Written),
    (   var(Value)
    ->  format(string(Text), "~w = ~w", [Written, Name])
    ;   format(string(Text), "~w = ~w", [Name, Written])
    ).

constraint_text(All, Qualified, Text) :-
    strip_module(Qualified, _, Goal),
    op(700, xfx, grader_notation:[in, #=, #\=, #<, #>, #=<, #>=]),
    op(450, xfx, grader_notation:(..)),
    written(Goal, All, 999, Text).

%!  name_rest(+Term, +Bindings, -All) is det.
%
%   All adds names for the other variables of Term: `_` if it is there once, and else `_A`, `_B` and so on.

name_rest(Term, Bindings, All) :-
    term_variables(Term, Variables),
    term_singletons(Term, Singletons),
    foldl(name_other(Singletons), Variables, Bindings-0, All-_).

name_other(Singletons, Variable, Bindings-N0, All-N) :-
    (   member(_=Known, Bindings),
        Known == Variable
    ->  All-N = Bindings-N0
    ;   member(Once, Singletons),
        Once == Variable
    ->  All-N = ['_'=Variable|Bindings]-N0
    ;   letter(N0, Letter),
        atom_concat('_', Letter, Name),
        N is N0 + 1,
        All = [Name=Variable|Bindings]
    ).

%!  source_text(+Term, +Bindings, -Text) is det.
%
%   Term with the program's own operators, cut short if it is large.

source_text(Term, Bindings, Text) :-
    copy_term_nat(Term-Bindings, Plain-Named),
    (   acyclic_term(Plain),
        write_length(Plain, _, [max_length(400)])
    ->  name_rest(Plain, Named, All),
        format(string(Long), "~W",
               [Plain, [quoted(true), spacing(next_argument), module(user), variable_names(All)]])
    ;   term_variables(Plain, Variables),
        maplist(=('$VAR'('_')), Variables),
        format(string(Long), "~W", [Plain, [quoted(true), numbervars(true), max_depth(8), spacing(next_argument)]])
    ),
    clipped(Long, 160, Text).

written(Term, Bindings, Priority, Text) :-
    set_module(grader_notation:base(system)),
    format(string(Text), "~W",
           [Term, [quoted(true), spacing(next_argument), priority(Priority), module(grader_notation),
                   variable_names(Bindings)]]).
