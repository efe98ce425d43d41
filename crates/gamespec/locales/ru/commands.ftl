## Diagnostics and progress

level-note = сведения
level-help = подсказка
more-diagnostics = … и ещё { GROUP($count) } в файле `{ $file }`; полный список выводит `solve --json`
progress = идёт перебор { $block }: позиций — { GROUP($count) }, { $seconds } с  (остановить: Ctrl-C)
crash = программа gamespec завершилась аварийно. Это ошибка в программе, а не в вашем файле
crash-help = сообщите о ней разработчикам, приложив файл, команду и строки выше
cannot-start-thread = не удалось запустить поток: { $reason }
did-you-mean = возможно, имелось в виду `{ $name }`

## Files

cannot-read = не удалось прочитать `{ $file }`: { $reason }
cannot-write = не удалось записать `{ $file }`: { $reason }
cannot-write-output = не удалось вывести результат: { $reason }
file-unchanged = файл не изменён
no-game-files = в папке `{ $directory }` нет файлов .game
no-matching-files = нет файлов .game, подходящих под шаблон `{ $pattern }`
invalid-pattern = недопустимый шаблон `{ $pattern }`: знаки `**` могут заменять только целое имя папки
output-is-input = результат нельзя записать в `{ $file }`: это исходный файл
unknown-extension = не удалось выбрать формат по расширению файла `{ $file }`
unknown-extension-help = используйте расширение { $extensions } либо добавьте `--format`
binary-output = формат `docx` нельзя вывести в терминал
binary-output-help = укажите файл в параметре `--output`
reason-no-directory = такой папки нет
reason-not-utf8 = строка { $line } записана не в кодировке UTF-8
not-utf8-help = откройте файл в текстовом редакторе и сохраните в UTF-8 (в Блокноте: «Сохранить как», затем «Кодировка»)
reason-directory = это папка
directory-help = укажите один файл; папки принимают только команды `check` и `fmt`
reason-not-found = такого файла нет
reason-special-file = это не обычный файл
reason-read-only = файл доступен только для чтения
reason-permission-denied = нет доступа
reason-storage-full = на диске нет места

## `check` and `fmt`

check-summary =
    { $file_count ->
        [one] Проверен { GROUP($file_count) } файл
        [few] Проверены { GROUP($file_count) } файла
       *[many] Проверено { GROUP($file_count) } файлов
    }: { GROUP($error_count) } { $error_count ->
        [one] ошибка
        [few] ошибки
       *[many] ошибок
    }, { GROUP($warning_count) } { $warning_count ->
        [one] предупреждение
        [few] предупреждения
       *[many] предупреждений
    }.
would-format = нужно отформатировать { $file }
formatted = отформатирован { $file }

## `solve`

nothing-to-solve = Решать пока нечего. Пример небольшой игры выводит `gamespec --help`.
line-number = строка { $line }
answer-error = ответа нет из-за ошибки
answer-unknown = неизвестно
answer-holds = верно
answer-does-not-hold = неверно
answer-truncated = { $value }… (ответ сокращён; полностью его выводит `--json`)

## `solve --vary`

vary-duplicate = константа `{ $name }` указана в `--vary` и `--set` больше одного раза
vary-too-many = диапазоны `--vary` дают больше { GROUP($limit) } вариантов
vary-invalid-help = `--vary` подставляет значения так же, как `--set`; ошибка возникла в варианте { $variant }
vary-no-questions = `--vary` выводит ответы на вопросы файла, а вопросов в нём нет
vary-no-questions-help = добавьте строку вида `ask label(start)`
vary-first-warning = Сообщения для варианта { $variant }, первого из тех, где они есть:
vary-first-error = Вариантов с ошибками: { GROUP($error_count) } из { GROUP($count) }. Первый из них — { $variant }:

## `table`, `tree`, `explain` and `picture`

no-tree = дерево построить нельзя
no-tree-help = причину покажет `--format text`
range-without-grid = для этого блока не строится таблица по числовым полям, поэтому `--rows` и `--columns` неприменимы
