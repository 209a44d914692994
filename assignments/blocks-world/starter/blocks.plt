% Run these with: swipl -g run_tests -t halt blocks.plt

:- consult('blocks.pl').

:- begin_tests(blocks).

start([on(a, floor), on(b, floor), on(c, a)]).

test(clear, set(Block == [b, c])) :-
    start(State),
    clear(Block, State).
test(legal_moves, set(Move == [move(b, c), move(c, b), move(c, floor)])) :-
    start(State),
    step(State, Move, _).
test(some_plan, true(is_list(Plan))) :-
    start(State),
    call_with_inference_limit(once(plan(State, [on(a, b)], Plan)), 1000000, _).
test(shortest_plan, Plan == [move(c, floor), move(b, c), move(a, b)]) :-
    start(State),
    once(shortest_plan(State, [on(a, b), on(b, c)], Plan)).

:- end_tests(blocks).
