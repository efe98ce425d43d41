## Parameters of built-in functions

parameter-list = list
parameter-conditions = conditions

## Functions

function-abs = The number without its sign.
function-min = The smallest of several values, or of the items of one list.
function-max = The largest of several values, or of the items of one list.
function-sum = The numbers of a list added up; 0 for an empty list.
function-any = Whether at least one of the conditions holds. Stops at the first that does.
function-all = Whether every one of the conditions holds. Stops at the first that does not.
function-len = The number of items in a list.
function-count = How many of the conditions hold; for other items, how many there are.
function-sorted = The same items, from the smallest to the largest.
function-xor = The exclusive or, bit by bit, of several numbers or of one list: their nim-sum.
function-gcd = The greatest common divisor of several numbers or of one list.
function-isqrt = The square root, rounded down.
function-floor = The number rounded down.
function-ceil = The number rounded up.
function-near = Whether two numbers differ by at most one millionth. Lists are compared item by item.

## Names

name-to-move = The player whose turn it is.
name-last-mover = The player who made the move before.
name-start = The start position, if the game has exactly one.
name-w = The label of a position in which the player to move wins. `W2` means: with their second move at the latest, and no sooner against the best defence. `W` alone matches every win.
name-l = The label of a position in which the player to move loses. `L1` means: the game ends in the first round, whatever they do. `L0` is a game already lost. `L` alone matches every loss.

## Statements

statement-game = Opens a game, which runs to the next header. Other games of the file can use it by this name.
statement-game-signature = game NAME
statement-game-example = game stones
statement-const = Names a fixed value. `--set NAME=VALUE` on the command line replaces it.
statement-const-signature = const NAME = VALUE
statement-def = Names a formula. It cannot call itself.
statement-def-signature = def NAME(a, b) = VALUE
statement-def-example = def square(k) = k * k
statement-text = A paragraph of the problem's statement, for worksheets and solutions. In an f-string, an expression of constants between braces is replaced by its value.
statement-text-signature = text "paragraph"
statement-text-example = text f"A move takes at most {"{"}2 + 3{"}"} stones."
statement-ask = A question, whose answer is shown. The title may be left out.
statement-ask-signature = ask "title": VALUE
statement-assert = A claim. If it is false, that is an error which shows why.
statement-assert-signature = assert CONDITION
statement-players = The players, in the order of their turns. Without this line they are `First` and `Second`.
statement-players-signature = players NAME, NAME
statement-players-example = players Petya, Vanya
statement-state = The fields that make up a position. Range and default may be left out. `heaps[4]` is a list and `board[3, 3]` a grid.
statement-state-signature = state NAME in RANGE = DEFAULT
statement-start = Where play begins. With `for`, a whole family of starts.
statement-start-signature = start POSITION
statement-move = A kind of move: one move for each choice of parameters that meets the condition. Name, parameters and condition may be left out. A string before the condition stands for the move in solutions, trees and play.
statement-move-signature = move NAME(k in RANGE) when CONDITION: EFFECTS
statement-move-example = move take(k in 1..3) when k <= n: n -= k
statement-end = When play stops, and who has won. The first `end` line that holds decides, before any move is tried.
statement-end-signature = end when CONDITION: RESULT
statement-limit = The most positions to explore. Without this line, 20 million.
statement-limit-signature = limit POSITIONS
statement-position = A position of a game given as a graph, with its moves; or, as in `position C: draw`, with its result.
statement-position-signature = position NAME -> TARGET, ...
statement-strategy = A way to play, for questions to test. `play` names the move; `leave CONDITION` allows every move to a position where the condition holds.
statement-strategy-signature = strategy NAME: play MOVE
statement-strategy-example = strategy fours: leave n % 4 == 0

## Keywords

keyword-and = Whether both conditions hold. If the first does not, the second is not looked at.
keyword-or = Whether at least one condition holds. If the first does, the second is not looked at.
keyword-not = The opposite of a condition.
keyword-not-signature = not CONDITION
keyword-if = Chooses between two values. After `for` it keeps only some items, and after an effect it makes the effect conditional.
keyword-if-signature = a if CONDITION else b
keyword-else = The value for when the condition does not hold.
keyword-else-signature = a if CONDITION else b
keyword-for = Works the value out for each item of a list.
keyword-for-signature = VALUE for NAME in LIST
keyword-in = Whether a value is an item of a list, a range `1..5` (both ends included) or a set `{"{"}1, 3{"}"}`.
keyword-in-signature = x in LIST
keyword-true = The condition that holds.
keyword-false = The condition that does not hold.
keyword-when = The condition under which a move is legal, or the game ends.
keyword-when-signature = when CONDITION
keyword-then = Joins two effects so that the second reads the values which the first wrote.
keyword-then-signature = EFFECT then EFFECT
keyword-let = Keeps a value for the later effects of a move.
keyword-let-signature = let NAME = VALUE
keyword-let-example = move when n > 1: let half = n // 2; n -= half
keyword-wins = The result in which this player wins and the others lose.
keyword-wins-signature = PLAYER wins
keyword-loses = The result in which this player loses and the others win.
keyword-loses-signature = PLAYER loses
keyword-draw = The result in which nobody wins; also the label of a position from which nobody can force a win.
keyword-stuck = No move is legal, and no other `end` line holds. Without such a line, the player to move loses.
keyword-stuck-signature = end when stuck: RESULT
keyword-play = The move that a strategy makes, worked out from the fields.
keyword-play-signature = strategy NAME: play MOVE
keyword-play-example = strategy fours: play take(n % 4)
keyword-leave = A strategy that makes any move to a position where the condition holds. Every such move must win.
keyword-leave-signature = strategy NAME: leave CONDITION
keyword-leave-example = strategy even: leave n % 2 == 0
