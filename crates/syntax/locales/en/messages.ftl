## Limits

file-too-large = this file is larger than the limit of { $megabytes } MB
file-too-many-tokens = this file has more than { $limit } names, numbers and signs
not-text-file = this is not a text file: it has zero bytes in it
not-text-file-help = save the rules as plain text in UTF-8
too-many-brackets = more than { $limit } brackets are open here
too-many-brackets-help = give the inner parts names with `const` or `def`
name-too-long = a name can have at most { $limit } characters
statement-too-many-tokens = this statement has more than { $limit } names, numbers and signs
stopped-after-statements = the file is not read from here on, after { $limit } statements
stopped-after-blocks = the file is not read from here on, after { $limit } blocks
stopped-after-errors = the file is not read from here on, after { $limit } errors
expression-too-deep = more than { $limit } operations are chained or nested here
expression-too-deep-help = write a long chain over a list, as in `sum([a, b, c])` or `any([p, q, r])`, or name its parts

## Errors in statements that match the grammar

empty-expression = a value is missing
positional-after-named = this value has no name, so it must come before `{ $name } = ...`
reversed-update = `={ $operator }` is written the other way round: `{ $operator }=`
fix-write = Write `{ $text }`
too-many-digits = this number has too many digits
too-many-digits-help = a number with a fraction may have { $limit } digits
integer-too-large = this number is too large
integer-too-large-help = whole numbers go from { $min } to { $max }
comma-in-number-help = if these are two values, put a space after the comma
not-needs-brackets = `not` needs brackets after `{ $operator }`
not-needs-brackets-help = as in `a == (not b)`

## Fixes

fix-remove = Remove `{ $text }`
fix-add = Add `{ $text }`

## Brackets and line breaks

unmatched-bracket = this `{ $bracket }` closes nothing
mismatched-bracket = `{ $open }` is closed by `{ $close }`, not by `{ $found }`
unclosed-bracket = this `{ $open }` is never closed
unclosed-bracket-help = finish what is inside it, and add `{ $close }`
missing-braces = several values after `in` stand in braces
misplaced-braces = braces stand only right after `in`, by themselves
misplaced-braces-help = anywhere else, write a list in square brackets: `[1, 2, 3]`
fix-square-brackets = Use square brackets
hidden-line-break = this line break from a word processor does not end the comment
hidden-line-break-help = delete it and press Enter in its place
fix-line-breaks = Use ordinary line breaks

## Missing and unexpected tokens

nothing-follows = nothing follows this `{ $token }`
repeated-token = `{ $found }` is written twice
missing-between = `{ $token }` is missing between `{ $previous }` and `{ $found }`
trailing-punctuation = a statement does not end in `{ $found }`
string-as-value = a text in quotes is not a value
string-as-value-help = names and symbols are written without quotes
missing-after = { $expected } is missing after `{ $previous }`
expected-instead = { $expected } is needed here, not `{ $found }`
unfinished-statement = the statement is not finished after `{ $previous }`
missing-operator = a sign is missing between `{ $previous }` and `{ $found }`
unexpected-token = `{ $found }` does not fit here
expected-value = a value
expected-effect = an effect
expected-name = a name
expected-node = a name or a whole number
expected-strategy-kind = `play` or `leave`
conditional-help = a choice is written `a if condition else b`
absolute-value-help = the absolute value is written `abs(x)`
stuck-help = `stuck` stands alone: `end when stuck: ...`
generator-help = put brackets around it, as in `[s for s in 1..9]` or `all(s > 0 for s in 1..9)`
statement-example-help = a whole statement looks like this: `{ $example }`
example-def = def total(a, b) = a + b
example-players = players Petya, Vanya
example-move = move take(k in 1..3) when k <= n: n -= k
example-strategy = strategy fours: play take(n % 4)

## Numbers and ranges

leading-dot = a number begins with a digit: `{ $number }`
trailing-dot = a number does not end in a dot
spaced-percent = a percent sign follows its number without a space
implicit-product = multiplication needs its sign: `{ $number } * { $factor }`
number-notation = `{ $text }` is written `{ $replacement }` here
decimal-comma = a fraction is written with a dot, not a comma: `{ $number }`
digit-separator =
    { $separator ->
        [comma] a number has no commas in it: write `{ $number }`
       *[space] a number has no spaces in it: write `{ $number }`
    }
range-step = a range has two ends and no step
range-step-help = for every second number, write `[2 * i for i in 1..5]`

## `move` and `end` statements

move-if = the condition of a move begins with `when`, not `if`
unnamed-move-parameters = a move with parameters needs a name
parameter-needs-in = a parameter takes its values with `in`, as in `k in 1..3`
incomplete-parameter = a parameter needs a name and its values
incomplete-parameter-help = as in `move take(k in 1..3): n -= k`
guard-after-effects = the condition of a move comes before its effects
colon-before-arrow = no `:` is needed before `->`
missing-field-help = as in `move n { $operator }= { $amount }`
missing-field = a move must name the field that it changes
effect-separator = effects are set apart by `;`, not by `{ $found }`
missing-effect-separator = `;` is missing between two effects
increment-operator = there is no `{ $operator }{ $operator }`: write `{ $operator }= 1`
operator-without-update = a move must change a field: write `{ $operator }=`
result-help = a result is `last_mover wins`, `last_mover loses`, `draw`, or the like with any player
end-if = the condition of `end` begins with `when`, not `if`
end-needs-when = `when` is missing after `end`
missing-result = this `end` line does not say who wins
stuck-with-condition = `stuck` stands alone
stuck-with-condition-help = give the other condition an `end` line of its own
result-keyword = a result ends in `{ $keyword }`, not `{ $found }`
result-without-player = the result does not say which player is meant
incomplete-result = the result is not complete
missing-effect = this move does not say what it changes
missing-effect-help = add `:` and its effects, as in `move take: n -= 1`; only `move pass` may have none
redundant-loop = this `for` would repeat the effect for every `{ $variable }`, all in one move
redundant-loop-help = to let the player choose, make it a parameter: `move take(k in 1..3): n -= k`
rewrite-help = write `{ $statement }`

## An effect in place of a move

unnamed-move = the move `{ $effect }` has no name, so it cannot be used here
unnamed-move-help = name it on its `move` line, as in `{ $declaration }`, and write `{ $name }` here
fix-name-move = Name the move `{ $name }`
fix-name-moves = Use the move names { $names }
effect-as-move = a move is written here by its name, not by its effect
effect-as-move-help = name the move on its `move` line, as in `move double: n *= 2`, and write `double` here
named-move-help = the move with this effect is called `{ $name }`

## Operators, keywords and characters of other languages

spaced-operator = `{ $operator }` is written without a space
double-equals = `==` compares; to give a value, write one `=`
when-in-expression = inside an expression, a condition begins with `if`
colon-division = division is written `/`, not `:`
unknown-update = there is no `{ $found }`
unknown-update-help = write it out: `n = n { $operator } 2`
foreign-operator = write `{ $replacement }` instead of `{ $found }`
foreign-keyword = `{ $found }` does not fit here; did you mean `{ $replacement }`?
invisible-character-in-name = an invisible character, such as a soft hyphen, splits this name
split-name = `{ $name }` is one word, with `_` in it
keyword-case = `{ $found }` is written in small letters: `{ $keyword }`
single-equals = one `=` gives a value; to compare, write `==`
caret = `^` is not used, because it means a power to some and xor to others
caret-help = write `a ** b` for a power, or `xor(a, b)` for the exclusive or
foreign-comment = a comment begins with `#` and runs to the end of its line
unclosed-string = this quote is never closed
unclosed-string-help = a text in quotes must end on the same line
unknown-backquote = a backquote has no meaning here
unknown-ascii-character = `{ $character }` has no meaning here
unknown-control-character = the invisible character { $code } has no meaning here
unknown-character = `{ $character }` ({ $code }) has no meaning here
backslash-help = a statement goes on by itself inside brackets and after an operator; `//` divides
question-mark-help = a choice is written `a if condition else b`, and a question begins with `ask`
replacement-character-help = the text was damaged by a wrong encoding; save the file as UTF-8
answer-arrow-help = the answer is shown by the editor, and is not part of the file
square-root-help = `isqrt(n)` gives the whole part of a square root

## Headers, declarations, questions and graphs

unnamed-block = this { $keyword } needs a name
unnamed-block-help = as in `{ $keyword } first`
header-extra-token = a header is only `{ $keyword }` and a name
invalid-block-name = the name of a { $keyword } is one word
invalid-block-name-help = it begins with a letter, and has only letters, digits and `_`
reserved-name = `{ $keyword }` is a word of the language, so it cannot be a name
reserved-name-help = choose another name
separator-after-keyword = no `{ $found }` is needed after `{ $keyword }`
size-brackets = the size of a list stands in square brackets
size-brackets-help = as in `state board[3, 3]`
domain-needs-in = a field's values follow `in`, as in `state n in 0..9`
several-constants = each constant needs a `const` line of its own
def-needs-brackets = a function needs brackets after its name, even empty ones
def-needs-brackets-help = a value that never changes can be a `const`
def-needs-equals = a function is one expression after `=`
def-needs-equals-help = as in `def double(n) = 2 * n`
def-with-return = a function needs no `return`
player-separator = players are set apart by commas
start-with-names = `start` takes the values of the fields in their order, without their names
start-with-names-help = as in `start 7` or `start (7, 10)`
several-defaults = one default serves all the fields of a `state` line
several-defaults-help = to begin play there, write `start ({ $values })` on a line of its own
fix-move-to-start = Move the values to a `start` line
domain-after-default = the values of a field come before its default
needs-own-statement = `{ $name }` needs a `{ $keyword }` line of its own
fix-new-line = Begin a new line
unquoted-title = the title of a question stands in quotes
question-mark = a question needs no `?`
assert-with-title = only `ask` takes a title
position-needs-arrow = a position's moves follow `->`, as in `position A -> B, C`
arrow-without-moves = a position without moves has no `->`
several-arrows = a `position` line has one `->`
several-arrows-help = give each position a line of its own
moves-and-result = a position has moves or a result, not both
several-statements = each statement needs a line of its own

## Lines that begin with no statement keyword

continuation-help = a statement goes on to the next line only inside brackets, or when its line ends in `:`, `;`, `,`, `=`, `->`, `then` or an operator
missing-keyword = `{ $keyword }` is missing at the start of this line
missing-space = a space is missing after `{ $keyword }`
misspelled-statement = no statement begins with `{ $found }`; did you mean `{ $keyword }`?
confusable-letter-help = `{ $letter }` here is a Cyrillic letter that only looks like the Latin one
list-marker = a statement has no number or bullet before it
fix-remove-marker = Remove it
unknown-statement = no statement begins with `{ $found }`
if-statement-help = a condition belongs to a rule: `move when n > 0: n -= 1`, `end when n == 0: draw`
missing-ask-help = a question begins with `ask`
unknown-statement-help = a game's statements begin with `{ $keywords }`; a comment begins with `#`
fix-comment-out = Make this line a comment
unexpected-continuation = the line before has ended its statement, so this one belongs to nothing
fix-join-lines = Join the two lines

## Strings

text-without-string = `text` must be followed by a string in quotes, on the same line
example-text = text f"The game ends at {"{"}T{"}"} stones."
empty-placeholder = there is no expression between these braces
unmatched-brace-in-string = this `{ $brace }` in an f-string has no matching brace
literal-brace-help = an f-string replaces `{"{"}EXPRESSION{"}"}` with its value; for a literal brace write `{"{{"}` or `{"}}"}`
format-specifier = format specifiers are not supported in f-strings
format-specifier-help = write only an expression between the braces; its value is printed as in an answer
fix-remove-specifier = Remove the format specifier
too-many-placeholders = this f-string has more than { GROUP($limit) } placeholders
