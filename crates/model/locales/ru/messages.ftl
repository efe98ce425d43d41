## Labels

label-win = В{ $round }
label-loss = П{ $round }
label-draw = ничья
legend-moves = Оценка даётся для игрока, который ходит: { $win } — выигрыш, { $loss } — проигрыш. { $win }1 — этот игрок выигрывает первым ходом, { $win }2 — первым или вторым ходом; { $loss }1 и { $loss }2 — так же выигрывает его соперник; { $win }0 и { $loss }0 — игра окончена.
legend-rounds = Оценка даётся для игрока, который ходит: { $win } — выигрыш, { $loss } — проигрыш. Число показывает, за сколько раундов победитель наверняка выигрывает (раунд — по одному ходу каждого игрока); { $win }0 и { $loss }0 — игра окончена.
legend-outcomes = Оценка даётся для игрока, который ходит: { $win } — выигрыш, { $loss } — проигрыш.
label-without-round = оценки `{ $left }` и `{ $right }` нельзя сравнить: в одной из них нет числа ходов
label-without-round-help = оценка суммы игр — это `W` или `L` без числа

## Types

type-integer = целое число
type-number = число
type-condition = условие
type-text = текст
type-symbol = символ
type-player = игрок
type-label = оценка
type-move = ход
type-position = позиция
type-strategy = стратегия
type-point = точка
wrong-type = `{ $value }` — не { $expected ->
        [integer] целое число
        [number] число
        [condition] условие
        [position] позиция
        [single-position] позиция одной игры
       *[list] список
    }

## Arithmetic

division-by-zero = в выражении { $operation } получается деление на ноль
fractional-power = { $operation } — не целое число
inexact-division = при делении { $operation } получается остаток
inexact-division-round-help = напишите `floor(a / b)` для округления вниз или `ceil(a / b)` для округления вверх
inexact-division-guard-help = или разрешите ход только при делении нацело: `when a % b == 0`
negative-shift = в выражении { $operation } величина сдвига отрицательна
negative-root = из отрицательного числа { $number } нельзя извлечь квадратный корень
needs-integers = операция `{ $operator }` применима только к целым числам
undefined-result = значение { $operation } не определено
overflow = значение { $operation } слишком велико
length-overflow = эта длина слишком велика
divisor-overflow = этот делитель слишком велик
overflow-help = целые числа лежат в пределах от -9223372036854775808 до 9223372036854775807

## Lists and limits

index-in-empty-list = в пустом списке нет элемента с индексом { $index }
index-out-of-range = индекс { $index } выходит за границы списка: допустимы индексы 0..{ $last }
negative-index-help = последний элемент списка `xs` — это `xs[len(xs) - 1]`
wrong-item-count = в значении `{ $value }` число элементов не равно { $count }
wrong-list-length = для `{ $name }` здесь нужен список длины { $expected }, а длина этого списка равна { $actual }
no-extremum = { $is_minimum ->
        [true] подходящих значений нет, поэтому нет и наименьшего
       *[false] подходящих значений нет, поэтому нет и наибольшего
    }
list-limit = для этого нужны списки, в которых более { $millions } млн элементов
list-limit-help = `count`, `sum`, `min`, `max`, `any` и `all` не строят список, если записать их без `[ ]`
step-limit = для этого вычисления нужно более { $millions } млн шагов
step-limit-help = сократите диапазон

## Positions and sums

only-in-question = функцию `{ $function }` можно использовать только в вопросе
no-current-position = здесь нет текущей позиции
no-such-field = у позиции { $position } нет поля `{ $name }`
no-such-position = в игре `{ $game }` нет позиции { $value }
missing-field-value = в этой позиции нужно указать значение `{ $name }`
too-many-fields = в позиции игры `{ $game }` есть только такие поля: { $fields }
out-of-domain = `{ $cell }` получает значение { $value }, а допустимы только { $domain }
out-of-domain-help = запретите такой ход условием `when` или расширьте диапазон в строке `state`
domain-integers = целые числа
not-a-player = `{ $value }` — не игрок
not-a-player-help = игроки: { $players }
no-turn = в позиции { $position } не указано, чей ход
no-turn-help = ходы у игроков одинаковы, поэтому `positions()` перечисляет каждую позицию один раз, без очереди хода
ambiguous-turn = неясно, означает ли `{ $value }` позицию { $position }: не указано, чей ход
ambiguous-turn-help = в этой игре очередь хода входит в позицию: напишите `{ $position }`
ambiguous-turn-field-help = или сравнивайте поля позиции `p`, например `p.{ $field }`
move-in-part = { $played } в { $part }
sum-turn-order = в { $part } ходят { $players }
sum-turn-conflict = слагаемые этой суммы задают разный порядок ходов: { $first }, а { $second }
sum-turn-conflict-help = очередь хода в сумме общая: укажите `to_move` ровно в одном слагаемом
fault-in-position = { $fault } (в позиции { $position })
fault-in-move = { $fault } (ход `{ $played }` в позиции { $position })

## Evidence against an assertion

evidence-near = первое значение равно { $first }, а второе — { $second }
evidence-uniform = { $result ->
        [true] условие выполняется для всех значений
       *[false] условие не выполняется ни для одного значения
    }
evidence-conditions = значения условий: { $conditions }
evidence-membership = { $is_member ->
        [true] { $left } входит в { $right }
       *[false] { $left } не входит в { $right }
    }
evidence-comparison = левая часть равна { $left }, а правая — { $right }
evidence-terms = { $terms } и { $last }
evidence-nested-comparison = { $side ->
        [left] в левой части сравниваются { $terms }
       *[right] в правой части сравниваются { $terms }
    }
evidence-witness = { $result ->
        [true] условие выполняется при { $bindings }
       *[false] условие нарушается при { $bindings }
    }

fault-in-phrase = { $fault } (в описании хода `{ $played }`)
text-too-long = число символов в этом тексте больше { GROUP($limit) }

## Answers in a handout

answer-boolean =
    { $value ->
        [true] да
       *[false] нет
    }
