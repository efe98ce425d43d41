## `--help`

about-worksheet = Составить варианты задачи с ответами, чтобы распечатать и раздать ученикам
examples-worksheet =
    Пример:
      gamespec worksheet кучи.game --vary T=60..140 --count 30 --solutions --output варианты.docx
option-worksheet-vary = Выбирать значение константы из диапазона, например T=60..140; можно указать несколько раз
option-count = Число вариантов
option-seed = При другом числе выбираются другие варианты [по умолчанию: 1]
option-solutions = Добавить после ответов решение каждого варианта
expected-variant-count = укажите целое число от 1 до { $limit }
expected-seed = укажите целое неотрицательное число не длиннее 19 цифр

## The document

worksheet-variant = Вариант { $number }
worksheet-key = Ответы
worksheet-solution = Разбор варианта { $number }
worksheet-column-variant = Вариант
worksheet-column-question = Задание { $number }

## Errors

worksheet-no-questions = чтобы составить варианты, нужен хотя бы один вопрос `ask`, а в файле их нет
worksheet-too-few = подходящих вариантов слишком мало: { GROUP($valid_count) } из { GROUP($tried_count) }, а требуется { $count }
worksheet-too-few-help = расширьте диапазоны `--vary` или уменьшите `--count`
worksheet-search-stopped =
    подходящих вариантов слишком мало: { GROUP($valid_count) } из { GROUP($tried_count) } { $tried_count ->
        [one] проверенного
       *[other] проверенных
    }, а требуется { $count }
worksheet-search-stopped-help =
    поиск остановлен после { GROUP($rejection_count) } { $rejection_count ->
        [one] неподходящего варианта
       *[other] неподходящих вариантов подряд
    }; сузьте диапазоны `--vary` до значений, при которых задача имеет смысл
worksheet-rejection = больше всего вариантов ({ GROUP($count) }) отклонено из-за строки { $line }: `{ $statement }`
worksheet-rejection-example = например, при { $variant }: { $reason }
