## Requests

no-game = в этом файле нет игры
unknown-block = в этом файле нет блока с именем `{ $name }`
available-blocks = в нём есть { $names }
more-blocks = другие
invalid-position = `{ $text }` не задаёт позицию этой игры: { $reason }
missing-game = для этого нужна игра, которой нет в файле

## Code actions

raise-limit = Перебрать до { GROUP($count) } { $count ->
        [one] позиции
       *[other] позиций
    }
convert-to-assert = Заменить утверждением `assert` с этим ответом

## Inlay hints

assert-holds = верно
assert-fails = неверно
unknown-answer = `?` означает, что ответ неизвестен: он зависит от позиции, которая не исследована.

## Hovers and signatures

name-placeholder = ИМЯ
faulty-rules = Пока в правилах есть ошибка, результаты не показываются.
block-description = Позиции этой игры записываются так: `{ $name }({ $fields })`.
constant-description = Значение: `{ $value }`.
function-description = Результат: { $type_name }.
field-description = `{ $name }` — поле позиции: { $type_name }.
player-description = `{ $name }` — игрок.
symbol-description = `{ $name }` — символ, то есть значение, которое равно только самому себе.
parameter-description = Параметр.
variable-description = Локальная переменная.
start-description = Значения полей в начальной позиции.

## Completion

heap-template = Готовая игра: игроки по очереди берут камни; выигрывает тот, кто взял последний.
exam-template = Готовая игра: две растущие кучи и три обычных вопроса заданий 19–21 ЕГЭ.
graph-template = Готовая игра: позиции и ходы между ними.
board-template = Готовая игра: игроки по очереди занимают клетки; выигрывает тот, кто занял всю строку.

## Renaming

rename-no-name = здесь нет имени, которое можно переименовать
rename-builtin = `{ $name }` — встроенное имя, его нельзя изменить
rename-implicit = имя `{ $name }` не объявлено в тексте
rename-implicit-player = имя `{ $name }` не объявлено в тексте; сначала назовите игроков в строке `players`
rename-implicit-block = имя `{ $name }` не объявлено в тексте; сначала добавьте перед игрой строку `game main`
rename-numbered-position = позицию с номером нельзя переименовать: вопросы могут вычислять её номер
rename-reserved-word = `{ $name }` — зарезервированное слово, оно не может быть именем
rename-invalid-name = `{ $name }` не может быть именем: используйте буквы, цифры и `_` и начните с буквы
rename-duplicate = имя `{ $name }` уже объявлено в строке { $line }
rename-shadowing = там, где используется `{ $old_name }`, имя `{ $name }` уже занято
