doc-kind-game = A game in which players take turns, given by rules or as a graph.

claim-false = this claim is false
claim-false-because = this claim is false: { $reason }
claim-undecided = this claim is neither proved nor disproved: { $reason }
answer-unknown = the answer is unknown: { $reason }

no-solver-for-function = no solver answers `{ $function }` here
no-solver-for-label = no solver labels { $position }
no-table = { $kind } `{ $name }` has no table of positions
no-tree = { $kind } `{ $name }` has no game tree
no-play = { $kind } `{ $name }` cannot be played
no-solution = { $kind } `{ $name }` has no written solution
no-picture = { $kind } `{ $name }` has no picture of its own
