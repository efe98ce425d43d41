## Types. The attributes are the forms that other entries select with FORM.

type-unknown = значение
    .plural = значения
    .plural-genitive = значений
type-int = целое число
    .plural = целые числа
    .plural-genitive = целых чисел
type-real = число
    .plural = числа
    .plural-genitive = чисел
type-bool = условие
    .plural = условия
    .plural-genitive = условий
type-text = текст
    .plural = тексты
    .plural-genitive = текстов
type-symbol = символ
    .plural = символы
    .plural-genitive = символов
type-player = игрок
    .plural = игроки
    .plural-genitive = игроков
type-declared = имя из инструкции `{ $keyword }`
    .plural = имена из инструкций `{ $keyword }`
    .plural-genitive = имён из инструкций `{ $keyword }`
type-label = оценка
    .plural = оценки
    .plural-genitive = оценок
type-move = ход
    .plural = ходы
    .plural-genitive = ходов
type-mixed = число или символ
    .plural = числа или символы
    .plural-genitive = чисел или символов
type-node = позиция графа
    .plural = позиции графа
    .plural-genitive = позиций графа
type-position = позиция
    .plural = позиции
    .plural-genitive = позиций
type-strategy = стратегия
    .plural = стратегии
    .plural-genitive = стратегий
type-point = точка
    .plural = точки
    .plural-genitive = точек
type-list = список
    .plural = списки
    .plural-genitive = списков
type-list-of = список { FORM($item, "plural-genitive") }
    .plural = списки { FORM($item, "plural-genitive") }
    .plural-genitive = списков { FORM($item, "plural-genitive") }
type-sized-list = список { FORM($item, "plural-genitive") } длины { $length }
type-pair-of = пара { FORM($item, "plural-genitive") }
    .plural = пары { FORM($item, "plural-genitive") }
    .plural-genitive = пар { FORM($item, "plural-genitive") }
type-mixed-pair = пара ({ $first }, { $second })
    .plural = пары ({ $first }, { $second })
    .plural-genitive = пар ({ $first }, { $second })
type-singleton = кортеж из одного элемента ({ $item })
    .plural = кортежи из одного элемента ({ $item })
    .plural-genitive = кортежей из одного элемента ({ $item })
type-tuple = кортеж { FORM($item, "plural-genitive") } длины { $length }
    .plural = кортежи { FORM($item, "plural-genitive") } длины { $length }
    .plural-genitive = кортежей { FORM($item, "plural-genitive") } длины { $length }

## Kinds of declaration that are not types

kind-block = блок
kind-constant = константа
kind-function = функция
kind-field = поле
kind-parameter = параметр
kind-variable = переменная
kind-game = игра
kind-move-with-parameters = ход с параметрами

## An expression, and an expression with its type

long-expression = это выражение
typed-value = { $value } — { $found }
indefinite-type = { $expected }

## The role of a value in `expected-type` and `not-positive`

role-builtin-argument = в `{ $function }`
role-move-argument = в параметре `{ $parameter }` хода `{ $name }`
role-solver-argument = в параметре `{ $parameter }` функции `{ $signature }`
role-key = в `{ $key }`
role-statement-value = в инструкции `{ $keyword }`
role-operand = с каждой стороны от `{ $operator }`
role-unary-operand = после знака
role-index = в качестве индекса
role-range-end = в качестве конца диапазона
role-slice-end = в качестве границы среза
role-repeat-count = в качестве числа повторений списка
role-rounded-value = для округления
role-list-size = в качестве размера списка
role-position-limit = в качестве количества позиций
role-result-player = перед `wins` или `loses`

## The construct that needs a list in `expected-list` and `expected-uniform-items`

consumer-parameter = параметр
    .genitive = параметра
consumer-index = индекс
    .genitive = обращения по индексу
consumer-variable-index = переменный индекс
    .genitive = обращения по переменному индексу
consumer-slice = срез
    .genitive = среза
