## The layout of `--help`

heading-usage = Использование:
heading-commands = Команды
heading-arguments = Аргументы
heading-options = Параметры
heading-shared-options = Общие параметры
help-with-values = { $help } [возможные значения: { $values }]

## Placeholders

placeholder-command = КОМАНДА
placeholder-options = ПАРАМЕТРЫ
placeholder-file = ФАЙЛ
placeholder-path = ПУТЬ
placeholder-name = ИМЯ
placeholder-position = ПОЗИЦИЯ
placeholder-position-count = ЧИСЛО
placeholder-assignment = ИМЯ=ЗНАЧЕНИЕ
placeholder-variation = ИМЯ=ДИАПАЗОН
placeholder-range = ДИАПАЗОН
placeholder-size = ОБЪЁМ
placeholder-format = ФОРМАТ
placeholder-language = ЯЗЫК
placeholder-player = ИГРОК
placeholder-shell = ОБОЛОЧКА

## Commands

about-gamespec = Запишите правила игры в несколько строк и узнайте, кто выигрывает и как
examples-gamespec =
    Примеры:
      gamespec solve камни.game                  кто выигрывает, и ответы на все вопросы
      gamespec solve кучи.game --set T=100       то же при другом значении константы
      gamespec table кучи.game --output таблица.svg
      gamespec tree камни.game --strategy        ответ победителя на каждый ход соперника
      gamespec explain камни.game                разбор задачи для учеников
      gamespec play камни.game --from 10

    Пример игры; сохраните его в файле камни.game:
      state n
      start 7
      move взять(k in 1..2) when k <= n: n -= k

    Код возврата: 0 — ошибок нет, 1 — ошибка в файле, 2 — неверная команда или файл не читается.
about-solve = Показать, кто выигрывает, ответить на вопросы `ask` и проверить утверждения `assert`
examples-solve =
    Примеры:
      gamespec solve камни.game
      gamespec solve кучи.game --from "7, 10" --json
      gamespec solve кучи.game --vary T=60..140 --output ответы.csv
about-check = Показать только ошибки и предупреждения в файлах или целых папках
examples-check =
    Пример:
      gamespec check уроки/ задача.game
about-table = Показать таблицу оценок позиций по одному или двум полям
examples-table =
    Примеры:
      gamespec table камни.game --from 30
      gamespec table кучи.game --output кучи.csv
about-tree = Показать дерево игры или дерево выигрышной стратегии
examples-tree =
    Примеры:
      gamespec tree камни.game --depth 2
      gamespec tree камни.game --strategy --output дерево.svg
about-explain = Написать разбор задачи, который можно раздать ученикам
examples-explain =
    Пример:
      gamespec explain кучи.game --from "7, 31" --output разбор.md
about-picture = Построить рисунок к блоку, например график или траектории преследования
examples-picture =
    Пример:
      gamespec picture скачки.game --output скачки.svg
about-play = Сыграть против компьютера, с подсказками и отменой ходов
examples-play =
    Примеры:
      gamespec play камни.game
      gamespec play кучи.game --from "7, 10" --as второй
about-fmt = Отформатировать файлы
examples-fmt =
    Примеры:
      gamespec fmt камни.game
      gamespec fmt --check уроки/
about-lsp = Запустить языковой сервер для редактора
about-completions = Вывести сценарий автодополнения команд gamespec для командной оболочки
examples-completions =
    Пример:
      gamespec completions bash >> ~/.bash_completion
about-help = Показать эту справку или справку по указанной команде

## Arguments and options

argument-file = Файл .game или - для стандартного ввода
argument-check-paths = Файлы, папки с файлами .game, шаблоны вида *.game или - для стандартного ввода
argument-fmt-paths = Файлы, папки с файлами .game, шаблоны вида *.game или -, чтобы отформатировать стандартный ввод
argument-command = Команда, по которой нужна справка
argument-shell = Командная оболочка
option-help = Показать справку
option-version = Показать версию
option-lang = Язык сообщений и документов [по умолчанию: язык системы]
option-json = Вывести один объект JSON, включая сообщения об ошибках
option-format = Формат вывода [по умолчанию: по расширению файла --output, иначе { $default }]
option-output = Записать результат в этот файл; существующий файл будет заменён
option-vary = Решить задачу при каждом значении константы, например T=60..140; можно указать несколько раз
option-rows = Показать эти строки таблицы, например 5..20
option-columns = Показать эти столбцы таблицы, например 25..40
option-depth = Показать не больше указанного числа ходов
option-strategy = Показать по одному ходу победителя и все ответы соперника
option-as = За кого вы играете: имя игрока, «первый», «второй» или «все» [по умолчанию: первый]
option-check = Ничего не менять, перечислить неотформатированные файлы и вернуть код 1, если они есть
option-stdio = Работать через стандартные ввод и вывод (сервер всегда работает так)
option-game = Использовать только блок с этим именем
option-from = Начать с другой позиции, например "7, 10"
option-set = Задать константе другое значение; можно указать несколько раз
option-limit = Перебрать не больше указанного числа позиций [по умолчанию: `limit` из файла или 20_000_000]
option-threads = Число потоков [по умолчанию: по одному на ядро]
option-memory = Наибольший объём памяти, например 1GB [по умолчанию: половина памяти компьютера]

## Usage errors

usage-unexpected-argument = неизвестный параметр или лишний аргумент `{ $argument }`
usage-unknown-command = команды `{ $command }` нет
usage-missing-command = не указана команда
usage-missing-arguments = не указан обязательный аргумент: { $arguments }
usage-missing-value = не указано значение параметра `{ $option }`
usage-invalid-value = недопустимое значение `{ $value }` параметра `{ $option }`
usage-unexpected-value = параметр `{ $option }` указывается без значения
usage-repeated-option = параметр `{ $option }` можно указать только один раз
usage-conflicting-options = параметр `{ $option }` нельзя указывать вместе с `{ $other }`
usage-invalid-encoding = один из аргументов записан не в кодировке UTF-8
usage-invalid-arguments = недопустимые аргументы
usage-possible-values = возможные значения: { $values }
usage-help = список аргументов и параметров выводит `--help`
expected-assignment = укажите имя константы, знак `=` и значение, например T=100
expected-position-limit = укажите целое число не меньше 1, например 5000 или 100_000_000
expected-memory-limit = укажите объём не меньше 1MB с единицей измерения, например 500MB или 2GB
expected-thread-count = укажите целое число от 1 до { $limit }
expected-depth = укажите целое число не меньше 0
expected-range = укажите одно целое число или наименьшее и наибольшее, например 25..40
expected-variation = укажите имя константы, знак `=` и её наименьшее и наибольшее целые значения, например T=60..140
