## Counts and starts

position-count = { $is_exact ->
        [true] { GROUP($count) }
       *[false] at least { GROUP($count) }
    } { $count ->
        [one] position
       *[other] positions
    }
reachable-count = Play can reach { position-count }, finished ones included.
reachable-outcomes = For the player to move: { $outcomes }.
summary-all-moves-draw = All { GROUP($count) } moves keep the draw.
summary-only-move = { $is_draw ->
        [true] The only drawing move is { $moves }.
       *[false] The only winning move is { $moves }.
    }
summary-all-moves = { $is_draw ->
        [true] The drawing moves are { $moves }.
       *[false] The winning moves are { $moves }.
    }
summary-some-moves = { $is_draw ->
        [true] Among the drawing moves: { $moves }.
       *[false] Among the winning moves: { $moves }.
    }
family-outcomes = { GROUP($count) } starts, for { $player }: { $outcomes }
family-sure-wins = { GROUP($count) } starts: { $player } is sure to win from { GROUP($won) }{ $unknown ->
        [0] {""}
       *[other] ; unknown for { GROUP($unknown) }
    }
header-start = Start
header-starts = Starts
header-count = Count
header-winning-moves = Winning moves
winning-moves-none = none
winning-moves-incomplete = { $moves }, perhaps more
groups-omitted = Left out: { GROUP($count) } rarer { $count ->
        [one] verdict
       *[other] verdicts
    }.
meaning-draw = neither player can force a win
meaning-win = { $player } wins in round { $number }
meaning-late-win = { $player } wins in round { $number } or later

## Hints on `move` lines

rule-illegal = not legal at the start
rule-wins = wins from the start
rule-draws = draws from the start
rule-loses = loses from the start
rule-unknown = unknown from the start
rule-ensures-nothing = guarantees nothing from the start
rule-moves-omitted = Not every choice is shown.

## Hints on `strategy` lines

strategy-summary = Strategy `{ $strategy }`: { $result }.
strategy-hint-error = stops with an error
strategy-hint-result = { $fails ->
        [true] fails for { $player } from { $starts }
       *[false] wins for { $player } from { $starts }
    }
strategy-hint-fails-for-all = fails for every player from { $starts }
strategy-hint-nothing-to-win = no start is a forced win, so it has nothing to win
strategy-hint-unchecked = not checked here; `wins_with` searches further
strategy-hint-wins-all = wins from all { GROUP($total) } starts, for the side that can
strategy-hint-wins-some = wins from { GROUP($won) } of { GROUP($total) } starts
strategy-hint-first-failure = fails from { $position }
strategy-hint-undecided = not decided for { GROUP($unknown) }
strategy-detail-result = It { $result }.
strategy-detail-undecided = Not decided for { GROUP($unknown) } { $unknown ->
        [one] start
       *[other] starts
    }.

## Patterns

pattern-hint = lost when { $rule }{ $has_extra ->
        [true] {" "}and at { $extra }
       *[false] {""}
    }{ $has_missing ->
        [true] , but not at { $missing }
       *[false] {""}
    } { $includes_terminal ->
        [true] (holds for { $range })
       *[false] (holds for { $range }, until the game is over)
    }
pattern-details = Of the { GROUP($count) } { $includes_terminal ->
        [true] positions
       *[false] unfinished positions
    } that play can reach with { $range }, the player to move loses exactly those where `{ $condition }`. This is an observation, not a proof for larger numbers.
pattern-range-up-to = { $cells } up to { $high }
pattern-range-between = { $cells } from { $low } to { $high }
pattern-fix = { $keyword ->
        [assert] Write this pattern as an `assert`
       *[strategy] Write this pattern as a `strategy`
    }

## Findings

undeclared = position { $name } is not declared, so its label is unknown, and so is every label that depends on it
undeclared-help = add `position { $name } -> ...` with its moves, or `position { $name }` if it has none
undeclared-fix = Declare position { $name }
misspelt-node-fix = Change to `{ $name }`
no-start = `{ $game }` has no start, so only what the questions ask about is analysed, and nothing is checked for being unreachable
no-start-help = add a line such as `{ $statement }`
no-start-fix = Add `{ $statement }`
truncated = { $reason }, with { GROUP($count) } { $count ->
        [one] position
       *[other] positions
    } found
truncated-with-labels = { $reason }; who wins is known for { GROUP($known) } of the { GROUP($count) } { $count ->
        [one] position
       *[other] positions
    } found
unreached-node = no start leads to position { $name }
unreached-node-so-far = no declared move leads to { $name } from a start
unreached-node-help = add a move `-> { $name }` to another position, or `start { $name }`
unreached-values = no start leads to a position where `{ $field }` is { $values }
unreached-literal = { $is_other_game ->
        [true] no start of `{ $game }` leads to position { $position }
       *[false] no start leads to position { $position }
    }
unused-move = the move `{ $name }` is never legal in the { GROUP($count) } { $count ->
        [one] position
       *[other] positions
    } that play can reach
unused-move-help = check its condition and its ranges; no move is tried where an `end` line holds
unused-end = this `end` line never decides in the { GROUP($count) } { $count ->
        [one] position
       *[other] positions
    } that play can reach
unused-end-help = { $is_first ->
        [true] check its condition
       *[false] check its condition; the first `end` line that holds decides
    }
remove-position = Remove this position
remove-move = Remove this move
remove-line = Remove this line
no-op-move = the move `{ $name }` changes nothing in some position, so a player can use it to pass
no-op-move-in = the move `{ $name }` changes nothing in position { $position }, so a player can use it to pass
no-op-move-path = the shortest play to that position goes { $path }
no-op-move-help = if passing is not allowed, rule it out with `when`; if it is, write `move pass when ...`
endless-play = position { $position } is a draw by repetition: with best play, the game can go on for ever
endless-play-cycle = the cycle goes { $path }
endless-play-prefix = the way there goes { $path }

## Rules that are not compiled

not-compiled = the rules are not compiled, so they run about 45 times slower: { $reason }
obstacle-unbounded-list = a list is built from this range, and its length has no small bound
obstacle-unbounded-list-help = write the comprehension directly in the `move` line or in `sum`, `count`, `any` or `all`, or declare a range for the field: `state n in 0..100`
obstacle-variable-length = this expression needs a list whose length is the same in every position
obstacle-variable-length-help = use a list of fixed length, or express it with `sum`, `count`, `any` or `all`
obstacle-unsupported = the compiler does not support this expression
obstacle-unsupported-help = express it with whole numbers, conditions, symbols and lists of them
obstacle-too-large = the compiled form of the rules is too large at this line
obstacle-too-large-help = build fewer or shorter lists here; `sum`, `count`, `any` and `all` over a range build none
