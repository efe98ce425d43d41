## Faults and unknown reasons of the shared functions

needs-two-players = `{ $function }` is for games of two players, and `{ $game }` has { $count }
needs-two-players-help = ask `sure_winners`, `possible_winners` or `can_make_win` instead
no-solver-for-function = no solver answers `{ $function }` here
game-has-errors = `{ $name }` has errors
fault-in-position = { $fault }, in position { $position }
undeclared-reason = position { $name } is not declared
undeclared-reason-help = add a line such as `position { $name }` or `position { $name } -> ...`
reachable-set-truncated = a limit stopped the search before it had found every position
sum-has-no-rounds = rounds are not counted in a game that is a sum of parts
sum-has-no-rounds-help = compare with a bare `W` or `L`
empty-sum = a sum without parts has no moves, so the player to move has lost
too-many-moves = position { $position } has too many moves to list
plies-of-draw = { $position } is a draw, so it has no number of moves left
plies-of-draw-help = test `drawn` first
plies-of-sum = moves are not counted in { $position }, which is solved part by part
plies-of-sum-help = `winning`, `losing`, `winning_moves` and `grundy` work here
winner-without-turn = nobody in particular is to move in { $position }, so it has no winner
winner-without-turn-help = `positions()` lists each position without a turn; ask `winning` or `losing` about it
illegal-move = `{ $played }` is not a legal move in position { $position }
ambiguous-move = `{ $played }` can be played in more than one part of { $position }
ambiguous-move-help = move in the part that you mean: `after({ $played }, { $part }) + ...`
legal-moves-none = the game is over
legal-moves-one = the only legal move is { $moves }
legal-moves-all = the legal moves are { $moves }
legal-moves-first = the legal moves are { $moves } and more
function-needs-start = `{ $function }` needs a start, and `{ $game }` has none
function-needs-start-help = add a `start` line
reachable-takes-no-sum = `reachable` takes a position of one game, not a sum

## Strategy verification

not-a-strategy = `{ $value }` is not a strategy
strategy-in-split-game = a strategy reads one position, but the moves of `{ $game }` split it into several
strategy-of-other-game = `{ $strategy }` is a strategy for positions of `{ $game }` alone
strategy-unsupported-help = `winning_moves` gives the moves that win
strategy-capacity = following strategy `{ $strategy }` from { $position } takes more than the { GROUP($capacity) } positions that the limit allows
strategy-capacity-help = check that every play comes to an end; if so, raise the `limit`
strategy-too-slow = strategy `{ $strategy }` takes too long to try the moves of position { $position }
fault-in-strategy = { $fault }, when strategy `{ $strategy }` looks at position { $position }
