## The written solution

solution-title = { $is_named ->
        [true] Решение: { $game }
       *[false] Решение
    }
solution-method = Позиция выигрышная ({ $win }), если из неё есть ход в проигрышную позицию, и проигрышная ({ $loss }), если все ходы из неё ведут в выигрышные позиции. Так оцениваются все позиции, начиная с конца игры.
solution-heap-sizes = Начальная позиция не задана, поэтому рассмотрены только такие значения `{ $field }`: { $values }.
solution-starts = Начальные позиции
solution-examples = Ниже разобрано по одной начальной позиции из первых строк таблицы.
solution-position = Позиция { $position }
solution-table = Таблица позиций
solution-over = { $is_draw ->
        [true] Игра уже окончена вничью.
       *[false] Игра уже окончена: выигрывает { $winner }.
    }
solution-mover = Ходит { $player }.
solution-draw = Выигрышной стратегии нет ни у одного из игроков: при правильной игре получается ничья.
solution-immediate-win = Выигрышную стратегию имеет { $winner } и выигрывает первым ходом.
solution-win = Выигрышную стратегию имеет { $winner }: какие бы ходы ни выбирал соперник, { $winner } { wins }.{ $timing ->
        [none] {""}
       *[other] {" "}Гарантированно выиграть быстрее нельзя.
    }
solution-only-move = { $is_draw ->
        [true] В позиции { $position } ничью сохраняет только ход { $moves }.
       *[false] В позиции { $position } выигрывает только ход { $moves }.
    }
solution-all-moves = В позиции { $position } есть { GROUP($count) } { $is_draw ->
        [true] { $count ->
            [one] ход, сохраняющий ничью
            [few] хода, сохраняющих ничью
           *[many] ходов, сохраняющих ничью
        }
       *[false] { $count ->
            [one] выигрышный ход
            [few] выигрышных хода
           *[many] выигрышных ходов
        }
    }: { $moves }.
solution-some-moves = { $is_draw ->
        [true] Среди ходов, сохраняющих ничью в позиции { $position }: { $moves }. Оценить удалось не все ходы.
       *[false] Среди выигрышных ходов в позиции { $position }: { $moves }. Оценить удалось не все ходы.
    }
quoted-phrase = «{ $phrase }»
solution-quickest = Быстрее всего выигрывает ход { $moves }.
solution-first-move = { $is_graph ->
        [true] Первым ходом { $winner } переходит в проигрышную позицию { $position }, в которой ходит { $loser }.
       *[false] Сначала { $winner } делает ход { $played } и получает проигрышную позицию { $position }, в которой ходит { $loser }.
    } { $has_answers ->
        [true] На каждый ход соперника есть ответ:
       *[false] Любой ход соперника проигрывает:
    }
solution-every-move-loses = { $has_answers ->
        [true] При любом ходе, который делает { $loser }, { $winner } находит выигрышный ответ:
       *[false] При любом ходе, который делает { $loser }, выигрывает { $winner }:
    }
solution-leaves-label = соперник в проигрышной позиции ({ $label })
solution-leaves-loss = соперник в проигрышной позиции
solution-continues = Дальше { $winner } действует так же: каждым ходом оставляет сопернику проигрышную позицию{ $has_rounds ->
        [true] , всё более близкую к концу игры.
       *[false] .
    }
solution-moves-omitted = Показаны не все ходы, а только { $count }.
header-first-move = Первый ход
header-reply = Ходит { $player }
header-answer = Отвечает { $player }
header-then = Итог
view-needs-start = в игре `{ $game }` не задана начальная позиция, поэтому начать не с чего
view-needs-start-help = добавьте строку `start` или укажите позицию в параметре `--from`
view-no-such-move = в позиции { $position } нет хода с номером { $number }
view-first-start = Показана первая из начальных позиций.

## The answers to the questions

solution-statement = Условие
solution-question = Задание { $title }
solution-answer = Ответ: { $answer }
solution-answer-unknown = Ответ: неизвестно ({ $reason }).
solution-answer-error = Ответа нет: { $reason }.
solution-candidates = { $count ->
        [1] Перебор показывает, что из рассматриваемых значений `{ $variable }` условию удовлетворяет только { $ranges }.
       *[other] Перебор показывает, что из рассматриваемых значений `{ $variable }` условию удовлетворяют { $ranges }{ $is_truncated ->
            [true] , { $last }
           *[false] {""}
        } (всего { GROUP($count) }).
    }
solution-binding = Пусть `{ $bindings }`.
solution-consider = Рассмотрим позицию { $position }.
solution-supposed-move = { $is_graph ->
        [true] Допустим, { $player } переходит в позицию { $position }.
       *[false] Допустим, { $player } делает ход { $played } и получает позицию { $position }.
    }
solution-winning-reply = { $is_graph ->
        [true] Тогда { $player } переходит в позицию { $position } и выигрывает.
       *[false] Тогда { $player } отвечает ходом { $played }, получает позицию { $position } и выигрывает.
    }
solution-explained-above = Эта позиция разобрана выше.
solution-other-values = Остальные значения из ответа проверяются так же.
solution-no-immediate-win = Действительно, ни один первый ход, который может сделать { $player }, не приносит победы сразу.
solution-no-quicker-move = Действительно, { $player } не может одним ходом получить проигрышную позицию с меньшим номером, чем { $label }.
solution-longest-defence = Действительно, если { $player } сделает ход { $played } и получит позицию { $position }, то { $opponent } не сможет { $count ->
        [2] выиграть первым ходом.
        [one] гарантированно выиграть менее чем за { GROUP($count) } ход.
        [few] гарантированно выиграть менее чем за { GROUP($count) } хода.
       *[many] гарантированно выиграть менее чем за { GROUP($count) } ходов.
    }
solution-strategy = Чтобы выиграть, { $winner } следует стратегии `{ $text }`. Она проверена для всех ответов соперника.
solution-remainder = { $remainder ->
        [0] значение `{ $field }` кратно { $period }
       *[other] значение `{ $field }` при делении на { $period } даёт остаток { $remainder }
    }
solution-pattern = { $includes_terminal ->
        [true] Перебор всех позиций этой игры показывает, что проигрышные — это в точности те, в которых { $condition }. Поэтому { $winner } каждым ходом оставляет сопернику такую позицию.
       *[false] Перебор всех незаключительных позиций этой игры показывает, что проигрышные — это в точности те, в которых { $condition }. Поэтому { $winner } каждым ходом оставляет сопернику такую позицию или сразу выигрывает.
    }
