## Diagnostics

diagnostic-help = help: { $help }
diagnostics-omitted = { GROUP($count) } more { $count ->
        [one] problem is not shown; `gamespec check` lists it
       *[other] problems are not shown; `gamespec check` lists them
    }
internal-failure = gamespec failed on this file. That is a bug in gamespec, not in your game: { $cause }

## Hovers and progress

example-heading = Example:
still-solving = Still solving…
solving-stopped = Solving is stopped, so there is no result for this.
position-count = { GROUP($count) } { $count ->
        [one] position
       *[other] positions
    }

## Code lenses

lens-table = Table
lens-tree = Tree
lens-play = Play
lens-picture = Picture

## Settings

invalid-hints-setting = gamespec.hints must be true or false, not { $value }.
invalid-language-setting = gamespec.language must be "auto", "en" or "ru", not { $value }.
invalid-memory-setting = gamespec.memory must be a size such as "4GB", not { $value }.
