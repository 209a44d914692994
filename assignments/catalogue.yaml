# The shipped assignments in a teaching order, each with its topic.
horn-clauses: Facts and rules from English
family: Rules and recursion, on a family tree
unification: Unification and the order of search
lists: Relations on lists that work in every direction
accumulators: Tail recursion, and what a program costs
arithmetic: Evaluating and comparing numbers, and recursion on them
structures: Compound terms and trees
parse-trees: Definite clause grammars
cut: Steadfast predicates that leave no choice point
negation: Negation as failure, and when it is safe
metaprogramming: Higher-order predicates, and taking terms apart
assert-retract: The dynamic database
generate-and-test: Generate and test, and pruning it
map-colouring: Constraints, by backtracking
blocks-world: Planning
hanoi: Recursion with output
graph-search: Depth-first, breadth-first, uniform-cost and A* search
queens-swaps: State spaces and local search
queens-heuristics: Admissible heuristics
queens-csp: Constraint satisfaction and arc consistency
game-search: Minimax, alpha-beta and expectimax
monty-hall: Probability, by simulation
