:- module(grader_oracle,
          [ bounded/3,          % :Goal, +Budget, -Result
            solutions/5         % +Template, :Goal, +Most, +Budget, -Found-Status
          ]).

/** <module> Run the author's code, which may loop, raise or keep state
*/

:- use_module(library(solution_sequences)).

:- meta_predicate
    bounded(0, +, -),
    solutions(?, 0, +, +, -).

%!  bounded(:Goal, +Budget, -Result) is det.
%
%   Result is `true`, `false`, `limit` or error(Exception). Nothing is bound.

bounded(Goal, Budget, Result) :-
    solutions(true, Goal, 1, Budget, Found-Status),
    (   Found \== []
    ->  Result = true
    ;   Status == end
    ->  Result = false
    ;   Result = Status
    ).

%!  solutions(+Template, :Goal, +Most, +Budget, -Outcome:pair) is det.
%
%   Outcome is Found-Status: the answers so far, and `end`, `more`, `limit` or error(Exception).

solutions(Template, Goal, Most, Budget, Found-Status) :-
    Ending = ending(end),
    snapshot(findall(Template, solution(Goal, Most, Budget, Ending), Found)),
    (   length(Found, Most)
    ->  Status = more
    ;   arg(1, Ending, Status)
    ).

solution(Goal, Most, Budget, Ending) :-
    statistics(inferences, Start),
    catch(limit(Most, call_with_inference_limit(Goal, Budget, Result)), Error, Result = error(Error)),
    statistics(inferences, Now),
    (   subsumes_term(error(_), Result)
    ->  nb_setarg(1, Ending, Result),
        fail
    ;   ( Result == inference_limit_exceeded ; Now - Start > Budget )
    ->  nb_setarg(1, Ending, limit),
        !,
        Result \== inference_limit_exceeded
    ;   true
    ).
