% GNU Prolog's operators, where they differ from SWI-Prolog's. The reader of `grader verify` takes them from here too.

:- op(750, xfy, [#<=>, #\<=>]).
:- op(740, xfy, [#==>, #\==>]).
:- op(730, xfy, ##).
:- op(730, yfx, [#\/, #\\/]).
:- op(720, yfx, [#/\, #\/\]).
:- op(710, fy, #\).
:- op(700, xfx, [#=, #\=, #<, #=<, #>, #>=, #=#, #\=#, #<#, #=<#, #>#, #>=#]).

% As prefix operators, these words would make another term of `table-1`.
:- op(0, fx, [table, public, volatile, thread_local, thread_initialization, module_transparent, tnot, $]).
