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
:- use_module(wire).

serve :-
    set_prolog_gc_thread(false),
    set_prolog_flag(stack_limit, 268435456),
    set_prolog_flag(encoding, utf8),
    set_prolog_flag(autoload, true),
    % Expanded constraints would look like the student's own use of is/2 and `->`.
    create_prolog_flag(clpfd_goal_expansion, false, []),
    install_guards,
    take_pipes,
    format(grader_out, "ready~n", []),
    flush_output(grader_out),
    dispatch(0, []).

dispatch(Slot, Links0) :-
    wake(Slot, Links0, Links, Back),
    (   catch(read(Back, next(Next, Fate)), _, fail)
    ->  settle(Fate, Slot, Links, Kept),
        dispatch(Next, Kept)
    ;   end_reply(lost),
        skip(grader_in, 0)
    ).

wake(Slot, Links, Links, Back) :-
    memberchk(Slot-link(_, Wake, Back), Links),
    !,
    catch(( nl(Wake), flush_output(Wake) ), _, true).
wake(Slot, Links, [Slot-link(Pid, Wake, Back)|Links], Back) :-
    pipe(Woken, Wake),
    pipe(Back, Onward),
    fork(Pid),
    (   Pid == child
    ->  slot(Woken, Onward)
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
    end_reply(done),
    repeat,
    (   catch(read_term(grader_in, Request, [module(grader_server)]), Error, Request = here(throw(Error))),
        catch(request(Request, Woken, Onward), _, fail)
    ->  end_reply(done),
        fail
    ;   exit
    ).

request(here(Goal), _, _) :-
    run(Goal).
request(forked(Goal), _, _) :-
    fork(Pid),
    (   Pid == child
    ->  call_cleanup(run(Goal), exit)
    ;   wait(Pid, _)
    ).
request(next(Slot, Fate), Woken, Onward) :-
    format(Onward, "~q.~n", [next(Slot, Fate)]),
    flush_output(Onward),
    Fate == keep,
    get_char(Woken, '\n').

% Our goals catch whatever a program raises, so what arrives here is a fault of ours.
run(Goal) :-
    (   catch(Goal, Error, fault(Error))
    ->  true
    ;   fault(failed(Goal))
    ).

fault(Error) :-
    limit_status(Error, _),
    !,
    exit.
fault(Error) :-
    format(string(Text), "~W", [Error, [quoted(true), max_depth(7)]]),
    end_record,
    field(!, Text),
    end_record.
