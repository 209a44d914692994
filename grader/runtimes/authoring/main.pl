/** <module> Reads an author's solution for `grader new` and `grader verify`

Takes one request, `{task, text, given, extends}`, and writes one answer, both as JSON. The solution is read and never run.
*/
:- module(authoring, [main/0]).

:- use_module(library(apply)).
:- use_module(library(http/json)).
:- use_module(library(lists)).
:- use_module('../prolog/editing/mutations').
:- use_module(predicates).
:- use_module('../prolog/editing/source').

main :-
    forall(member(Stream, [user_input, user_output]), set_stream(Stream, encoding(utf8))),
    prompt(_, ''),
    reply(writeln(ready)),
    json_read_dict(user_input, Request),
    maplist(read_clauses, Request.given, Given),    % first, for their operators
    append(Given, Supplied),
    read_clauses(Request.text, Written),
    exclude(replaced(Supplied, Request.extends), Written, Clauses),
    findall(Answer, answer(Request.task, Request.text, Supplied, Clauses, Answer), Answers),
    reply(( json_write_dict(user_output, Answers, [width(0)]), put_code(0) )),
    read_string(user_input, _, _).

read_clauses(Text, Clauses) :-
    source_clauses(Text, solution, Clauses).

replaced(Supplied, Extended, Clause) :-
    translated(Clause, Predicate),
    member(Other, Supplied),
    translated(Other, Predicate),
    \+ ( member(Text, Extended), catch(term_string(Predicate, Text), error(syntax_error(_), _), fail) ).

translated(Clause, Indicator) :-
    get_dict(predicate, Clause, Predicate),
    plain_indicator(Predicate, Indicator).

answer("mutations", Text, _, Clauses, Mutation) :-
    mutation(Text, Clauses, Mutation).
answer("predicates", _, Supplied, Clauses, Predicate) :-
    predicate(Supplied, Clauses, Predicate).

reply(Goal) :-
    call(Goal),
    flush_output.
