% Grammars and parse trees.
% The course supplies determiner/1, adjective/1, noun/1, intransitive/1 and transitive/1.

%!  balanced//
%   A list of open and close in which the brackets pair off.


%!  noun_phrase(?Tree)//
%   Tree is np(Determiner, Adjectives, Noun).


%!  sentence(?Tree)//
%   Tree is s(NounPhrase, vp(Verb)) or s(NounPhrase, vp(Verb, NounPhrase)).


%!  expression(--Tree)//
%   Tree is an integer, minus(A, B) or times(A, B).
