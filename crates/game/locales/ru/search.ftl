## Faults that a search finds

search-moves-too-slow = ходы из позиции { $position } вычисляются слишком долго
search-path-to-fault = кратчайший путь к этой позиции — { $path }

## Limits

search-stopped-before-position = { $reason }, а позиция { $position } ещё не была оценена
search-position-limit = перебор остановился на пределе в { GROUP($limit) } { $limit ->
        [one] позицию
        [few] позиции
       *[many] позиций
    }
search-work-limit = перебор остановился, проверив столько ходов, сколько допускает предел в { GROUP($limit) } { $limit ->
        [one] позицию
        [few] позиции
       *[many] позиций
    }
search-work-limit-by-memory = перебор остановился, проверив столько ходов, сколько допускает память в { GROUP($megabytes) } МБ
search-memory-limit = перебор остановился, заняв всю отведённую память ({ GROUP($megabytes) } МБ)
search-unbounded-cell = значение `{ $name }` дошло до { $value } и продолжало меняться; если оно должно быть ограничено, добавьте условие `when` или строку `end`
search-write-limit = чтобы продолжить перебор, напишите `limit { $limit }`
search-raise-memory = чтобы продолжить перебор, выделите больше памяти: параметром `--memory` или в настройках редактора
search-raise-limit-option = чтобы продолжить перебор, увеличьте `--limit`
search-undeclared-dependency = позиция { $position } зависит от позиции { $undeclared }, которая не объявлена

## Sequences of moves

path-from = из позиции { $position }: { $moves }
path-empty = { $position }, до первого хода
path-omitted-moves = … ещё { GROUP($count) } { $count ->
        [one] ход
        [few] хода
       *[many] ходов
    } …
