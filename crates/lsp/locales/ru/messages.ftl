## Diagnostics

diagnostic-help = подсказка: { $help }
diagnostics-omitted = ещё { GROUP($count) } { $count ->
        [one] сообщение не показано
        [few] сообщения не показаны
       *[many] сообщений не показано
    }; полный список выводит `gamespec check`
internal-failure = При обработке этого файла произошёл сбой. Это ошибка в gamespec, а не в вашей игре: { $cause }

## Hovers and progress

example-heading = Пример:
still-solving = Перебор ещё идёт…
solving-stopped = Перебор остановлен, поэтому результата нет.
position-count = { GROUP($count) } { $count ->
        [one] позиция
        [few] позиции
       *[many] позиций
    }

## Code lenses

lens-table = Таблица
lens-tree = Дерево
lens-play = Игра
lens-picture = Рисунок

## Settings

invalid-hints-setting = Параметр gamespec.hints должен быть равен true или false, а не { $value }.
invalid-language-setting = Параметр gamespec.language должен быть равен "auto", "en" или "ru", а не { $value }.
invalid-memory-setting = В параметре gamespec.memory нужно указать размер, например "4GB", а не { $value }.
