## Limits

file-too-large = файл превышает предел в { $megabytes } МБ
file-too-many-tokens = число имён, чисел и знаков в файле превышает { $limit }
not-text-file = это не текстовый файл: в нём есть нулевые байты
not-text-file-help = сохраните правила как обычный текст в кодировке UTF-8
too-many-brackets = число открытых здесь скобок превышает { $limit }
too-many-brackets-help = дайте внутренним частям имена с помощью `const` или `def`
name-too-long =
    в имени может быть не более { $limit ->
        [one] { $limit } символа
        [few] { $limit } символов
       *[many] { $limit } символов
    }
statement-too-many-tokens = число имён, чисел и знаков в этой инструкции превышает { $limit }
stopped-after-statements = дальше файл не читается: число инструкций достигло { $limit }
stopped-after-blocks = дальше файл не читается: число блоков достигло { $limit }
stopped-after-errors = дальше файл не читается: число ошибок достигло { $limit }
expression-too-deep = число операций, идущих здесь подряд или вложенных друг в друга, превышает { $limit }
expression-too-deep-help = запишите длинную цепочку через список, например `sum([a, b, c])` или `any([p, q, r])`, либо дайте имена её частям

## Errors in statements that match the grammar

empty-expression = пропущено значение
positional-after-named = у этого значения нет имени, поэтому оно должно стоять перед `{ $name } = ...`
reversed-update = `={ $operator }` пишется в обратном порядке: `{ $operator }=`
fix-write = Заменить на `{ $text }`
too-many-digits = в этом числе слишком много цифр
too-many-digits-help =
    в дробном числе может быть до { $limit ->
        [one] { $limit } цифры
        [few] { $limit } цифр
       *[many] { $limit } цифр
    }
integer-too-large = это число слишком велико
integer-too-large-help = целые числа лежат в пределах от { $min } до { $max }
comma-in-number-help = если это два значения, поставьте пробел после запятой
not-needs-brackets = после `{ $operator }` выражение с `not` нужно взять в скобки
not-needs-brackets-help = например: `a == (not b)`

## Fixes

fix-remove = Удалить `{ $text }`
fix-add = Добавить `{ $text }`

## Brackets and line breaks

unmatched-bracket = скобка `{ $bracket }` ничего не закрывает
mismatched-bracket = скобка `{ $open }` закрывается скобкой `{ $close }`, а не `{ $found }`
unclosed-bracket = скобка `{ $open }` не закрыта
unclosed-bracket-help = закончите выражение внутри скобок и добавьте `{ $close }`
missing-braces = несколько значений после `in` записываются в фигурных скобках
misplaced-braces = фигурные скобки ставятся только сразу после `in` и не входят в другие выражения
misplaced-braces-help = в остальных случаях запишите список в квадратных скобках: `[1, 2, 3]`
fix-square-brackets = Заменить скобки на квадратные
hidden-line-break = этот разрыв строки из текстового процессора не заканчивает комментарий
hidden-line-break-help = удалите его и нажмите на этом месте клавишу ввода
fix-line-breaks = Заменить на обычные переводы строк

## Missing and unexpected tokens

nothing-follows = после `{ $token }` ничего нет
repeated-token = знак `{ $found }` написан дважды
missing-between = между `{ $previous }` и `{ $found }` не хватает `{ $token }`
trailing-punctuation = в конце инструкции знак `{ $found }` не ставится
string-as-value = текст в кавычках не является значением
string-as-value-help = имена и символы пишутся без кавычек
missing-after = после `{ $previous }` ожидается { $expected }
expected-instead = здесь ожидается { $expected }, а не `{ $found }`
unfinished-statement = инструкция обрывается после `{ $previous }`
missing-operator = между `{ $previous }` и `{ $found }` пропущен знак
unexpected-token = здесь не может стоять `{ $found }`
expected-value = значение
expected-effect = действие
expected-name = имя
expected-node = имя или целое число
expected-strategy-kind = `play` или `leave`
conditional-help = выбор записывается так: `a if условие else b`
absolute-value-help = модуль числа записывается так: `abs(x)`
stuck-help = `stuck` пишется без других условий: `end when stuck: ...`
generator-help = возьмите выражение в скобки, например `[s for s in 1..9]` или `all(s > 0 for s in 1..9)`
statement-example-help = целиком инструкция выглядит так: `{ $example }`
example-def = def сумма(a, b) = a + b
example-players = players Петя, Ваня
example-move = move взять(k in 1..3) when k <= n: n -= k
example-strategy = strategy четвёрки: play взять(n % 4)

## Numbers and ranges

leading-dot = число начинается с цифры: `{ $number }`
trailing-dot = число не может заканчиваться точкой
spaced-percent = знак процента пишется сразу после числа, без пробела
implicit-product = знак умножения опускать нельзя: `{ $number } * { $factor }`
number-notation = вместо `{ $text }` здесь пишется `{ $replacement }`
decimal-comma = дробная часть отделяется точкой, а не запятой: `{ $number }`
digit-separator =
    { $separator ->
        [comma] в числе не должно быть запятых: напишите `{ $number }`
       *[space] в числе не должно быть пробелов: напишите `{ $number }`
    }
range-step = у диапазона два конца, а шага нет
range-step-help = чтобы взять числа через одно, напишите `[2 * i for i in 1..5]`

## `move` and `end` statements

move-if = условие хода начинается с `when`, а не с `if`
unnamed-move-parameters = ходу с параметрами нужно имя
parameter-needs-in = значения параметра указываются после `in`, например `k in 1..3`
incomplete-parameter = у параметра должны быть имя и значения
incomplete-parameter-help = например: `move взять(k in 1..3): n -= k`
guard-after-effects = условие хода пишется перед его действиями
colon-before-arrow = перед `->` двоеточие не нужно
missing-field-help = например: `move n { $operator }= { $amount }`
missing-field = в ходе нужно указать поле, которое он изменяет
effect-separator = действия разделяются знаком `;`, а не `{ $found }`
missing-effect-separator = между двумя действиями пропущен знак `;`
increment-operator = операции `{ $operator }{ $operator }` нет: напишите `{ $operator }= 1`
operator-without-update = ход должен изменять поле: напишите `{ $operator }=`
result-help = результат — это `last_mover wins`, `last_mover loses` или `draw`; вместо `last_mover` можно указать любого игрока
end-if = условие в `end` начинается с `when`, а не с `if`
end-needs-when = после `end` пропущено слово `when`
missing-result = в этой инструкции `end` не сказано, кто выигрывает
stuck-with-condition = `stuck` пишется без других условий
stuck-with-condition-help = запишите второе условие в отдельной инструкции `end`
result-keyword = результат заканчивается словом `{ $keyword }`, а не `{ $found }`
result-without-player = в результате не указано, о каком игроке идёт речь
incomplete-result = результат записан не полностью
missing-effect = не указано, что изменяет этот ход
missing-effect-help = добавьте `:` и действия, например `move взять: n -= 1`; без действий допустим только ход `move pass`
redundant-loop = этот `for` повторил бы действие для каждого значения `{ $variable }`, и всё за один ход
redundant-loop-help = чтобы значение выбирал игрок, сделайте его параметром: `move взять(k in 1..3): n -= k`
rewrite-help = напишите `{ $statement }`

## An effect in place of a move

unnamed-move = у хода `{ $effect }` нет имени, поэтому здесь на него нельзя сослаться
unnamed-move-help = дайте ему имя в инструкции `move`, например `{ $declaration }`, и напишите здесь `{ $name }`
fix-name-move = Назвать ход `{ $name }`
fix-name-moves = Использовать имена ходов { $names }
effect-as-move = здесь ход указывается по имени, а не по действию
effect-as-move-help = дайте ходу имя в инструкции `move`, например `move удвоить: n *= 2`, и напишите здесь `удвоить`
named-move-help = ход с этим действием называется `{ $name }`

## Operators, keywords and characters of other languages

spaced-operator = `{ $operator }` пишется без пробела
double-equals = `==` — это сравнение; чтобы задать значение, напишите один знак `=`
when-in-expression = внутри выражения условие начинается с `if`
colon-division = деление обозначается знаком `/`, а не `:`
unknown-update = операции `{ $found }` нет
unknown-update-help = запишите её полностью: `n = n { $operator } 2`
foreign-operator = напишите `{ $replacement }` вместо `{ $found }`
foreign-keyword = здесь не может стоять `{ $found }`; возможно, имелось в виду `{ $replacement }`?
invisible-character-in-name = это имя разделено невидимым символом, например мягким переносом
split-name = `{ $name }` пишется одним словом, через `_`
keyword-case = `{ $found }` пишется строчными буквами: `{ $keyword }`
single-equals = один знак `=` задаёт значение; для сравнения напишите `==`
caret = знак `^` не используется: одни понимают под ним степень, а другие — исключающее «или»
caret-help = для степени напишите `a ** b`, а для исключающего «или» — `xor(a, b)`
foreign-comment = комментарий начинается со знака `#` и продолжается до конца строки
unclosed-string = эта кавычка не закрыта
unclosed-string-help = текст в кавычках должен заканчиваться на той же строке
unknown-backquote = обратная кавычка здесь не имеет смысла
unknown-ascii-character = знак `{ $character }` здесь не имеет смысла
unknown-control-character = невидимый символ { $code } здесь не имеет смысла
unknown-character = знак `{ $character }` ({ $code }) здесь не имеет смысла
backslash-help = внутри скобок и после знака операции инструкция продолжается сама; целочисленное деление обозначается `//`
question-mark-help = выбор записывается так: `a if условие else b`, а вопрос начинается с `ask`
replacement-character-help = текст повреждён из-за неверной кодировки; сохраните файл в кодировке UTF-8
answer-arrow-help = ответ показывает редактор; в файле его писать не нужно
square-root-help = целую часть квадратного корня даёт `isqrt(n)`

## Headers, declarations, questions and graphs

unnamed-block = блоку `{ $keyword }` нужно имя
unnamed-block-help = например: `{ $keyword } задача`
header-extra-token = заголовок состоит только из слова `{ $keyword }` и имени
invalid-block-name = имя блока `{ $keyword }` должно быть одним словом
invalid-block-name-help = оно начинается с буквы и содержит только буквы, цифры и `_`
reserved-name = `{ $keyword }` — ключевое слово языка, поэтому оно не может быть именем
reserved-name-help = выберите другое имя
separator-after-keyword = после `{ $keyword }` знак `{ $found }` не нужен
size-brackets = размер списка указывается в квадратных скобках
size-brackets-help = например: `state доска[3, 3]`
domain-needs-in = значения поля указываются после `in`, например `state n in 0..9`
several-constants = каждой константе нужна отдельная инструкция `const`
def-needs-brackets = после имени функции нужны скобки, хотя бы пустые
def-needs-brackets-help = неизменное значение можно объявить через `const`
def-needs-equals = функция — это одно выражение после знака `=`
def-needs-equals-help = например: `def удвоить(n) = 2 * n`
def-with-return = в функции не нужно слово `return`
player-separator = игроки перечисляются через запятую
start-with-names = в `start` значения полей перечисляются по порядку, без имён
start-with-names-help = например: `start 7` или `start (7, 10)`
several-defaults = у всех полей одной инструкции `state` общее значение по умолчанию
several-defaults-help = чтобы начать игру с этой позиции, напишите на отдельной строке `start ({ $values })`
fix-move-to-start = Перенести значения в инструкцию `start`
domain-after-default = допустимые значения поля пишутся перед значением по умолчанию
needs-own-statement = для `{ $name }` нужна отдельная инструкция `{ $keyword }`
fix-new-line = Перенести на новую строку
unquoted-title = заголовок вопроса пишется в кавычках
question-mark = в вопросе не нужен знак `?`
assert-with-title = заголовок бывает только у `ask`
position-needs-arrow = ходы из позиции перечисляются после `->`, например `position A -> B, C`
arrow-without-moves = у позиции без ходов знак `->` не пишется
several-arrows = в инструкции `position` может быть только один знак `->`
several-arrows-help = запишите каждую позицию на отдельной строке
moves-and-result = у позиции указываются либо ходы, либо результат
several-statements = каждая инструкция пишется на отдельной строке

## Lines that begin with no statement keyword

continuation-help = инструкция продолжается на следующей строке только внутри скобок или если строка кончается на `:`, `;`, `,`, `=`, `->`, `then` либо знак операции
missing-keyword = в начале этой строки пропущено слово `{ $keyword }`
missing-space = после `{ $keyword }` пропущен пробел
misspelled-statement = инструкция не может начинаться с `{ $found }`; возможно, имелось в виду `{ $keyword }`?
confusable-letter-help = `{ $letter }` здесь — русская буква, которая только похожа на латинскую
list-marker = перед инструкцией не ставится ни номер, ни маркер списка
fix-remove-marker = Удалить номер или маркер
unknown-statement = инструкция не может начинаться с `{ $found }`
if-statement-help = условие пишется внутри правила: `move when n > 0: n -= 1`, `end when n == 0: draw`
missing-ask-help = вопрос начинается с `ask`
unknown-statement-help = инструкции игры начинаются со слов `{ $keywords }`; комментарий начинается со знака `#`
fix-comment-out = Сделать эту строку комментарием
unexpected-continuation = инструкция закончилась на предыдущей строке, поэтому эта строка ни к чему не относится
fix-join-lines = Объединить две строки

## Strings

text-without-string = после `text` на той же строке должен стоять текст в кавычках
example-text = text f"Игра заканчивается при {"{"}T{"}"} камнях."
empty-placeholder = между этими фигурными скобками нет выражения
unmatched-brace-in-string = у этой скобки `{ $brace }` в f-строке нет пары
literal-brace-help = в f-строке вместо `{"{"}ВЫРАЖЕНИЕ{"}"}` подставляется его значение; чтобы напечатать саму скобку, напишите `{"{{"}` или `{"}}"}`
format-specifier = в f-строках нельзя указывать формат значения
format-specifier-help = оставьте в фигурных скобках только выражение: его значение печатается так же, как в ответе
fix-remove-specifier = Удалить указание формата
too-many-placeholders = число подстановок в этой f-строке больше { GROUP($limit) }
