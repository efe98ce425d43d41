## Labels

label-win = W{ $round }
label-loss = L{ $round }
label-draw = draw
legend-moves = A label is for the player to move. { $win }2: that player wins, on move 2 at the latest. { $loss }2: the opponent does. { $win }0, { $loss }0: the game is over.
legend-rounds = A label is for the player to move. { $win }2: that player wins, in round 2 at the latest. { $loss }2: the opponent does. { $win }0, { $loss }0: the game is over.
legend-outcomes = A label is for the player to move. { $win }: that player wins. { $loss }: the opponent does.
label-without-round = `{ $left }` cannot be compared with `{ $right }`, since one of them has no round
label-without-round-help = the label of a sum is a bare `W` or `L`

## Types

type-integer = whole number
type-number = number
type-condition = condition
type-text = text
type-symbol = symbol
type-player = player
type-label = label
type-move = move
type-position = position
type-strategy = strategy
type-point = point
wrong-type = `{ $value }` is not { $expected ->
        [integer] a whole number
        [number] a number
        [condition] a condition
        [position] a position
        [single-position] the position of one game
       *[list] a list
    }

## Arithmetic

division-by-zero = { $operation } divides by zero
fractional-power = { $operation } is not a whole number
inexact-division = { $operation } leaves a remainder
inexact-division-round-help = write `floor(a / b)` to round down or `ceil(a / b)` to round up
inexact-division-guard-help = or allow it only when it divides evenly: `when a % b == 0`
negative-shift = { $operation } shifts by a negative amount
negative-root = { $number } is negative, so it has no square root
needs-integers = `{ $operator }` needs whole numbers
undefined-result = { $operation } has no value
overflow = { $operation } is too large
length-overflow = this length is too large
divisor-overflow = this divisor is too large
overflow-help = whole numbers run from -9223372036854775808 to 9223372036854775807

## Lists and limits

index-in-empty-list = there is no item { $index } in an empty list
index-out-of-range = index { $index } is outside the list, whose indices are 0..{ $last }
negative-index-help = the last item of a list `xs` is `xs[len(xs) - 1]`
wrong-item-count = `{ $value }` does not have exactly { $count } items
wrong-list-length = `{ $name }` needs a list of { $expected } items here, but this one has { $actual }
no-extremum = { $is_minimum ->
        [true] no value fits, so there is no smallest one
       *[false] no value fits, so there is no largest one
    }
list-limit = this needs lists of more than { $millions } million items
list-limit-help = `count`, `sum`, `min`, `max`, `any` and `all` build no list when written without `[ ]`
step-limit = this takes more than { $millions } million steps to work out
step-limit-help = try a shorter range

## Positions and sums

only-in-question = `{ $function }` can be used only in a question
no-current-position = there is no position to read here
no-such-field = { $position } has no field `{ $name }`
no-such-position = `{ $game }` has no position { $value }
missing-field-value = this position needs a value for `{ $name }`
too-many-fields = a position of `{ $game }` has only { $fields }
out-of-domain = `{ $cell }` would be { $value }, outside { $domain }
out-of-domain-help = forbid the move there with `when`, or widen the range on the `state` line
domain-integers = the whole numbers
not-a-player = `{ $value }` is not a player
not-a-player-help = the players are { $players }
no-turn = nobody in particular is to move in { $position }
no-turn-help = both players have the same moves, so `positions()` lists each position once, without a turn
ambiguous-turn = it is unclear whether `{ $value }` means { $position }, since it does not say who is to move
ambiguous-turn-help = in this game the turn is part of the position: write `{ $position }`
ambiguous-turn-field-help = or compare the fields of a position `p`, as in `p.{ $field }`
move-in-part = { $played } in { $part }
sum-turn-order = { $players } in { $part }
sum-turn-conflict = the parts of this sum disagree on the order of play: { $first }, but { $second }
sum-turn-conflict-help = a sum has one turn: write `to_move` in exactly one of its parts
fault-in-position = { $fault }, in position { $position }
fault-in-move = { $fault }, trying `{ $played }` in position { $position }

## Evidence against an assertion

evidence-near = the first value is { $first } and the second is { $second }
evidence-uniform = { $result ->
        [true] the condition holds for each of the values
       *[false] the condition holds for none of the values
    }
evidence-conditions = the conditions are { $conditions }
evidence-membership = { $is_member ->
        [true] { $left } is in { $right }
       *[false] { $left } is not in { $right }
    }
evidence-comparison = the left side is { $left } and the right side is { $right }
evidence-terms = { $terms } with { $last }
evidence-nested-comparison = { $side ->
        [left] the left side compares { $terms }
       *[right] the right side compares { $terms }
    }
evidence-witness = { $result ->
        [true] it holds for { $bindings }
       *[false] it fails for { $bindings }
    }

fault-in-phrase = { $fault }, in the phrase of the move `{ $played }`
text-too-long = this text has more than { GROUP($limit) } characters

## Answers in a handout

answer-boolean =
    { $value ->
        [true] yes
       *[false] no
    }
