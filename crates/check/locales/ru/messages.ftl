## Fixes and help lines that several errors share

fix-write = Заменить на `{ $text }`
example-help = например: `{ $example }`

## Calls

argument-count =
    `{ $signature }` принимает { $expected }, а здесь { $count ->
        [0] ничего не передано
       *[other] передано значений: { $count }
    }
arity-values =
    { $count ->
        [0] пустой список аргументов
        [one] { $count } значение
        [few] { $count } значения
       *[many] { $count } значений
    }
arity-position =
    { $count ->
        [0] позицию
        [one] { $count } значение и позицию
        [few] { $count } значения и позицию
       *[many] { $count } значений и позицию
    }
arity-variadic = несколько значений или один список
arity-number = одно число
arity-list = один список
not-callable = `{ $name }` — { $kind }, а не функция
missing-call = `{ $name }` — { $kind }, поэтому нужны скобки: `{ $name }({ $arguments })`
call-site-help = в строке { $line } функция `{ $name }` вызывается с такими аргументами: { $arguments }
call-site-argument = `{ $parameter }` — { $found }
unknown-parameter = у `{ $callee }` нет параметра `{ $name }`
strategy-of-other-game = { $strategy } — стратегия для игры `{ $own }`, а позиция относится к игре `{ $other }`
not-a-player-help = игроки: { $players }
not-a-player = в игре `{ $game }` нет игрока `{ $name }`
named-argument = `{ $signature }` принимает значения по порядку, без `{ $name } =`
duplicate-argument = значение `{ $name }` задано дважды
not-callable-help = элемент списка записывается как `{ $name }[i]`, а произведение — как `{ $name } * (...)`
recursive-function = функция `{ $name }` в итоге вызывает саму себя, а это запрещено
recursive-function-help = для повторения используйте `for`, например `sum(k for k in 1..n)`

## Built-in functions

expected-one-list-help = заключите значения в квадратные скобки
fix-make-list = Объединить значения в список
near-operand = `near` сравнивает числа или списки чисел, но { $found }
mixed-operands = для `{ $function }` нужны значения одного типа, но { $found }, а перед ним идут { FORM($others, "plural") }
operand-type = для `{ $function }` нужны { FORM($expected, "plural") }, а здесь переданы { FORM($found, "plural") }
unordered-operands = `{ $function }` сравнивает по величине, а { FORM($found, "plural") } так сравнивать нельзя
sum-operand = `sum` складывает числа, а здесь переданы { FORM($found, "plural") }
expected-conditions-help = укажите условие для элемента, например `all(x > 0 for x in xs)`
unordered-positions-help = сравнивайте их поля, например `p.n for p in ...`
sum-of-conditions-help = количество истинных условий даёт `count`
sum-of-lists-help = сначала найдите сумму каждой строки: `sum(sum(строка) for строка in таблица)`

## Limits

expansion-too-deep = если раскрыть всё, что здесь используется, глубина вложенности превысит { $limit }
file-too-large = если раскрыть функции и константы, файл окажется слишком велик для проверки

## Constants and `--set`

override-error = `--set { $name }={ $value }`: { $error }
override-unknown = в файле нет `const { $name }`
override-misspelled = в файле нет `const { $name }`; возможно, имелось в виду `{ $suggestion }`?
cyclic-value = значение { $value } зависит от самого себя
too-many-constant-values = константы и начальные позиции этого файла содержат более { $millions } млн значений
too-many-constant-steps = на вычисление констант и начальных позиций этого файла нужно более { $millions } млн шагов
evaluation-site-help = это происходит при вычислении строки { $line }

## Declarations

duplicate-block-help = дайте каждому блоку своё имя
duplicate-main-help = строки до первого заголовка образуют игру с именем `main`
duplicate-block = блок с именем `{ $name }` уже есть в строке { $line }
duplicate-position-help = перечислите все её ходы в одной строке
duplicate-name-help = измените одно из двух имён
duplicate-name = имя `{ $name }` уже объявлено в строке { $line }: это { $kind }
duplicate-statement = в этом блоке уже есть `{ $keywords }`, в строке { $line }
duplicate-statement-help = оставьте только одну из этих инструкций
misplaced-statement = инструкция `{ $keyword }` относится к блоку `{ $expected }`, а здесь она стоит в блоке `{ $found }`
misplaced-statement-help = начните такой блок выше строкой `{ $kind } ИМЯ`
too-many-players =
    в игре может быть не более { $limit ->
        [one] { $limit } игрока
        [few] { $limit } игроков
       *[many] { $limit } игроков
    }
too-few-players = в игре должно быть не менее двух игроков
too-few-players-help = перечислите всех, например `players Петя, Ваня`

## Effects

update-of-list-help = измените один элемент, например `{ $name }[0] { $operator }= 1`, или каждый, например `{ $name }[i] { $operator }= 1 for i in 0..2`
update-of-list = `{ $name }` — это список целиком, поэтому `{ $operator }=` не может его изменить
too-many-target-indices =
    { $count ->
        [0] `{ $name }` — одно значение, поэтому индекса у него нет
        [one] у `{ $name }` только { $count } индекс
        [few] у `{ $name }` только { $count } индекса
       *[many] у `{ $name }` только { $count } индексов
    }
target-not-field = `{ $name }` — { $kind }, а ход может изменять только поля из инструкций `state`
target-is-turn = ход не может изменять `{ $name }`: очередь хода передаётся сама
assignment-type = в { $target } хранится { $expected }, а новое значение — { $found }
bool-field-help = чтобы поле было условием, напишите `= false` в его инструкции `state`
symbol-field-help = перечислите его значения в инструкции `state`, например `in {"{"}нет, добавить{"}"}`
list-assignment-help = задайте каждый элемент, например `xs[i] = 0 for i in 0..2`
ambiguous-read = поле `{ $name }` уже изменено в этом ходе, поэтому неясно, какое значение имеется в виду: старое или новое
ambiguous-indirect-read = { $call } читает поле `{ $name }`, уже изменённое в этом ходе, поэтому неясно, какое значение имеется в виду: старое или новое
old-value-help = чтобы взять старое значение, начните с `let { $old } = { $name };` и используйте `{ $old }`
fix-old-value = Использовать старое значение `{ $name }`
old-result-help = чтобы взять старое значение, сначала вычислите его: `let было = ...;`, и используйте `было`
new-value-help = чтобы взять новое значение, напишите `then` вместо `;`
fix-new-value = Использовать новое значение `{ $name }`

## Expressions

tuple-too-large =
    в кортеже может быть не более { $limit ->
        [one] { $limit } значения
        [few] { $limit } значений
       *[many] { $limit } значений
    }; если нужно больше, используйте список
type-too-deep = глубина вложенности списков и кортежей не может превышать { $limit }
fraction-in-game = в блоке `{ $kind }` есть только целые числа, а { $number } записано как дробь
fraction-in-game-help = чтобы взять такую долю от `n`, напишите `floor(n * { $numerator } / { $denominator })`
conditional-types = оба значения в `if` должны быть одного типа, но { $first }, а { $second }
expected-condition = здесь нужно условие, но { $found }
condition-example-help = укажите, что должно выполняться, например `{ $condition }`
condition-help = укажите, что должно выполняться, с помощью `==`, `<` или другого сравнения
fix-make-condition = Превратить в условие
label-as-condition-help = сравните это значение с оценкой, например `label(p) == W1`
value-as-condition-help = сравните это значение с другим с помощью `==` или `!=`
expected-type = { $role } ожидается { $expected }, но { $found }
expected-integer = { $role } ожидается целое число, но { $value } может быть дробным
bool-to-number-help = чтобы превратить условие в число, напишите `(1 if УСЛОВИЕ else 0)`
position-to-number-help = поле позиции записывается через точку, например `p.n`
label-to-number-help = число ходов до конца игры даёт `plies(p)`
list-to-number-help = возьмите один элемент с помощью `[0]` или примените `sum`, `min`, `max` либо `len`
mixed-to-number-help = для вычислений храните в поле только числа, а «ничего» обозначьте, например, нулём
real-to-int-help = округлите его с помощью `floor` или `ceil`
int-to-bool-help = условие равно `true` или `false`, а не 1 или 0
item-to-list-help = список записывается в квадратных скобках, даже если в нём один элемент

## Ranges

empty-range = { $range } — пустой диапазон, так как { $low } больше, чем { $high }
empty-override-range = в `--set { $name }={ $value }` есть пустой диапазон: { $low } больше, чем { $high }
empty-range-help = диапазон идёт от меньшего числа к большему, например `{ $high }..{ $low }`
fix-swap-range = Поменять концы диапазона местами

## `# allow:` comments

allow-unknown-code = сообщения с кодом `{ $name }` не существует
allow-error-code = `{ $name }` — это ошибка, а ошибку скрыть нельзя
allow-own-code = `{ $name }` скрыть нельзя: исправьте комментарий, к которому относится это предупреждение
allow-without-code = после `# allow:` нужен код предупреждения
allow-codes-help = скрыть можно сообщения с кодами { $codes }
allow-without-statement = этот комментарий `# allow:` не относится ни к одной инструкции
allow-without-statement-help = поставьте его в конце строки с инструкцией или на строке прямо над ней
fix-allow = Разрешить `{ $code }` в этой инструкции

## Positions given on the command line or in the panel

not-a-game = позиции есть только у игры
position-uses-error = в этой позиции используется объявление, в котором есть ошибка

## What each kind of statement may use

state-in-constant-help = это значение могут читать только правила, стратегии и вызываемые ими функции `def`
state-through-function-help = передайте `{ $name }` в функцию как аргумент
last-mover-in-question-help = игрок, который ходит в позиции `p`, — это `p.to_move`
state-in-question-help = укажите, о какой позиции идёт речь: `start.{ $name }` или `p.{ $name }`
indirect-state-read = функция `{ $function }` читает `{ $name }`, а это значение меняется по ходу игры и здесь не определено
state-read = значение `{ $name }` меняется по ходу игры, поэтому здесь оно не определено
solver-call-in-rule = функцию `{ $function }` можно использовать в вопросах и стратегиях, но не в правиле
solver-call-in-constant = функцию `{ $function }` можно использовать в вопросах и стратегиях, но не в постоянном значении
solver-call-in-rule-help = ответ следует из правил, поэтому правила не могут от него зависеть
solver-call-in-constant-help = перенесите вызов в `ask` или в функцию `def`, которую вызывает `ask`
indirect-solver-call = функция `{ $caller }` вызывает `{ $function }`, а это разрешено только в вопросах и стратегиях
query-type-in-rule = в правилах недопустимы { FORM($found, "plural") }, а { $value } их использует
draw-in-rule-help = для ничьей нужна отдельная инструкция: `end when УСЛОВИЕ: draw`
position-in-rule-help = обращайтесь к полям по именам; ход, ведущий в другие игры, записывается через `->`
move-in-rule-help = чтобы запомнить ход, храните его параметры в отдельных полях
rule-types-help = правила работают с целыми числами, условиями, символами, а также с их списками и кортежами

## Variables

unpack-count =
    { $pattern } требует { $count ->
        [one] { $count } значения
        [few] { $count } значений
       *[many] { $count } значений
    }, а здесь { $found }
unpack-position-help = дайте позиции одно имя, например `p`, и обращайтесь к её полям через точку
variable-hides-field = `{ $name }` — уже имя поля, поэтому в правиле оно не может означать что-то другое
variable-hides-field-help = выберите другое имя
duplicate-variable = имя `{ $name }` встречается здесь дважды; каждому значению нужно своё имя

## Graphs

end-in-graph = в игре, заданной инструкциями `position`, не бывает `end when УСЛОВИЕ`
end-in-graph-help = укажите результат в строке самой позиции, например `position C: draw`
rule-in-graph = в игре могут быть либо инструкции `position`, либо инструкции `{ $keyword }`
rule-in-graph-help = см. строку { $line }; чтобы начать другую игру, напишите `game ИМЯ`
not-a-position = `{ $name }` — { $kind }, а не позиция

## `state` statements

not-positive = { $role } ожидается число не меньше 1, а здесь { $number }
empty-domain = в `{ $domain }` нет ни одного значения, поэтому у поля не может быть значений
empty-domain-help = диапазон идёт от меньшего числа к большему, например `0..10`
bool-domain = поле-условие может быть равно и `true`, и `false`
bool-domain-help = напишите `= false` или `= true` вместо множества
expected-domain = после `in` нужен диапазон или множество, а здесь { $found }
expected-domain-help = напишите `in 0..10` или `in {"{"}нет, добавить{"}"}`
mixed-field = у поля, которое может хранить и числа, и символы, значения нужно перечислить
mixed-field-help = укажите их после имени поля, например `in {"{"}нет, 1, 2{"}"}`
default-outside-domain = начальное значение поля `{ $name }` равно { $value } и не входит в { $domain }
default-type = в качестве значения поля `{ $name }` по умолчанию ожидается { $expected }, а здесь { $value }
list-default-type = в качестве значения поля `{ $name }` по умолчанию ожидается { $cell } для всех элементов сразу или { $expected }, а здесь { $value }
too-many-cells = поле `{ $name }` слишком велико: число значений в позиции не может превышать { GROUP($limit) }
too-many-axes = поле `{ $name }` слишком велико: число индексов у поля не может превышать { $limit }
field-type = в поле можно хранить целые числа, условия или символы, но не { FORM($found, "plural") }
field-type-help = заведите для каждой части отдельное поле

## Lists

mixed-list = элементы списка должны быть одного типа, но { $found }, а перед ним идут { FORM($others, "plural") }
mixed-set = элементы множества должны быть одного типа, но { $found }, а перед ним идут { FORM($others, "plural") }
mixed-set-help = вместе могут стоять только целые числа и символы, например `{"{"}нет, 1, 2{"}"}`
mixed-list-help = значения разных типов может содержать кортеж; он записывается в круглых скобках
expected-list = для { FORM($consumer, "genitive") } нужен список или диапазон, но { $found }
expected-uniform-items = для { FORM($consumer, "genitive") } нужны элементы одного типа, но { $found }
number-as-list-help = числа от 1 до этого значения записываются как `1..{ $end }`
position-as-list-help = поле позиции записывается через точку, например `p.кучи`
tuple-index = { $found }, поэтому элемента с индексом { $index } в нём нет
tuple-index-help = у первого элемента индекс 0
extra-index = лишний индекс: результат предыдущих — уже { $found }
not-indexable = { $found }, поэтому взять элемент по индексу нельзя
indexed-position-help = обращайтесь к полю позиции по имени, например `p.n`

## Operators

or-with-value-help = чтобы сравнить с несколькими значениями, напишите `x in {"{"}a, b{"}"}` или `x not in {"{"}a, b{"}"}`
game-sum-operand = к позиции можно прибавить только позицию, но { $found }
game-sum-operand-help = в сумме игр пишите каждое слагаемое с именем его игры; чтобы прибавить число к полю, сначала возьмите это поле, например `p.n`
concatenation-types = `+` соединяет списки одного типа, но { $left }, а { $right }
never-member = { $left }, а { $right }, поэтому первое не может быть элементом второго
never-equal = { $left }, а { $right }, поэтому они не могут быть равны
unordered-labels = { $left } и { $right }, а оценки не упорядочены
unordered-types = { $left }, а { $right }, поэтому их нельзя сравнить по величине
list-equals-item-help = список из одного элемента записывается как `[x]`; для поиска элемента используйте `in`
label-equals-player-help = оценка относится к игроку, который ходит; победителя называет `winner(p)`
position-equals-label-help = оценку позиции даёт `label(p)`
unordered-labels-help = перечислите нужные оценки, например `label(p) in {"{"}W1, W2{"}"}`

## `->` moves

expected-games = после `->` пишутся игры по именам, соединённые знаком `+`, например `{ $game }(k) + { $game }(n - k)`
expected-games-help = чтобы изменить поле, напишите `:` и действие, например `: n -= k`
turn-in-part = у слагаемого нет своей очереди хода: следующий игрок ходит в любом одном слагаемом

## Positions

cyclic-fields = это значение нужно для полей игры `{ $game }`, поэтому в нём нельзя использовать её позицию
values-without-fields =
    из { $count ->
        [one] { $count } значения
        [few] { $count } значений
       *[many] { $count } значений
    } нельзя составить позицию игры `{ $game }`: в ней нет инструкций `state` и `position`
values-for-node =
    из { $count ->
        [one] { $count } значения
        [few] { $count } значений
       *[many] { $count } значений
    } нельзя составить позицию игры `{ $game }`: её позиция — это одно имя или число
too-many-field-values =
    из { $count ->
        [one] { $count } значения
        [few] { $count } значений
       *[many] { $count } значений
    } нельзя составить позицию игры `{ $game }`, так как в ней { $field_count ->
        [one] { $field_count } поле
        [few] { $field_count } поля
       *[many] { $field_count } полей
    }: { $fields }
missing-field-values-help = позиция игры `{ $game }` записывается так: `({ $fields })`
missing-field-values = в этой позиции не задано значение для { $fields }
expected-node = здесь нужна позиция игры `{ $game }`, но { $found }
field-value-type = в поле `{ $name }` хранится { $expected }, но { $found }
list-as-position-help = поля позиции записываются в круглых скобках, например `(7, 10)`
tuple-as-position-help = кортеж задаёт позицию, только если в нём есть подходящее значение для каждого поля
move-as-position-help = позицию после хода даёт `after(m, p)`
unknown-position-field = у позиции игры `{ $game }` нет поля `{ $name }`
unknown-position-field-help = её поля: { $fields }
field-of-non-position = поля есть только у позиции, но { $found }
field-of-non-position-help = превратите значение в позицию с помощью имени игры, например `{ $game }(...).{ $field }`
more-names = т. д.

## Strategies

cyclic-strategy = стратегия { $strategy } не может зависеть от самой себя
play-condition-help = чтобы описать позицию после хода, напишите `leave` вместо `play`
play-in-graph-help = в графе ход обозначается позицией, в которую он ведёт
expected-move-help = назовите ход так же, как в его инструкции `move`, например `play взять(2)`
expected-move = после `play` нужен ход, но { $found }

## Rules

cyclic-rules = это значение нужно для правил игры `{ $game }`, поэтому в нём нельзя использовать её позиции и ходы
end-with-split = в игре с ходом `->` не может быть `end when УСЛОВИЕ`
end-with-split-help = сумма игр кончается, когда ни в одном слагаемом нет хода, поэтому запретите ходы с помощью `when`

## `start` statements

no-unique-start =
    { $count ->
        [0] у этой игры нет начальной позиции, поэтому значение `start` не определено
        [one] у этой игры { GROUP($count) } начальная позиция, поэтому значение `start` не определено
        [few] у этой игры { GROUP($count) } начальные позиции, поэтому значение `start` не определено
       *[many] у этой игры { GROUP($count) } начальных позиций, поэтому значение `start` не определено
    }
no-start-help = добавьте инструкцию `start` или запишите нужную позицию явно
several-starts-help = запишите нужную позицию явно
too-many-starts = в этой строке слишком много начальных позиций
too-many-starts-help = уменьшите их число; в вопросе по-прежнему можно указать любую позицию
empty-start = ни одно значение не подходит, поэтому эта строка не задаёт ни одной начальной позиции
empty-start-help = диапазон идёт от меньшего числа к большему, например `1..10`
start-of-other-game = начальная позиция должна относиться к игре `{ $game }`, но { $value } — позиция игры `{ $other }`
start-is-sum = начальная позиция должна относиться к игре `{ $game }`, но { $value } может быть суммой игр
foreign-start-help = чтобы узнать, кто в ней выигрывает, напишите `ask` вместо `start`

## Solver statements

unexpected-statement-name = у инструкции `{ $keyword }` не бывает имени
missing-statement-name = инструкции `{ $keyword }` нужно имя с двоеточием после него
missing-items = в инструкции `{ $keyword }` требуется { $items }
unknown-key = в инструкции `{ $keyword }` нет параметра `{ $key }`
point-without-brackets = координаты точки записываются в круглых скобках
fix-add-brackets = Добавить скобки
extra-item = для инструкции `{ $keyword }` это значение лишнее
extra-item-help = дробная часть отделяется точкой, например `0.5`
key-without-value = для `{ $key }` нужно значение: `{ $key } = ...`
value-without-key = укажите, что это за значение, написав перед ним { $keys }
fix-remove-quotes = Убрать кавычки
fix-add-quotes = Добавить кавычки
expected-text = { $role } ожидается текст в двойных кавычках
unexpected-text = { $role } ожидается { $expected } без кавычек

## Unknown names

cyclic-field-read = это значение нужно для инструкции `state`, поэтому в нём нельзя читать `{ $name }`
fix-add-call = Добавить `()`
unknown-name = имя `{ $name }` здесь не объявлено
unknown-function = здесь нет функции с именем `{ $name }`
unknown-field = здесь нет поля с именем `{ $name }`
foreign-none-help = объявите для этого символ, например `state прошлый in {"{"}нет, добавить{"}"} = нет`
foreign-range-help = диапазон записывается как `1..5` и включает оба конца
foreign-sqrt-help = `isqrt(n)` — квадратный корень, округлённый вниз
foreign-length-help = `len(xs)` — количество элементов
foreign-round-help = `floor(a / b)` округляет вниз, а `ceil(a / b)` — вверх
foreign-pow-help = степень записывается как `a ** b`
foreign-mod-help = остаток от деления записывается как `a % b`
foreign-div-help = деление с округлением вниз записывается как `a // b`
foreign-divmod-help = напишите `(a // b, a % b)`
foreign-print-help = значение показывает инструкция `ask ЗНАЧЕНИЕ`
foreign-list-help = список записывается в квадратных скобках: `[k for k in 1..5]`
foreign-enumerate-help = переберите индексы: `xs[i] for i in 0..len(xs) - 1`
foreign-zip-help = переберите индексы: `(xs[i], ys[i]) for i in 0..len(xs) - 1`
foreign-reversed-help = отсчитывайте с конца: `xs[len(xs) - i] for i in 1..len(xs)`
name-of-other-block-kind = `{ $name }` относится к блокам `{ $expected }`, а это блок `{ $found }`
foreign-comment-help = если это комментарий, начните его со знака `#`: `{ $operator }` означает арифметическое действие
fix-make-comment = Сделать комментарием
unknown-field-help = объявите поле: `state { $name }`, или напишите `let { $name } = ...`, чтобы сохранить значение на время хода
label-spelling-help = `W{ $round }` означает выигрыш, а `L{ $round }` — проигрыш игрока, который ходит
unknown-in-rule-help = объявите поле: `state { $name }`, или параметр: `move взять({ $name } in 1..3)`
unknown-variable-help = задайте его значения с помощью `for { $name } in ...` или инструкции `const { $name } = ...`
unknown-constant-help = чтобы задать ему постоянное значение, добавьте строку `const { $name } = ...`
declared-in-other-block-help = имя `{ $name }` в строке { $line } относится к блоку `{ $block }`; у каждого блока свои имена
declared-before-header-help = имя `{ $name }` в строке { $line } объявлено до первого заголовка; перенесите объявление в этот блок

empty-phrase = описание хода не может быть пустым
