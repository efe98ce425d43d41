## The written solution

solution-title = { $is_named ->
        [true] Solution: { $game }
       *[false] Solution
    }
solution-method = A position is winning ({ $win }) for the player to move if some move leads to a losing one, and losing ({ $loss }) if every move leads to a winning one. The labels are found in this way from the end of the game backwards.
solution-heap-sizes = The game has no start, so these values of `{ $field }` are tried, and no others: { $values }.
solution-starts = The starts
solution-examples = Below, one start from each of the first rows is worked out.
solution-position = Position { $position }
solution-table = Table of positions
solution-over = { $is_draw ->
        [true] The game is already over, in a draw.
       *[false] The game is already over: { $winner } has won.
    }
solution-mover = { FORM($player, "initial") } is to move.
solution-draw = Neither player has a winning strategy: with best play the game is a draw.
solution-immediate-win = { FORM($winner, "initial") } has a winning strategy, and wins with the first move.
solution-win = { $timing ->
        [none] { FORM($winner, "initial") } has a winning strategy, and wins whatever { $loser } plays.
       *[other] { FORM($winner, "initial") } has a winning strategy, and { wins } at the latest, whatever { $loser } plays. Against the best defence it cannot be done sooner.
    }
solution-only-move = { $is_draw ->
        [true] From { $position }, only { $moves } keeps the draw.
       *[false] From { $position }, only { $moves } wins.
    }
solution-all-moves = { $is_draw ->
        [true] From { $position } there are { GROUP($count) } drawing first moves: { $moves }.
       *[false] From { $position } there are { GROUP($count) } winning first moves: { $moves }.
    }
solution-some-moves = { $is_draw ->
        [true] Among the drawing first moves from { $position }: { $moves }. Not every move is decided.
       *[false] Among the winning first moves from { $position }: { $moves }. Not every move is decided.
    }
quoted-phrase = “{ $phrase }”
solution-quickest = The quickest win begins with { $moves }.
solution-first-move = { $is_graph ->
        [true] { FORM($winner, "initial") } moves to { $position }, which is lost for { $loser }.
       *[false] { FORM($winner, "initial") } plays { $played } and leaves { $position }, which is lost for { $loser }.
    } { $has_answers ->
        [true] Each reply has an answer:
       *[false] Each reply loses:
    }
solution-every-move-loses = { $has_answers ->
        [true] Whichever move { $loser } begins with, { $winner } has an answer that wins:
       *[false] Whichever move { $loser } begins with, { $winner } wins:
    }
solution-leaves-label = { $label } for the opponent
solution-leaves-loss = lost for the opponent
solution-continues = { FORM($winner, "initial") } goes on in the same way, always leaving a position that is lost for the player to move{ $has_rounds ->
        [true] , each nearer the end than the last.
       *[false] .
    }
solution-moves-omitted = Only { $count } of the moves are shown.
header-first-move = First move
header-reply = { FORM($player, "initial") } plays
header-answer = { FORM($player, "initial") } answers
header-then = Then
view-needs-start = `{ $game }` has no start, so there is no position to begin from
view-needs-start-help = add a `start` line, or give a position with `--from`
view-no-such-move = position { $position } has no move number { $number }
view-first-start = From the first start.

## The answers to the questions

solution-statement = Problem
solution-question = Question { $title }
solution-answer = Answer: { $answer }
solution-answer-unknown = Answer: unknown ({ $reason }).
solution-answer-error = The question has no answer: { $reason }.
solution-candidates = { $count ->
        [1] Of the values of `{ $variable }` that the question tries, only { $ranges } meets the condition.
       *[other] Of the values of `{ $variable }` that the question tries, { GROUP($count) } meet the condition: { $ranges }{ $is_truncated ->
            [true] , { $last }.
           *[false] .
        }
    }
solution-binding = Let `{ $bindings }`.
solution-consider = Consider the position { $position }.
solution-supposed-move = { $is_graph ->
        [true] Suppose that { $player } moves to { $position }.
       *[false] Suppose that { $player } plays { $played } and leaves { $position }.
    }
solution-winning-reply = { $is_graph ->
        [true] Then { $player } moves to { $position } and wins.
       *[false] Then { $player } replies { $played }, reaches { $position } and wins.
    }
solution-explained-above = That position is worked out above.
solution-other-values = The other values of the answer are checked in the same way.
solution-no-immediate-win = Indeed, no first move by { $player } ends the game with a win.
solution-no-quicker-move = Indeed, no move by { $player } leaves a lost position with a smaller number than { $label }.
solution-longest-defence = Indeed, if { $player } plays { $played } and leaves { $position }, { $opponent } { $count ->
        [2] has no move that wins at once.
       *[other] needs { GROUP($count) } moves to be sure of winning.
    }
solution-strategy = { FORM($winner, "initial") } wins by following `{ $text }`, which has been verified against every reply.
solution-remainder = { $remainder ->
        [0] `{ $field }` is a multiple of { $period }
       *[other] `{ $field }` divided by { $period } has the remainder { $remainder }
    }
solution-pattern = { $includes_terminal ->
        [true] A search of all the positions of this game shows that the lost ones are exactly those in which { $condition }. So { $winner } leaves such a position with every move.
       *[false] A search of all the unfinished positions of this game shows that the lost ones are exactly those in which { $condition }. So { $winner } leaves such a position with every move, or wins at once.
    }
