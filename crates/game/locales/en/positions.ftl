## Players and results
##
## The attribute `initial` is the form at the start of a sentence. A player's own name has none, and keeps its case.
## `$timing` is `move` if the winner makes the last move, `round` if the loser may, and `none` if it is not counted.

player-first = First
player-second = Second
player-to-move = the player to move
    .initial = The player to move
player-opponent = the opponent
    .initial = The opponent
unknown = unknown
list-remainder = { GROUP($count) } more

result-draw = it is a draw
result-won = { $player } has won
result-lost = { $player } has lost
wins = { $timing ->
        [move] wins on move { GROUP($number) }
        [round] wins in round { GROUP($number) }
       *[none] wins
    }
outcome-count = { GROUP($count) } { $outcome ->
        [won] won
        [lost] lost
        [drawn] drawn
       *[unknown] unknown
    }

## The status of a position

status-sentence = { FORM($clause, "initial") }.
status-over = the game is over: { $result }
    .initial = { CAPITALIZE(status-over) }
status-unknown = it is not known who wins
    .initial = { CAPITALIZE(status-unknown) }
status-unknown-because = it is not known who wins: { $reason }
    .initial = { CAPITALIZE(status-unknown-because) }
status-to-move = { $player } is to move
    .initial = { FORM($player, "initial") } is to move
status-win = { $has_turn ->
        [true] { $player }, to move, { $wins }
       *[false] the player to move { $wins }
    }
    .initial = { $has_turn ->
        [true] { status-win }
       *[false] { CAPITALIZE(status-win) }
    }
status-loss = { $has_turn ->
        [true] { $player }, to move, loses: { $opponent } { $wins }
       *[false] the player to move loses: the opponent { $wins }
    }
    .initial = { $has_turn ->
        [true] { status-loss }
       *[false] { CAPITALIZE(status-loss) }
    }
status-draw = { $has_turn ->
        [true] { $player } is to move, and neither player can force a win
       *[false] neither player can force a win
    }
    .initial = { $has_turn ->
        [true] { status-draw }
       *[false] { CAPITALIZE(status-draw) }
    }
status-with-value = { $status } ({ $value })
    .initial = { FORM($status, "initial") } ({ $value })
status-with-verdict = { $status }; { $value }
    .initial = { FORM($status, "initial") }; { $value }
position-is-draw = `{ $position }` is a draw. { $status }
position-has-label = `{ $position }` is { $label }. { $status }
position-status = In `{ $position }`, { $status }.
position-with-mover = { $position } with { $player } to move

## Hints on a position

hint-play = play { $played }{ $others ->
        [0] {""}
        [one] , or 1 other move
       *[other] , or { GROUP($others) } other moves
    }
hint-over = over
hint-over-with-result = over: { $result }
hint-wins = { $player } wins
hint-every-move-loses = every move loses: { $opponent } wins
hint-draw = nobody can force a win
hint-for-mover = { $player } to move: { $summary }

## Tables of moves, and the best line

header-move = Move
header-position = Position
header-label = { $has_two_players ->
        [true] Label
       *[false] Verdict
    }
header-result = For { $player }
header-meaning = Meaning
move-wins-at-once = wins at once
move-loses-at-once = loses at once
move-loses = { $timing ->
        [move] loses on move { GROUP($number) }
        [round] loses in round { GROUP($number) }
       *[none] loses
    }
move-draws = draws
move-ensures-win = makes sure of a win
move-ensures-draw = makes sure of a draw
move-ensures-nothing = guarantees nothing
moves-omitted = Shown: { GROUP($shown) } of { GROUP($total) } moves. Winning moves in all: { $is_exact ->
        [true] { GROUP($winning) }
       *[false] at least { GROUP($winning) }
    }.
moves-not-evaluated = Shown: { GROUP($shown) } of the first { GROUP($total) } moves. The rest were not looked at.
line-continues = and so on
line-continues-for = and so on, for { GROUP($count) } more { $count ->
        [one] move
       *[other] moves
    }
line-repeats = the position repeats, so play never ends

## The hover on a `move` line

move-statistics = Of { $sample ->
        [small] { GROUP($count) }
       *[other] the { GROUP($count) }
    } { $count ->
        [one] position
       *[other] positions
    } { $sample ->
        [all] that play can reach
        [nearest] nearest the start
       *[small] with small numbers
    }, this move is legal in { GROUP($legal) } and wins in { GROUP($winning) }{ $unknown ->
        [0] .
       *[other] ; in { GROUP($unknown) } it is not known.
    }
move-wins-from = It wins from { $positions }.

## Evidence against an assertion

evidence-status = in { $position }, { $status }
evidence-status-with-move = in { $position }, { $status }, beginning with { $played }
evidence-reachable = a start leads to { $position }
evidence-reachable-by = a start leads to { $position }; the shortest play goes { $path }
evidence-unreachable = no start leads to { $position }
strategy-wins = with `{ $strategy }`, { $player } wins from { $position } against every reply
strategy-fails = `{ $strategy }` fails for { $player }: { $reason }
strategy-game-not-won = the game ends in { $position }, and { $result }
strategy-no-matching-move = no move from { $position } leaves a position that fits
strategy-illegal-move = it names `{ $played }` in { $position }, where that is not a legal move
strategy-cycle = play comes back to { $position }, so it can go on for ever
strategy-losing-line = the line of play that beats it goes { $path }
strategy-no-forced-win = no strategy would do: { $player } cannot force a win from { $position }
strategy-first-mistake = its first move that gives up the win is { $played }, in { $position }
strategy-missed-win = in { $position }, { $played } would have won
