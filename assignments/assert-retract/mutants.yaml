# Slips in the solution that leave it right, and why.
'next_ticket/1 clause 1, cut added':
  An operation is run only to its first answer.
'reset_tickets/0 clause 1, cut added':
  An operation is run only to its first answer.
'join_queue/1 clause 1, cut added':
  An operation is run only to its first answer.
'serve/1 clause 1, cut added':
  An operation is run only to its first answer.
'deliver/2 clause 1, cut added':
  An operation is run only to its first answer.
'sell/2 clause 1, cut added':
  An operation is run only to its first answer.
'ways/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'ways/2 clause 1, `call_cleanup(ways_(Stairs, Count), retractall(known_ways(_, _)))` swapped with `Ways = Count`':
  A wrong `Ways` fails at the sum, before anything is remembered.
'ways_/2 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
'ways_/2 clause 1, `0` changed to `-1` in `Stairs < 0`':
  For -1 the last branch adds up three zeros.
'ways_after/3 clause 1, cut added':
  It has at most one answer, and the cut comes after it.
