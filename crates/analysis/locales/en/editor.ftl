## Requests

no-game = this file has no game
unknown-block = this file has no block called `{ $name }`
available-blocks = it has { $names }
more-blocks = more
invalid-position = `{ $text }` is not a position here: { $reason }
missing-game = this needs a game that the file does not have

## Code actions

raise-limit = Explore up to { GROUP($count) } positions
convert-to-assert = Turn into an `assert` of this answer

## Inlay hints

assert-holds = holds
assert-fails = fails
unknown-answer = `?` is unknown: it depends on a position that is not analysed.

## Hovers and signatures

name-placeholder = NAME
faulty-rules = No results are shown while the rules have an error.
block-description = Its positions are written `{ $name }({ $fields })`.
constant-description = Its value is `{ $value }`.
function-description = Gives: { $type_name }.
field-description = `{ $name }` is a field of the position: { $type_name }.
player-description = `{ $name }` is a player.
symbol-description = `{ $name }` is a symbol: a value that stands only for itself.
parameter-description = A parameter.
variable-description = A local variable.
start-description = The value of each field where play begins.

## Completion

heap-template = A whole game: take stones in turn; whoever takes the last one wins.
exam-template = A whole game: two growing heaps, with the three usual questions of exam tasks 19 to 21.
graph-template = A whole game: positions and the moves between them.
board-template = A whole game: mark cells in turn; a full row wins.

## Renaming

rename-no-name = there is no name here to rename
rename-builtin = `{ $name }` is built in, so it cannot be renamed
rename-implicit = `{ $name }` is not declared in the text
rename-implicit-player = `{ $name }` is not declared in the text; name the players in a `players` line first
rename-implicit-block = `{ $name }` is not declared in the text; put `game main` above the game first
rename-numbered-position = a numbered position cannot be renamed, since questions may calculate its number
rename-reserved-word = `{ $name }` is a reserved word, so it cannot be a name
rename-invalid-name = `{ $name }` is not a name: use letters, digits and `_`, and begin with a letter
rename-duplicate = `{ $name }` is already declared on line { $line }
rename-shadowing = `{ $name }` already has a meaning where `{ $old_name }` is used
