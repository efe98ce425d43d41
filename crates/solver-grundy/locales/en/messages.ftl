## Documentation

doc-solver = Grundy values of impartial games, sums of games, moves that split a position, and proved periods.
doc-grundy = The Grundy value of a position or a sum: the least number that no move leads to. It is 0 exactly when the player to move loses, and a sum has the xor of its parts' values.
doc-period = For a game of one number: the period of its Grundy values, and the first number from which it holds. Unknown unless it is proved for all numbers.
doc-octal = Stands for `state n` and the moves of an octal game. The k-th digit after the point says what taking k counters may leave, as a sum: 1 for nothing, 2 for one heap, 4 for two heaps. A 4 before the point allows a split that takes nothing.
doc-octal-code = The game's code, in quotes.

## Octal codes

octal-no-code = `octal` needs a code in quotes
octal-bad-prefix = an octal code begins with `0.` or `4.`
octal-bad-digit = `{ $character }` is not a digit from 0 to 7
octal-too-long = an octal code may have up to { $count } digits after the point
octal-no-moves = this code allows no move at all
octal-help = Kayles, for example, is `octal "0.77"`

## Games without values

not-a-sum = this is not a sum of games
unknown-function = no solver answers `{ $function }` here
needs-two-players = Grundy values and sums are for two players, and `{ $game }` has { $count }
needs-two-players-help-split = name two players on the `players` line, or write the game without `->`
needs-two-players-help = ask `sure_winners` or `possible_winners` about a position of this game alone
not-impartial = `{ $game }` is not impartial: its rules treat the two players differently
not-impartial-help = Grundy values and sums need the same moves for both players: name no player in the rules, and use `to_move` and `last_mover` only to say who wins
split-with-end = `{ $game }` has both a `->` move and an `end when` line with a condition
split-with-end-reason = a game of several parts goes on until none has a move, so no part can end it
split-with-end-help = remove the `end` line, and forbid the moves there with `when`
abnormal-stuck-rule = `{ $game }` has no Grundy values: its `end when stuck` line { $is_draw ->
        [true] makes it a draw
       *[false] makes the last mover lose (misère play)
    }
abnormal-terminal = there is no Grundy value, since in { $position } the game's { $rule ->
        [numbered] `end when` line number { $number }
        [end] `end when` line
        [node] result
       *[stuck] `end when stuck` line
    } { $is_draw ->
        [true] makes it a draw
       *[false] makes the last mover lose (misère play)
    }
normal-play-help = Grundy values and sums need normal play: the game ends when the player to move is stuck, and that player loses
cycle = there is no Grundy value, since play can go round the cycle { $path }
cycle-with-move = there is no Grundy value, since play can go round the cycle { $path }, which begins with `{ $played }`
cycle-help = Grundy values and sums need a game that always comes to an end

## Limits

value-over-limit = the Grundy value of { $position } needs more than { $limit }
limit-positions = the limit of { GROUP($count) } positions
limit-work = the work that a limit of { GROUP($count) } positions allows
limit-memory = the memory that is allowed
limit-help = a `limit` line with a larger number allows more
limit-help-memory = allow more memory, with `--memory` or in the editor's settings

## Sequences and periods

not-one-number = the positions of `{ $game }` are not single numbers, so its values form no sequence
not-one-number-help = this needs a state of one whole number: `state n`
only-negative-numbers = a sequence of values begins at 0, and `{ $game }` has only negative numbers
no-period-over-limit = no period is proved: the first { GROUP($count) } values prove none, and more would exceed { $limit }
no-period-proof-too-long = no period is proved: a proof needs more than { GROUP($count) } values, and the limit is { GROUP($limit) }
no-period-unbounded = no period is proved: a move can take any amount, and a proof needs a bound
no-period-splits-missing = no period is proved: some splits of a large heap are not legal, and a proof needs all of them, equal halves included
no-period-declared-range = no period is proved: the `state` line gives the game only for some numbers
no-period-unknown-form = no period is proved: the moves are not plainly "take a bounded amount and leave up to two heaps" for all numbers
period-proved = Proved for all `{ $field }` from { GROUP($from) } on: the values repeat every { GROUP($length) }.
period-observed = observed for `{ $field }` from { GROUP($from) } to { GROUP($to) }, but not proved: the values repeat every { $length }
period-observed-sentence = A pattern, { $observation }.
sequence-truncated = Only the first { GROUP($count) } values are shown.
table-has-no-rows = the table has only one axis, `{ $field }`: choose its values with `--columns`
table-range-outside-domain = `{ $field }` has no values in { $range }
legend-zero = 0: the player to move loses
legend-positive = above 0: the player to move wins
plot-title = Grundy values of { $game }
plot-y-title = Grundy value

## Explanations

nimber = The Grundy value is `*{ $value }`: in a sum, it counts as a Nim heap of { GROUP($value) }.
sum-value = The value of a sum is the xor of its parts' values: `*{ $value }`.
zero-loses = No move keeps the value at 0, so the player to move loses.
nonzero-wins = It is not 0, so the player to move wins by making it 0.
zeroing-move = `{ $played }` does that: it turns `{ $part }`, of value `*{ $value }`, into `{ $successor }`, of value `*{ $successor_value }`.
header-part = part
header-value = value
header-binary = in binary
parts-truncated = The first { $shown } of { $count } parts.
