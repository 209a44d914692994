:- module(grader_server, [serve/0]).

/** <module> The processes of one sandbox

The first process only forks. Each child is a _slot_ that holds the program
with one database loaded. One slot at a time reads requests, and runs each
in a fork of its own, so that every request finds the program as it was
loaded.
*/

:- use_module(library(lists)).
:- use_module(library(unix), [fork/1, pipe/2, wait/2]).
:- use_module(guard, [install_guards/0, limit_status/2]).
:- use_module(loading/pasted, [program_quotes/1, with_program_flags/1]).
:- use_module(wire).

serve :-
    set_prolog_gc_thread(false),
    set_prolog_flag(stack_limit, 268435456),
    set_prolog_flag(encoding, utf8),
    set_prolog_flag(autoload, true),
    install_guards,
    take_pipes,
    format(grader_out, "ready~n", []),
    flush_output(grader_out),
    nb_setval('$grader_request', 0),
    ignore(catch(dispatch(0, []), _, true)),
    % A slot has died or sent nonsense. This process must not end while we listen: that would count as our fault.
    catch(( end_reply(lost), skip(grader_in, 0) ), _, true),
    unwrap_predicate(system:halt/1, grader),
    halt.

dispatch(Slot, Links0) :-
    wake(Slot, Links0, Links, Back),
    read(Back, next(Next, Fate, Number)),
    settle(Fate, Slot, Links, Kept),
    nb_setval('$grader_request', Number),
    dispatch(Next, Kept).

wake(Slot, Links, Links, Back) :-
    memberchk(Slot-link(_, Wake, Back), Links),
    !,
    nb_getval('$grader_request', Number),
    format(Wake, "~d.~n", [Number]),
    flush_output(Wake).
wake(Slot, Links, [Slot-link(Pid, Wake, Back)|Links], Back) :-
    pipe(Woken, Wake),
    pipe(Back, Onward),
    fork(Pid),
    (   Pid == child
    ->  call_cleanup(slot(Woken, Onward), exit)
    ;   close(Woken),
        close(Onward)
    ).

settle(Fate, Slot, Links, Kept) :-
    (   Fate == drop,
        selectchk(Slot-link(Pid, Wake, Back), Links, Kept)
    ->  close(Wake, [force(true)]),
        close(Back),
        wait(Pid, _)
    ;   Kept = Links
    ).

slot(Woken, Onward) :-
    end_request,
    repeat,
    (   catch(( read_request(Request), request(Request, Woken, Onward) ), _, fail)
    ->  end_request,
        fail
    ;   exit
    ).

% The grader's own texts are in back quotes, so that "text" in a query can mean what it means to the program.
read_request(Request) :-
    read_term(grader_in, Number-Wanted, [module(grader_server)]),
    nb_setval('$grader_request', Number),
    (   Wanted == program
    ->  program_quotes(Quotes)
    ;   Quotes = Wanted
    ),
    catch(read_term(grader_in, Request, [module(grader_server), back_quotes(string), double_quotes(Quotes)]),
          Error,
          Request = here(throw(Error))).

end_request :-
    nb_getval('$grader_request', Number),
    end_reply(Number).

request(here(Goal), _, _) :-
    run(Goal).
request(forked(Goal), _, _) :-
    fork(Pid),
    (   Pid == child
    ->  call_cleanup(run(Goal), exit)
    ;   wait(Pid, _)
    ).
request(next(Slot, Fate), Woken, Onward) :-
    nb_getval('$grader_request', Number),
    format(Onward, "~k.~n", [next(Slot, Fate, Number)]),
    flush_output(Onward),
    Fate == keep,
    read_term(Woken, Waking, [module(grader_server)]),
    integer(Waking),
    nb_setval('$grader_request', Waking).

% Our goals catch whatever a program raises. What arrives here is a fault of ours, or of a program that changed them.
run(Goal) :-
    (   catch(run_with_flags(Goal), Error, fault(Error))
    ->  true
    ;   fault(failed(Goal))
    ).

run_with_flags(Goal) :-
    (   runs_queries(Goal)
    ->  with_program_flags(Goal)
    ;   call(Goal)
    ).

runs_queries((_, Goal)) :-
    runs_queries(Goal).
runs_queries(Module:_) :-
    memberchk(Module, [grader_observe, grader_costs, grader_examples, grader_steps, grader_suite_run, grader_toplevel]).

fault(Error) :-
    limit_status(Error, _),
    !,
    exit.
fault(Error) :-
    format(string(Text), "~W", [Error, [quoted(true), max_depth(7)]]),
    end_record,
    field(!, Text),
    end_record.
