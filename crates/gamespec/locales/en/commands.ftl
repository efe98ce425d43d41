## Diagnostics and progress

level-note = note
level-help = help
more-diagnostics = … and { GROUP($count) } more in `{ $file }`; `solve --json` lists all
progress = solving { $block }: { GROUP($count) } positions, { $seconds }s  (Ctrl-C stops)
crash = gamespec has crashed. This is a bug in gamespec, not in your file
crash-help = please report it with the file, the command and the lines above
cannot-start-thread = cannot start a thread: { $reason }
did-you-mean = did you mean `{ $name }`?

## Files

cannot-read = cannot read `{ $file }`: { $reason }
cannot-write = cannot write `{ $file }`: { $reason }
cannot-write-output = cannot write the output: { $reason }
file-unchanged = the file is unchanged
no-game-files = there is no .game file in `{ $directory }`
no-matching-files = no .game file matches `{ $pattern }`
invalid-pattern = the pattern `{ $pattern }` is invalid: `**` must be a whole path component
output-is-input = the output file `{ $file }` is the input file
unknown-extension = cannot choose a format from the extension of `{ $file }`
unknown-extension-help = use the extension { $extensions }, or add `--format`
binary-output = the format `docx` cannot be written to a terminal
binary-output-help = name a file with `--output`
reason-no-directory = its directory does not exist
reason-not-utf8 = line { $line } is not UTF-8 text
not-utf8-help = open it in a text editor and save it as UTF-8 (in Notepad: Save as, then Encoding)
reason-directory = it is a directory
directory-help = name one file; only `check` and `fmt` take directories
reason-not-found = there is no such file
reason-special-file = it is not a regular file
reason-read-only = it is read-only
reason-permission-denied = permission denied
reason-storage-full = there is no space left on the device

## `check` and `fmt`

check-summary =
    Checked { GROUP($file_count) } { $file_count ->
        [one] file
       *[other] files
    }: { GROUP($error_count) } { $error_count ->
        [one] error
       *[other] errors
    }, { GROUP($warning_count) } { $warning_count ->
        [one] warning
       *[other] warnings
    }.
would-format = would format { $file }
formatted = formatted { $file }

## `solve`

nothing-to-solve = There is nothing to solve yet. `gamespec --help` shows a small game.
line-number = line { $line }
answer-error = no answer, because of an error
answer-unknown = unknown
answer-holds = holds
answer-does-not-hold = does not hold
answer-truncated = { $value }… (cut short; see `--json`)

## `solve --vary`

vary-duplicate = `{ $name }` is given more than once in `--vary` and `--set`
vary-too-many = the ranges of `--vary` have more than { GROUP($limit) } combinations
vary-invalid-help = `--vary` applies each combination as `--set` does; this one is { $variant }
vary-no-questions = `--vary` lists the answers to the file's questions, and there are none
vary-no-questions-help = add a line such as `ask label(start)`
vary-first-warning = Diagnostics for { $variant }, the first combination that has any:
vary-first-error = Combinations with errors: { GROUP($error_count) } of { GROUP($count) }. The first is { $variant }:

## `table`, `tree`, `explain` and `picture`

no-tree = there is no tree to draw
no-tree-help = `--format text` shows why
range-without-grid = this block has no table by numbers, so `--rows` and `--columns` do not apply
