## Tables

header-best-move = Best move
table-first-nodes = The first { $shown } of { GROUP($total) } positions.
table-has-no-rows = the table has only one axis, `{ $field }`: choose its values with `--columns`
table-range-outside-domain = `{ $field }` has no values in { $range }

## Grids. `$label` is a label without its number, and `$unit` is what that number counts.

grid-legend-win = { $label }: the player to move wins{ $unit ->
        [none] {""}
       *[other] {" "}({ $label }2: in round 2)
    }
grid-legend-loss = { $label }: the player to move loses{ $unit ->
        [none] {""}
       *[other] {" "}({ $label }2: in round 2)
    }
grid-legend-draw = draw: neither can force a win
grid-legend-unknown = ?: unknown
grid-legend-can-win = { $player } is named, and can force a win alone
grid-legend-is-safe = { $player } is safe from losing, but cannot force a win
grid-legend-can-lose = { $player } is not named: the others can make { $player } lose
grid-fixed-fields = With { $fields }.
grid-blank-unreached = Play does not reach the blank cells.
grid-blank-terminal = In the blank cells the game is over.
grid-blank-terminal-or-unreached = In the blank cells the game is over, or play does not reach them.
grid-blank-truncated = The search stopped at a limit, so play may reach the blank cells too.
grid-faulty-cells = ! marks a position from which the rules run into an error.
grid-clipped = Only part of the table is shown: { $ranges }.

## Trees

tree-proof-win = How { $player } wins: one move at each of that player's turns, and every reply.
tree-proof-draw = How { $player } avoids losing: one move at each of that player's turns, and every reply.
tree-proof-none = Nobody can force anything alone. A way for { $player } to play: one move at each of that player's turns, and every reply.
tree-repeat = shown elsewhere in the tree
tree-truncated = The tree is cut to stay within { GROUP($count) } positions.

## Boards

board-caption = `{ $field }[row, column]`
