## What the user may type, separated by commas. The keywords of every locale are accepted in every locale.

keywords-hint = hint, h
keywords-moves = moves, m
keywords-history = history
keywords-undo = undo, u
keywords-quit = quit, q, exit
keywords-help = help, ?
keywords-first = first
keywords-second = second
keywords-all = all, both

## Errors

play-standard-input = `play` reads your moves from standard input, so the game must be in a file
play-unsupported-block = this block cannot be played
play-unknown-player = there is no player `{ $name }` in this game
play-unknown-player-help = after `--as` write { $players }, first, second or all
play-no-solver-move = the solver has found no move
play-cannot-read = cannot read your move: { $reason }

## The dialogue

play-sides = You play { $own }, and the solver plays { $opponents }.
play-all-sides = You play { $own }.
play-start = The game starts at { $position }.
play-commands = Type a move or its number, or `hint`, `moves`, `history`, `undo` or `quit`.
play-prompt = { $player } at { $position }
play-prompt-finished = undo or quit
play-move = { $player } plays `{ $move_name }`.
play-move-to-node = { $player } moves to { $position }.
play-move-with-position = { $player } plays `{ $move_name }` → { $position }.
play-illegal-move = `{ $input }` is not a legal move here.
play-undone = Your last move is taken back.
play-nothing-to-undo = You have made no move yet.
play-finished = The game is over. Type `undo`, `history` or `quit`.
play-best-move = The solver would play `{ $move_name }`.
play-more-moves =
    `moves` lists { GROUP($count) } more { $count ->
        [one] move
       *[other] moves
    }.
