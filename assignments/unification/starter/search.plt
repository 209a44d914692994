% Run these with: swipl -g run_tests -t halt search.plt

:- consult('../given/program.pl').
:- consult('../given/roads.pl').
:- consult('search.pl').

:- begin_tests(search).

test(every_query_has_a_prediction, all(Query == [])) :-
    prediction(Query, unknown).
test(routes_from_ash, Towns == [bray, cole, deal]) :-
    call_with_inference_limit(setof(To, route(ash, To), Towns), 10000, _),
    !.

:- end_tests(search).
