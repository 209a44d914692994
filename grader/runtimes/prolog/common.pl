:- module(grader_common, []).

/** <module> The libraries that a program finds without the autoloader's index

`user` inherits from this module once a program has loaded, so the program's
own definitions come first.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(dif)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
