## The layout of `--help`

heading-usage = Usage:
heading-commands = Commands
heading-arguments = Arguments
heading-options = Options
heading-shared-options = Shared options
help-with-values = { $help } [possible values: { $values }]

## Placeholders

placeholder-command = COMMAND
placeholder-options = OPTIONS
placeholder-file = FILE
placeholder-path = PATH
placeholder-name = NAME
placeholder-position = POSITION
placeholder-position-count = POSITIONS
placeholder-assignment = NAME=VALUE
placeholder-variation = NAME=RANGE
placeholder-range = RANGE
placeholder-size = SIZE
placeholder-format = FORMAT
placeholder-language = LANG
placeholder-player = PLAYER
placeholder-shell = SHELL

## Commands

about-gamespec = Write the rules of a game in a few lines, and see who wins and how
examples-gamespec =
    Examples:
      gamespec solve stones.game                    who wins, and the answer to every question
      gamespec solve heaps.game --set T=100         the same with another value of a constant
      gamespec table heaps.game --output t.svg
      gamespec tree stones.game --strategy          the winner's answer to every reply
      gamespec explain stones.game --lang ru        a solution to hand out
      gamespec play stones.game --from 10

    A whole game, to save as stones.game:
      state n
      start 7
      move take(k in 1..2) when k <= n: n -= k

    Exit status: 0 no error, 1 an error in a file, 2 bad usage or a file that cannot be read.
about-solve = Show who wins from each start, answer each `ask` and test each `assert`
examples-solve =
    Examples:
      gamespec solve stones.game
      gamespec solve heaps.game --from "7, 10" --json
      gamespec solve heaps.game --vary T=60..140 --output answers.csv
about-check = Show only errors and warnings, for files or whole directories
examples-check =
    Example:
      gamespec check lessons/ extra.game
about-table = Show the labels by one field as a row, or by two as a grid
examples-table =
    Examples:
      gamespec table stones.game --from 30
      gamespec table heaps.game --output heaps.csv
about-tree = Show the game tree, or the tree of a winning strategy
examples-tree =
    Examples:
      gamespec tree stones.game --depth 2
      gamespec tree stones.game --strategy --output tree.svg
about-explain = Write a solution that a teacher could hand out
examples-explain =
    Example:
      gamespec explain heaps.game --from "7, 31" --lang ru --output solution.md
about-picture = Draw a block's own picture, such as a curve or the paths of a chase
examples-picture =
    Example:
      gamespec picture derby.game --output derby.svg
about-play = Play against the solver, with hints and undo
examples-play =
    Examples:
      gamespec play stones.game
      gamespec play heaps.game --from "7, 10" --as second
about-fmt = Format files
examples-fmt =
    Examples:
      gamespec fmt stones.game
      gamespec fmt --check lessons/
about-lsp = Run the language server for an editor
about-completions = Print a script that completes gamespec's commands in a shell
examples-completions =
    Example:
      gamespec completions bash >> ~/.bash_completion
about-help = Print this message or the help of the given command

## Arguments and options

argument-file = A .game file, or - for standard input
argument-check-paths = Files, directories to search for .game files, patterns such as *.game, or - for standard input
argument-fmt-paths = Files, directories to search for .game files, patterns such as *.game, or - to filter standard input
argument-command = The command to describe
argument-shell = The shell to write it for
option-help = Print help
option-version = Print version
option-lang = The language of all text [default: the system's]
option-json = Print one JSON object, diagnostics included
option-format = The output format [default: by the extension of --output, or else { $default }]
option-output = Write to this file, replacing it if it exists
option-vary = Solve for each value of a constant, as in T=60..140; may be repeated
option-rows = Show these rows of the table, as in 5..20
option-columns = Show these columns of the table, as in 25..40
option-depth = Stop after this many moves
option-strategy = Show one move for the winner and every reply for the loser
option-as = Your side: a player's name, first, second, or all to move for everyone [default: first]
option-check = Change nothing, list the files that would change, and exit with 1 if there are any
option-stdio = Talk over standard input and output, as it always does
option-game = Use only the block with this name
option-from = Start here instead, as in "7, 10"
option-set = Give a constant another value; may be repeated
option-limit = Explore at most this many positions [default: the file's `limit`, or 20_000_000]
option-threads = Work on this many threads [default: one for each core]
option-memory = Use at most this much memory, as in 1GB [default: half of the machine's]

## Usage errors

usage-unexpected-argument = unexpected argument `{ $argument }`
usage-unknown-command = there is no command `{ $command }`
usage-missing-command = a command is required
usage-missing-arguments = a required argument is missing: { $arguments }
usage-missing-value = `{ $option }` requires a value
usage-invalid-value = invalid value `{ $value }` for `{ $option }`
usage-unexpected-value = `{ $option }` takes no value
usage-repeated-option = `{ $option }` cannot be used more than once
usage-conflicting-options = `{ $option }` cannot be used with `{ $other }`
usage-invalid-encoding = an argument is not valid UTF-8
usage-invalid-arguments = the arguments are invalid
usage-possible-values = possible values: { $values }
usage-help = `--help` lists the arguments and options
expected-assignment = write the constant's name, `=` and its value, as in T=100
expected-position-limit = write a whole number from 1 up, as in 5000 or 100_000_000
expected-memory-limit = write a size of at least 1MB with its unit, as in 500MB or 2GB
expected-thread-count = write a whole number from 1 to { $limit }
expected-depth = write a whole number from 0 up
expected-range = write one whole number, or the least and the greatest, as in 25..40
expected-variation = write the constant's name, `=`, and its least and greatest whole values, as in T=60..140
