## Counts and starts

position-count = { $is_exact ->
        [true] { GROUP($count) } { $count ->
            [one] позиция
            [few] позиции
           *[many] позиций
        }
       *[false] не менее { GROUP($count) } { $count ->
            [one] позиции
           *[other] позиций
        }
    }
reachable-count = В игре { position-count }, включая заключительные.
reachable-outcomes = Для игрока, который ходит: { $outcomes }.
summary-all-moves-draw = Ничью сохраняет любой ход (всего их { GROUP($count) }).
summary-only-move = { $is_draw ->
        [true] Ничью сохраняет только ход { $moves }.
       *[false] Единственный выигрышный ход — { $moves }.
    }
summary-all-moves = { $is_draw ->
        [true] Ничью сохраняют ходы { $moves }.
       *[false] Выигрышные ходы: { $moves }.
    }
summary-some-moves = { $is_draw ->
        [true] Среди ходов, сохраняющих ничью: { $moves }.
       *[false] Среди выигрышных ходов: { $moves }.
    }
family-outcomes = { GROUP($count) } { $count ->
        [one] начальная позиция
        [few] начальные позиции
       *[many] начальных позиций
    }, ходит { $player }: { $outcomes }
family-sure-wins = { GROUP($count) } { $count ->
        [one] начальная позиция
        [few] начальные позиции
       *[many] начальных позиций
    }: в { GROUP($won) } из них { $player } наверняка выигрывает{ $unknown ->
        [0] {""}
       *[other] ; в { GROUP($unknown) } итог неизвестен
    }
header-start = Начальная позиция
header-starts = Начальные позиции
header-count = Количество
header-winning-moves = Выигрышные ходы
winning-moves-none = нет
winning-moves-incomplete = { $moves }; возможно, есть и другие
groups-omitted = Не { $count ->
        [one] показан ещё { GROUP($count) } более редкий итог
        [few] показаны ещё { GROUP($count) } более редких итога
       *[many] показаны ещё { GROUP($count) } более редких итогов
    }.
meaning-draw = выигрышной стратегии нет ни у кого
meaning-win = { $player } { wins }
meaning-late-win = { $timing ->
        [move] { $player } выигрывает за { $number } ходов или более
       *[round] { $player } выигрывает за { $number } раундов или более
    }

## Hints on `move` lines

rule-illegal = недопустим в начальной позиции
rule-wins = выигрывает в начальной позиции
rule-draws = сохраняет ничью в начальной позиции
rule-loses = проигрывает в начальной позиции
rule-unknown = итог в начальной позиции неизвестен
rule-ensures-nothing = ничего не гарантирует в начальной позиции
rule-moves-omitted = Показаны не все варианты хода.

## Hints on `strategy` lines

strategy-summary = Стратегия `{ $strategy }`: { $result }.
strategy-hint-error = вычисление прерывается ошибкой
strategy-hint-result = { $fails ->
        [true] по ней { $player } не выигрывает из { $starts }
       *[false] по ней { $player } выигрывает из { $starts }
    }
strategy-hint-fails-for-all = по ней ни один игрок не выигрывает из { $starts }
strategy-hint-nothing-to-win = ни в одной начальной позиции ни у кого нет выигрышной стратегии
strategy-hint-unchecked = здесь не проверена; `wins_with` ведёт перебор дальше
strategy-hint-wins-all = приводит к выигрышу во всех начальных позициях (их { GROUP($total) }) того игрока, который может выиграть
strategy-hint-wins-some = приводит к выигрышу в { GROUP($won) } из { GROUP($total) } { $total ->
        [one] начальной позиции
       *[other] начальных позиций
    }
strategy-hint-first-failure = не приводит в позиции { $position }
strategy-hint-undecided = не проверена в { GROUP($unknown) }
strategy-detail-result = { CAPITALIZE($result) }.
strategy-detail-undecided = Не проверена в { GROUP($unknown) } { $unknown ->
        [one] начальной позиции
       *[other] начальных позициях
    }.

## Patterns

pattern-hint = проигрыш при { $rule }{ $has_extra ->
        [true] , а также в { $extra }
       *[false] {""}
    }{ $has_missing ->
        [true] , но не в { $missing }
       *[false] {""}
    } { $includes_terminal ->
        [true] (проверено для { $range })
       *[false] (проверено для { $range }, пока игра не окончена)
    }
pattern-details = Среди достижимых { $includes_terminal ->
        [true] позиций
       *[false] незаключительных позиций
    } с { $range } (их { GROUP($count) }) проигрышны в точности те, в которых `{ $condition }`. Это наблюдение: для бо́льших чисел оно не доказано.
pattern-range-up-to = { $cells } до { $high }
pattern-range-between = { $cells } от { $low } до { $high }
pattern-fix = Записать закономерность как `{ $keyword }`

## Findings

undeclared = позиция { $name } не объявлена, поэтому неизвестна её оценка и все оценки, которые от неё зависят
undeclared-help = добавьте строку `position { $name } -> ...` с её ходами или `position { $name }`, если ходов нет
undeclared-fix = Объявить позицию { $name }
misspelt-node-fix = Заменить на `{ $name }`
no-start = в игре `{ $game }` не задана начальная позиция, поэтому анализируются только позиции из вопросов, а достижимость не проверяется
no-start-help = добавьте строку вида `{ $statement }`
no-start-fix = Добавить `{ $statement }`
truncated = { $reason }; найдено позиций: { GROUP($count) }
truncated-with-labels = { $reason }; победитель известен для { GROUP($known) } из { GROUP($count) } { $count ->
        [one] найденной позиции
       *[other] найденных позиций
    }
unreached-node = из начальных позиций нельзя попасть в позицию { $name }
unreached-node-so-far = объявленные ходы не ведут из начальных позиций в позицию { $name }
unreached-node-help = добавьте ход `-> { $name }` из другой позиции или строку `start { $name }`
unreached-values = в достижимых позициях поле `{ $field }` не бывает равно { $values }
unreached-literal = { $is_other_game ->
        [true] из начальных позиций игры `{ $game }` нельзя попасть в позицию { $position }
       *[false] из начальных позиций нельзя попасть в позицию { $position }
    }
unused-move = ход `{ $name }` недопустим во всех достижимых позициях (их { GROUP($count) })
unused-move-help = проверьте его условие и диапазоны; там, где выполнено условие строки `end`, ходы не делаются
unused-end = эта строка `end` не срабатывает ни в одной из достижимых позиций (их { GROUP($count) })
unused-end-help = { $is_first ->
        [true] проверьте её условие
       *[false] проверьте её условие; срабатывает первая из строк `end`, условие которой выполнено
    }
remove-position = Удалить эту позицию
remove-move = Удалить этот ход
remove-line = Удалить эту строку
no-op-move = в некоторой позиции ход `{ $name }` ничего не меняет, поэтому им можно пропустить ход
no-op-move-in = в позиции { $position } ход `{ $name }` ничего не меняет, поэтому им можно пропустить ход
no-op-move-path = кратчайший путь к этой позиции: { $path }
no-op-move-help = если пропускать ход нельзя, запретите это условием `when`; если можно, напишите `move pass when ...`
endless-play = позиция { $position } ничейная из-за повторения: при правильной игре партия может длиться бесконечно
endless-play-cycle = цикл: { $path }
endless-play-prefix = путь к нему: { $path }

## Rules that are not compiled

not-compiled = правила не компилируются и поэтому выполняются примерно в 45 раз медленнее: { $reason }
obstacle-unbounded-list = из этого диапазона строится список, длина которого может быть слишком большой
obstacle-unbounded-list-help = запишите генератор списка прямо в строке `move` или внутри `sum`, `count`, `any` или `all` либо объявите диапазон поля: `state n in 0..100`
obstacle-variable-length = этому выражению нужен список, длина которого одинакова во всех позициях
obstacle-variable-length-help = используйте список постоянной длины или выразите то же через `sum`, `count`, `any` или `all`
obstacle-unsupported = компилятор не поддерживает это выражение
obstacle-unsupported-help = выразите его через целые числа, условия, символы и списки из них
obstacle-too-large = на этой строке скомпилированные правила становятся слишком большими
obstacle-too-large-help = стройте здесь меньше списков или сделайте их короче; `sum`, `count`, `any` и `all` по диапазону списков не строят
