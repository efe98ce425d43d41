## Fixes and help lines that several errors share

fix-write = Write `{ $text }`
example-help = for example: `{ $example }`

## Calls

argument-count =
    `{ $signature }` takes { $expected }, but here it gets { $count ->
        [0] none
       *[other] { $count }
    }
arity-values =
    { $count ->
        [0] nothing
        [one] { $count } value
       *[other] { $count } values
    }
arity-position =
    { $count ->
        [0] a position
        [one] { $count } value and a position
       *[other] { $count } values and a position
    }
arity-variadic = several values or one list
arity-number = one number
arity-list = one list
not-callable = `{ $name }` is { FORM($kind, "indefinite") }, not a function
missing-call = `{ $name }` is { FORM($kind, "indefinite") }, so it needs brackets: `{ $name }({ $arguments })`
call-site-help = line { $line } calls `{ $name }` with { $arguments }
call-site-argument = { FORM($found, "indefinite") } as `{ $parameter }`
unknown-parameter = `{ $callee }` has no parameter called `{ $name }`
strategy-of-other-game = { $strategy } is a strategy for `{ $own }`, but the position is of `{ $other }`
not-a-player-help = the players are { $players }
not-a-player = `{ $name }` is not a player of `{ $game }`
named-argument = `{ $signature }` takes its values in order, without `{ $name } =`
duplicate-argument = `{ $name }` is given a value twice
not-callable-help = an item of a list is written `{ $name }[i]`, and a product `{ $name } * (...)`
recursive-function = `{ $name }` ends up calling itself, which a function cannot do
recursive-function-help = repeat with `for`, as in `sum(k for k in 1..n)`

## Built-in functions

expected-one-list-help = put the values in square brackets
fix-make-list = Make them a list
near-operand = `near` compares numbers or lists of numbers, but { $found }
mixed-operands = `{ $function }` needs values of one kind, but { $found }, among { FORM($others, "plural") }
operand-type = `{ $function }` needs { FORM($expected, "plural") }, but here it gets { FORM($found, "plural") }
unordered-operands = `{ $function }` compares by size, but { FORM($found, "plural") } have none
sum-operand = `sum` adds numbers, but here it gets { FORM($found, "plural") }
expected-conditions-help = say what must hold for an item, as in `all(x > 0 for x in xs)`
unordered-positions-help = compare their fields, as in `p.n for p in ...`
sum-of-conditions-help = `count` counts those that hold
sum-of-lists-help = add up each row first: `sum(sum(row) for row in grid)`

## Limits

expansion-too-deep = with all that it uses written out, this is over { $limit } levels deep
file-too-large = with its functions and constants written out, this file is too large to check

## Constants and `--set`

override-error = `--set { $name }={ $value }`: { $error }
override-unknown = the file has no `const { $name }`
override-misspelled = the file has no `const { $name }`; did you mean `{ $suggestion }`?
cyclic-value = { $value } is needed to work out its own value
too-many-constant-values = the constants and starts of this file hold over { $millions } million values
too-many-constant-steps = the constants and starts of this file take over { $millions } million steps to work out
evaluation-site-help = this happens while line { $line } is worked out

## Declarations

duplicate-block-help = give each block a name of its own
duplicate-main-help = the lines before the first header form a game called `main`
duplicate-block = there is already a block called `{ $name }`, on line { $line }
duplicate-position-help = list all its moves on one line
duplicate-name-help = give one of the two another name
duplicate-name = `{ $name }` is already { FORM($kind, "indefinite") }, declared on line { $line }
duplicate-statement = this block already has `{ $keywords }`, on line { $line }
duplicate-statement-help = keep only one of them
misplaced-statement = `{ $keyword }` belongs in a `{ $expected }` block, but here it is in a `{ $found }` block
misplaced-statement-help = open one with a line `{ $kind } NAME` above
too-many-players = a game can have at most { $limit } players
too-few-players = a game needs at least two players
too-few-players-help = name them all, as in `players Petya, Vanya`

## Effects

update-of-list-help = change one item, as in `{ $name }[0] { $operator }= 1`, or each, as in `{ $name }[i] { $operator }= 1 for i in 0..2`
update-of-list = `{ $name }` is a whole list, so `{ $operator }=` cannot change it
too-many-target-indices =
    { $count ->
        [0] `{ $name }` is a single value, so it takes no index
        [1] `{ $name }` takes only one index
       *[other] `{ $name }` takes only { $count } indices
    }
target-not-field = `{ $name }` is { FORM($kind, "indefinite") }, and a move can change only the fields of the `state` lines
target-is-turn = a move cannot change `{ $name }`: the turn passes by itself
assignment-type = { $target } holds { FORM($expected, "indefinite") }, so it cannot become { FORM($found, "indefinite") }
bool-field-help = for a field that is a condition, write `= false` on its `state` line
symbol-field-help = list its values on its `state` line, as in `in {"{"}none, add{"}"}`
list-assignment-help = set each item, as in `xs[i] = 0 for i in 0..2`
ambiguous-read = `{ $name }` was changed earlier in this move, so it is unclear whether its old or new value is meant
ambiguous-indirect-read = { $call } reads `{ $name }`, which was changed earlier in this move, so it is unclear whether its old or new value is meant
old-value-help = for the old value, begin with `let { $old } = { $name };` and use `{ $old }`
fix-old-value = Use the old value of `{ $name }`
old-result-help = for the old value, work it out first with `let old = ...;` and use `old`
new-value-help = for the new value, write `then` in place of `;`
fix-new-value = Use the new value of `{ $name }`

## Expressions

tuple-too-large = a tuple can hold at most { $limit } values; for more, use a list
type-too-deep = lists and tuples can nest at most { $limit } deep
fraction-in-game = a { $kind } has only whole numbers, and { $number } is not written as one
fraction-in-game-help = to take this share of `n`, write `floor(n * { $numerator } / { $denominator })`
conditional-types = the two values of an `if` must be of one kind, but { $first } and { $second }
expected-condition = a condition is needed here, but { $found }
condition-example-help = say what must hold, as in `{ $condition }`
condition-help = say what must hold, with `==`, `<` or the like
fix-make-condition = Turn it into a condition
label-as-condition-help = compare it with a label, as in `label(p) == W1`
value-as-condition-help = compare it with something, using `==` or `!=`
expected-type = { $role } must be { FORM($expected, "indefinite") }, but { $found }
expected-integer = { $role } must be a whole number, but { $value } may have a fraction
bool-to-number-help = to count a condition as a number, write `(1 if CONDITION else 0)`
position-to-number-help = read a field of a position with a dot, as in `p.n`
label-to-number-help = `plies(p)` is the number of moves left in a position
list-to-number-help = take one item with `[0]`, or use `sum`, `min`, `max` or `len`
mixed-to-number-help = to calculate with it, use only numbers, with one such as 0 for "none"
real-to-int-help = round it with `floor` or `ceil`
int-to-bool-help = a condition is `true` or `false`, not 1 or 0
item-to-list-help = a list is written in square brackets, even with one item

## Ranges

empty-range = { $range } is an empty range, because { $low } is greater than { $high }
empty-override-range = `--set { $name }={ $value }` has an empty range, because { $low } is greater than { $high }
empty-range-help = a range runs upwards, as in `{ $high }..{ $low }`
fix-swap-range = Swap the ends of the range

## `# allow:` comments

allow-unknown-code = no diagnostic has the code `{ $name }`
allow-error-code = `{ $name }` is an error, and an error cannot be silenced
allow-own-code = `{ $name }` cannot be silenced: correct the comment that causes it
allow-without-code = `# allow:` needs the code of a warning
allow-codes-help = the codes that can be allowed are { $codes }
allow-without-statement = this `# allow:` applies to no statement
allow-without-statement-help = put it at the end of a statement's line, or on the line just above it
fix-allow = Allow `{ $code }` in this statement

## Positions given on the command line or in the panel

not-a-game = only a game has positions
position-uses-error = this position uses something that has an error in the file

## What each kind of statement may use

state-in-constant-help = only rules, strategies and the `def`s that they call can read it
state-through-function-help = pass `{ $name }` to the function as an argument
last-mover-in-question-help = `p.to_move` is the player to move in a position `p`
state-in-question-help = say which position you mean: `start.{ $name }`, or `p.{ $name }`
indirect-state-read = `{ $function }` reads `{ $name }`, which changes during play, so it has no value here
state-read = `{ $name }` changes during play, so it has no value here
solver-call-in-rule = `{ $function }` can be used in questions and strategies, but not in a rule
solver-call-in-constant = `{ $function }` can be used in questions and strategies, but not in a fixed value
solver-call-in-rule-help = the answer follows from the rules, so the rules cannot depend on it
solver-call-in-constant-help = put it in an `ask`, or in a `def` that an `ask` calls
indirect-solver-call = `{ $caller }` calls `{ $function }`, which only questions and strategies can do
query-type-in-rule = rules cannot work with { FORM($found, "plural") }, as { $value } does
draw-in-rule-help = a drawn ending needs a line of its own: `end when CONDITION: draw`
position-in-rule-help = read the fields by their names; a move into other games is written with `->`
move-in-rule-help = to remember a move, keep its parameters in fields of their own
rule-types-help = rules work with whole numbers, conditions, symbols, and lists and tuples of them

## Variables

unpack-count = { $pattern } takes { $count } values, but gets { FORM($found, "indefinite") }
unpack-position-help = give the position one name, such as `p`, and read its fields with a dot
variable-hides-field = `{ $name }` is already a field, so a rule cannot use it for something else
variable-hides-field-help = choose another name
duplicate-variable = `{ $name }` stands twice here; each value needs a name of its own

## Graphs

end-in-graph = a game given by `position` lines has no `end when CONDITION`
end-in-graph-help = write the result on the position's own line, as in `position C: draw`
rule-in-graph = a game has either `position` lines or `{ $keyword }` lines, not both
rule-in-graph-help = see line { $line }; to begin another game, write `game NAME`
not-a-position = `{ $name }` is { FORM($kind, "indefinite") }, not a position

## `state` statements

not-positive = { $role } must be at least 1, but this is { $number }
empty-domain = `{ $domain }` holds no value, so the field could have none
empty-domain-help = a range runs upwards, as in `0..10`
bool-domain = a field that is a condition can be both `true` and `false`
bool-domain-help = write `= false` or `= true` in place of the set
expected-domain = a range or a set must follow `in`, but this is { FORM($found, "indefinite") }
expected-domain-help = write `in 0..10` or `in {"{"}none, add{"}"}`
mixed-field = a field that may hold numbers and symbols must list them
mixed-field-help = write them after its name, as in `in {"{"}none, 1, 2{"}"}`
default-outside-domain = `{ $name }` would start as { $value }, outside { $domain }
default-type = the default of `{ $name }` must be { FORM($expected, "indefinite") }, but it is { $value }
list-default-type = the default of `{ $name }` must be { FORM($cell, "indefinite") } for all cells, or { FORM($expected, "indefinite") }, but it is { $value }
too-many-cells = `{ $name }` is too large: a position can hold at most { GROUP($limit) } values
too-many-axes = `{ $name }` is too large: a field can have at most { $limit } indices
field-type = a field holds whole numbers, conditions or symbols, not { FORM($found, "plural") }
field-type-help = give each part a field of its own

## Lists

mixed-list = the items of a list must be of one kind, but { $found }, among { FORM($others, "plural") }
mixed-set = the items of a set must be of one kind, but { $found }, among { FORM($others, "plural") }
mixed-set-help = only whole numbers and symbols go together, as in `{"{"}none, 1, 2{"}"}`
mixed-list-help = a tuple, in round brackets, can hold values of different kinds
expected-list = { $consumer } needs a list or a range, but { $found }
expected-uniform-items = { $consumer } needs items of one kind, but { $found }
number-as-list-help = the numbers from 1 up to it are written `1..{ $end }`
position-as-list-help = read a field of a position with a dot, as in `p.heaps`
tuple-index = { $found }, so it has no item { $index }
tuple-index-help = the first item has the index 0
extra-index = one index too many: those before it already give { FORM($found, "indefinite") }
not-indexable = { $found }, so it has no items to pick from
indexed-position-help = read a field of a position by its name, as in `p.n`

## Operators

or-with-value-help = to compare with several values, write `x in {"{"}a, b{"}"}` or `x not in {"{"}a, b{"}"}`
game-sum-operand = only a position can be added to a position, but { $found }
game-sum-operand-help = in a sum, write each part with the name of its game; to add to a field, read it first, as in `p.n`
concatenation-types = `+` joins lists of one kind, but { $left } and { $right }
never-member = { $left } and { $right }, so the first is never an item of the second
never-equal = { $left } and { $right }, so they are never equal
unordered-labels = { $left } and { $right }, and labels have no order
unordered-types = { $left } and { $right }, so neither is the greater
list-equals-item-help = a list of one item is written `[x]`; to look for an item, use `in`
label-equals-player-help = a label is for the player to move; `winner(p)` names the player
position-equals-label-help = the label of a position is `label(p)`
unordered-labels-help = list the labels that you mean, as in `label(p) in {"{"}W1, W2{"}"}`

## `->` moves

expected-games = after `->` come games by their names, joined by `+`, as in `{ $game }(k) + { $game }(n - k)`
expected-games-help = to change a field, write `:` and an effect, as in `: n -= k`
turn-in-part = a part of a sum has no turn of its own: the next player moves in any one part

## Positions

cyclic-fields = the fields of `{ $game }` need this value, so it cannot use a position of `{ $game }`
values-without-fields =
    { $count ->
        [one] { $count } value
       *[other] { $count } values
    } cannot make a position of `{ $game }`, since it has no `state` or `position` lines
values-for-node =
    { $count ->
        [one] { $count } value
       *[other] { $count } values
    } cannot make a position of `{ $game }`, since it is one name or number
too-many-field-values =
    { $count ->
        [one] { $count } value
       *[other] { $count } values
    } cannot make a position of `{ $game }`, since it has { $field_count ->
        [one] { $field_count } field
       *[other] { $field_count } fields
    }: { $fields }
missing-field-values-help = a position of `{ $game }` is written `({ $fields })`
missing-field-values = this position has no value for { $fields }
expected-node = a position of `{ $game }` is needed here, but { $found }
field-value-type = the field `{ $name }` holds { FORM($expected, "indefinite") }, but { $found }
list-as-position-help = the fields of a position stand in round brackets, as in `(7, 10)`
tuple-as-position-help = a tuple stands for a position only if it has a fitting value for each field
move-as-position-help = `after(m, p)` is the position after a move
unknown-position-field = a position of `{ $game }` has no field called `{ $name }`
unknown-position-field-help = it has { $fields }
field-of-non-position = only a position has fields, but { $found }
field-of-non-position-help = make it a position with the name of its game, as in `{ $game }(...).{ $field }`
more-names = more

## Strategies

cyclic-strategy = the strategy { $strategy } cannot depend on itself
play-condition-help = to describe the position after the move, write `leave` in place of `play`
play-in-graph-help = in a graph, a move is known by the position that it leads to
expected-move-help = name the move as its `move` line does, as in `play take(2)`
expected-move = a move must follow `play`, but { $found }

## Rules

cyclic-rules = the rules of `{ $game }` need this value, so it cannot use the positions or moves of `{ $game }`
end-with-split = a game with a `->` move cannot have `end when CONDITION`
end-with-split-help = a sum of games ends when no part has a move, so forbid the moves with `when`

## `start` statements

no-unique-start =
    { $count ->
        [0] this game has no start, so `start` has no value
       *[other] this game has { GROUP($count) } starts, so `start` has no value
    }
no-start-help = add a `start` line, or write out the position that you mean
several-starts-help = write out the position that you mean
too-many-starts = this line has too many starts
too-many-starts-help = begin with fewer; a question can still ask about any position
empty-start = no value fits, so this line gives no start
empty-start-help = a range runs upwards, as in `1..10`
start-of-other-game = a start must be a position of `{ $game }`, but { $value } is one of `{ $other }`
start-is-sum = a start must be a position of `{ $game }`, but { $value } may be a sum of games
foreign-start-help = to see who wins there, write `ask` in place of `start`

## Solver statements

unexpected-statement-name = `{ $keyword }` takes no name
missing-statement-name = `{ $keyword }` needs a name and a `:` after it
missing-items = `{ $keyword }` needs { $items }
unknown-key = `{ $keyword }` has no `{ $key }`
point-without-brackets = the coordinates of a point stand in round brackets
fix-add-brackets = Add the brackets
extra-item = this is one value too many for `{ $keyword }`
extra-item-help = a fraction is written with a point, as in `0.5`
key-without-value = `{ $key }` needs a value: `{ $key } = ...`
value-without-key = say what this value is, with { $keys } before it
fix-remove-quotes = Remove the quotes
fix-add-quotes = Add quotes
expected-text = { $role } must be text in double quotes
unexpected-text = { $role } must be { FORM($expected, "indefinite") }, without quotes

## Unknown names

cyclic-field-read = a `state` line needs this value, so it cannot read `{ $name }`
fix-add-call = Add `()`
unknown-name = nothing is called `{ $name }` here
unknown-function = no function is called `{ $name }` here
unknown-field = no field is called `{ $name }` here
foreign-none-help = declare a symbol for it, as in `state last in {"{"}none, add{"}"} = none`
foreign-range-help = a range is written `1..5`, and includes both ends
foreign-sqrt-help = `isqrt(n)` is the square root, rounded down
foreign-length-help = `len(xs)` is the number of items
foreign-round-help = `floor(a / b)` rounds down and `ceil(a / b)` rounds up
foreign-pow-help = a power is written `a ** b`
foreign-mod-help = the remainder is written `a % b`
foreign-div-help = division that rounds down is written `a // b`
foreign-divmod-help = write `(a // b, a % b)`
foreign-print-help = `ask VALUE` shows the value
foreign-list-help = a list is written in square brackets: `[k for k in 1..5]`
foreign-enumerate-help = walk over the indices: `xs[i] for i in 0..len(xs) - 1`
foreign-zip-help = walk over the indices: `(xs[i], ys[i]) for i in 0..len(xs) - 1`
foreign-reversed-help = count from the end: `xs[len(xs) - i] for i in 1..len(xs)`
name-of-other-block-kind = `{ $name }` belongs to `{ $expected }` blocks, and this is a `{ $found }` block
foreign-comment-help = if this is a comment, begin it with `#`, since `{ $operator }` is arithmetic
fix-make-comment = Make it a comment
unknown-field-help = declare it with `state { $name }`, or write `let { $name } = ...` to keep a value within the move
label-spelling-help = `W{ $round }` is a win and `L{ $round }` a loss, for the player to move
unknown-in-rule-help = declare it with `state { $name }`, or as a parameter: `move take({ $name } in 1..3)`
unknown-variable-help = give it values with `for { $name } in ...`, or with a line `const { $name } = ...`
unknown-constant-help = to give it a fixed value, add a line `const { $name } = ...`
declared-in-other-block-help = the `{ $name }` on line { $line } belongs to `{ $block }`; each block has its own names
declared-before-header-help = the `{ $name }` on line { $line } stands before the first header; move it into this block

empty-phrase = the phrase of a move cannot be empty
