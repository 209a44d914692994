determiner(the).
determiner(a).

adjective(old).
adjective(grey).

noun(cat).
noun(dog).

intransitive(sleeps).

transitive(sees).
transitive(chases).
