## Players and results
##
## A player's name cannot be declined, so it is always in the nominative, with a verb in the present tense.
## `$timing` is `move` if the winner makes the last move, `round` if the loser may, and `none` if it is not counted.

player-first = Первый
player-second = Второй
player-to-move = начинающий
player-opponent = соперник
unknown = неизвестно
list-remainder = ещё { GROUP($count) }

result-draw = ничья
result-won = выигрывает { $player }
result-lost = проигрывает { $player }
wins = { $timing ->
        [move] { $number ->
            [1] выигрывает первым ходом
            [2] выигрывает первым или вторым ходом
            [one] выигрывает не более чем за { GROUP($number) } ход
            [few] выигрывает не более чем за { GROUP($number) } хода
           *[many] выигрывает не более чем за { GROUP($number) } ходов
        }
        [round] { $number ->
            [1] выигрывает в первом раунде
            [one] выигрывает не более чем за { GROUP($number) } раунд
            [few] выигрывает не более чем за { GROUP($number) } раунда
           *[many] выигрывает не более чем за { GROUP($number) } раундов
        }
       *[none] выигрывает
    }
outcome-count = { GROUP($count) } { $outcome ->
        [won] { $count ->
            [one] выигрышная
            [few] выигрышные
           *[many] выигрышных
        }
        [lost] { $count ->
            [one] проигрышная
            [few] проигрышные
           *[many] проигрышных
        }
        [drawn] { $count ->
            [one] ничейная
            [few] ничейные
           *[many] ничейных
        }
       *[unknown] без оценки
    }

## The status of a position

status-sentence = { CAPITALIZE($clause) }.
status-over = игра окончена: { $result }
status-unknown = неизвестно, кто выигрывает
status-unknown-because = неизвестно, кто выигрывает: { $reason }
status-to-move = ходит { $player }
status-win = { $has_turn ->
        [true] ходит { $player } и { $wins }
       *[false] игрок, который ходит, { $wins }
    }
status-loss = { $has_turn ->
        [true] ходит { $player } и проигрывает: { $opponent } { $wins }
       *[false] игрок, который ходит, проигрывает: соперник { $wins }
    }
status-draw = { $has_turn ->
        [true] ходит { $player }, и выигрышной стратегии нет ни у кого
       *[false] выигрышной стратегии нет ни у кого
    }
status-with-value = { $status } ({ $value })
status-with-verdict = { $status }; { $value }
position-is-draw = Позиция `{ $position }` ничейная. { $status }
position-has-label = Позиция `{ $position }` имеет оценку { $label }. { $status }
position-status = Позиция `{ $position }`: { $status }.
position-with-mover = { $position }, в которой ходит { $player }

## Hints on a position

hint-play = ход { $played }{ $others ->
        [0] {""}
        [one] {" "}или ещё { GROUP($others) } ход
        [few] {" "}или ещё { GROUP($others) } хода
       *[many] {" "}или ещё { GROUP($others) } ходов
    }
hint-over = игра окончена
hint-over-with-result = игра окончена: { $result }
hint-wins = выигрывает { $player }
hint-every-move-loses = при любом ходе выигрывает { $opponent }
hint-draw = выигрышной стратегии нет ни у кого
hint-for-mover = ходит { $player }: { $summary }

## Tables of moves, and the best line

header-move = Ход
header-position = Позиция
header-label = { $has_two_players ->
        [true] Оценка
       *[false] Итог
    }
header-result = Итог (ходит { $player })
header-meaning = Значение
move-wins-at-once = сразу выигрывает
move-loses-at-once = сразу проигрывает
move-loses = { $timing ->
        [none] проигрывает
       *[other] проигрывает: соперник { wins }
    }
move-draws = сохраняет ничью
move-ensures-win = гарантирует выигрыш
move-ensures-draw = гарантирует ничью
move-ensures-nothing = ничего не гарантирует
moves-omitted = Показано ходов: { GROUP($shown) } из { GROUP($total) }. Всего выигрышных ходов: { $is_exact ->
        [true] { GROUP($winning) }
       *[false] не менее { GROUP($winning) }
    }.
moves-not-evaluated = Показано ходов: { GROUP($shown) } из первых { GROUP($total) }. Остальные ходы не рассматривались.
line-continues = и так далее
line-continues-for = и так далее, ещё { GROUP($count) } { $count ->
        [one] ход
        [few] хода
       *[many] ходов
    }
line-repeats = позиция повторяется, поэтому игра не заканчивается

## The hover on a `move` line

move-statistics = { $sample ->
        [all] Всего достижимых позиций
        [nearest] Рассмотрено позиций, ближайших к начальной
       *[small] Рассмотрено позиций с небольшими числами
    }: { GROUP($count) }. Этот ход допустим в { GROUP($legal) } из них и выигрывает в { GROUP($winning) }{ $unknown ->
        [0] .
       *[other] ; ещё в { GROUP($unknown) } его итог неизвестен.
    }
move-wins-from = Позиции, в которых он выигрывает: { $positions }.

## Evidence against an assertion

evidence-status = в позиции { $position } { $status }
evidence-status-with-move = в позиции { $position } { $status }, начиная с хода { $played }
evidence-reachable = позиция { $position } достижима из начальной
evidence-reachable-by = позиция { $position } достижима из начальной; кратчайший путь: { $path }
evidence-unreachable = из начальных позиций нельзя попасть в позицию { $position }
strategy-wins = по стратегии `{ $strategy }` { $player } выигрывает из позиции { $position } при любой игре соперника
strategy-fails = по стратегии `{ $strategy }` { $player } не выигрывает: { $reason }
strategy-game-not-won = игра заканчивается в позиции { $position } ({ $result })
strategy-no-matching-move = из позиции { $position } нет хода в позицию, которая удовлетворяет условию
strategy-illegal-move = в позиции { $position } она предписывает недопустимый ход `{ $played }`
strategy-cycle = позиция { $position } повторяется, поэтому игра может длиться бесконечно
strategy-losing-line = партия, которая опровергает стратегию: { $path }
strategy-no-forced-win = из позиции { $position } { $player } не выигрывает наверняка ни по какой стратегии
strategy-first-mistake = впервые выигрыш упускает ход { $played } в позиции { $position }
strategy-missed-win = в позиции { $position } выигрывал ход { $played }
