## Types. The attributes are the forms that other entries select with FORM.

type-unknown = value
    .indefinite = a value
    .plural = values
type-int = whole number
    .indefinite = a whole number
    .plural = whole numbers
type-real = number
    .indefinite = a number
    .plural = numbers
type-bool = condition
    .indefinite = a condition
    .plural = conditions
type-text = text
    .indefinite = a text
    .plural = texts
type-symbol = symbol
    .indefinite = a symbol
    .plural = symbols
type-player = player
    .indefinite = a player
    .plural = players
type-declared = { $keyword }
    .indefinite =
        { $initial ->
            [a] an { $keyword }
            [e] an { $keyword }
            [i] an { $keyword }
            [o] an { $keyword }
            [u] an { $keyword }
           *[other] a { $keyword }
        }
    .plural = { $keyword }s
type-label = label
    .indefinite = a label
    .plural = labels
type-move = move
    .indefinite = a move
    .plural = moves
type-mixed = number or symbol
    .indefinite = a number or symbol
    .plural = numbers or symbols
type-node = graph position
    .indefinite = a graph position
    .plural = graph positions
type-position = position
    .indefinite = a position
    .plural = positions
type-strategy = strategy
    .indefinite = a strategy
    .plural = strategies
type-point = point
    .indefinite = a point
    .plural = points
type-list = list
    .indefinite = a list
    .plural = lists
type-list-of = list of { FORM($item, "plural") }
    .indefinite = a list of { FORM($item, "plural") }
    .plural = lists of { FORM($item, "plural") }
type-sized-list = list of { $length } { FORM($item, "plural") }
    .indefinite = a list of { $length } { FORM($item, "plural") }
type-pair-of = pair of { FORM($item, "plural") }
    .indefinite = a pair of { FORM($item, "plural") }
    .plural = pairs of { FORM($item, "plural") }
type-mixed-pair = pair of { FORM($first, "indefinite") } and { FORM($second, "indefinite") }
    .indefinite = a pair of { FORM($first, "indefinite") } and { FORM($second, "indefinite") }
    .plural = pairs of { FORM($first, "indefinite") } and { FORM($second, "indefinite") }
type-singleton = tuple of one { $item }
    .indefinite = a tuple of one { $item }
    .plural = tuples of one { $item }
type-tuple = tuple of { $length } { FORM($item, "plural") }
    .indefinite = a tuple of { $length } { FORM($item, "plural") }
    .plural = tuples of { $length } { FORM($item, "plural") }

## Kinds of declaration that are not types

kind-block = block
    .indefinite = a block
kind-constant = constant
    .indefinite = a constant
kind-function = function
    .indefinite = a function
kind-field = field
    .indefinite = a field
kind-parameter = parameter
    .indefinite = a parameter
kind-variable = variable
    .indefinite = a variable
kind-game = game
    .indefinite = a game
kind-move-with-parameters = move with parameters
    .indefinite = a move with parameters

## An expression, and an expression with its type

long-expression = this
typed-value = { $value } is { FORM($found, "indefinite") }
indefinite-type = { FORM($expected, "indefinite") }

## The role of a value in `expected-type` and `not-positive`

role-builtin-argument = the value in `{ $function }`
role-move-argument = `{ $parameter }` of the move `{ $name }`
role-solver-argument = `{ $parameter }` in `{ $signature }`
role-key = `{ $key }`
role-statement-value = the value of `{ $keyword }`
role-operand = each side of `{ $operator }`
role-unary-operand = a value after a sign
role-index = an index
role-range-end = each end of a range
role-slice-end = each end of a slice
role-repeat-count = the number of times to repeat a list
role-rounded-value = a value to round
role-list-size = the size of a list
role-position-limit = the number of positions
role-result-player = the one who wins or loses

## The construct that needs a list in `expected-list` and `expected-uniform-items`

consumer-parameter = a parameter
consumer-index = an index
consumer-variable-index = an index that is not a fixed number
consumer-slice = a slice
