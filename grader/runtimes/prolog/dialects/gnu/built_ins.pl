:- module(gnu_built_ins,
          [ built_in/1,         % ?Indicator
            emulated/2,         % ?Module, ?Indicator
            redefine_standard_predicates/1
          ]).

/** <module> The names that GNU Prolog takes. A program may define every other.
*/

:- use_module(library(lists)).

built_in(Indicator) :-
    (   emulated(_, Indicator)
    ;   alike(Indicators),
        member(Indicator, Indicators)
    ).

emulated(Module, Indicator) :-
    member(Module, [gnu_fd, gnu_fd_search, gnu_globals, gnu_lists, gnu_system, gnu_terms, gnu_text]),
    module_property(Module, exports(Indicators)),
    member(Indicator, Indicators).
emulated(Module, Indicator) :-
    standard(Module, Indicator).

% SWI-Prolog lets no module export a predicate of the ISO standard.
standard(gnu_system, Indicator) :-
    member(Indicator, [current_prolog_flag/2, predicate_property/2]).
standard(gnu_terms, Indicator) :-
    member(Indicator, [(is)/2, var/1, nonvar/1, atom/1, callable/1, functor/3, (=..)/2, length/2]).

redefine_standard_predicates(Module) :-
    forall(( standard(Module, Name/Arity), functor(Head, Name, Arity) ), redefine_system_predicate(Module:Head)).

% Those for which SWI-Prolog's own will do.
alike([ !/0, (',')/2, (;)/2, (->)/2, (*->)/2, (\+)/1, true/0, fail/0, false/0, repeat/0, once/1, catch/3, throw/1,
        call/1, call/2, call/3, call/4, call/5, call/6, call/7, call/8, call/9, call/10, call/11,
        findall/3, findall/4, bagof/3, setof/3, forall/2, phrase/2, phrase/3, halt/0, halt/1, abort/0
      ]).
alike([ (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@=<)/2, (@>)/2, (@>=)/2, compare/3, unify_with_occurs_check/2,
        subsumes_term/2, atomic/1, compound/1, float/1, integer/1, number/1, ground/1, is_list/1, acyclic_term/1,
        arg/3, setarg/3, copy_term/2, term_variables/2, term_variables/3, term_hash/2, term_hash/4,
        numbervars/1, numbervars/3, expand_term/2
      ]).
alike([ (<)/2, (=<)/2, (>)/2, (>=)/2, (=:=)/2, (=\=)/2, succ/2, between/3, random/1, random/3 ]).
alike([ append/3, member/2, memberchk/2, reverse/2, select/3, subtract/3, permutation/2, prefix/2, last/2, flatten/2,
        max_list/2, min_list/2, sum_list/2, sort/2, msort/2, keysort/2, maplist/2, maplist/3, maplist/4, maplist/5
      ]).
alike([ atom_chars/2, atom_codes/2, atom_concat/3, atom_length/2, sub_atom/5, char_code/2, name/2,
        number_chars/2, number_codes/2, current_atom/1
      ]).
alike([ asserta/1, assertz/1, retract/1, retractall/1, abolish/1, clause/2, current_predicate/1, consult/1,
        listing/0, listing/1, op/3, current_op/3, char_conversion/2, current_char_conversion/2, set_prolog_flag/2
      ]).
alike([ open/3, open/4, close/1, close/2, see/1, seeing/1, seen/0, tell/1, telling/1, told/0, append/1,
        current_input/1, current_output/1, set_input/1, set_output/1, flush_output/0, flush_output/1,
        at_end_of_stream/0, at_end_of_stream/1, stream_property/2, set_stream_position/2, seek/4,
        character_count/2, line_count/2, line_position/2, absolute_file_name/2, delete_file/1, rename_file/2
      ]).
alike([ get/1, get0/1, skip/1, get_byte/1, get_byte/2, get_char/1, get_char/2, get_code/1, get_code/2,
        peek_byte/1, peek_byte/2, peek_char/1, peek_char/2, peek_code/1, peek_code/2,
        read/1, read/2, read_term/2, read_term/3, read_term_from_atom/3
      ]).
alike([ put/1, put_byte/1, put_byte/2, put_char/1, put_char/2, put_code/1, put_code/2, nl/0, nl/1, tab/1,
        write/1, write/2, writeq/1, writeq/2, write_canonical/1, write_canonical/2, write_term/2, write_term/3,
        portray_clause/1, portray_clause/2
      ]).
alike([ trace/0, notrace/0, debug/0, nodebug/0, spy/1, nospy/1, statistics/0, sleep/1 ]).
