## Parameters of built-in functions

parameter-list = список
parameter-conditions = условия

## Functions

function-abs = Модуль числа.
function-min = Наименьшее из нескольких значений или из элементов одного списка.
function-max = Наибольшее из нескольких значений или из элементов одного списка.
function-sum = Сумма чисел списка; для пустого списка — 0.
function-any = Выполняется ли хотя бы одно из условий. Проверка останавливается на первом истинном.
function-all = Выполняются ли все условия. Проверка останавливается на первом ложном.
function-len = Количество элементов списка.
function-count = Количество истинных условий; для элементов другого типа — количество элементов.
function-sorted = Те же элементы в порядке возрастания.
function-xor = Побитовое исключающее «или» нескольких чисел или элементов одного списка, то есть их ним-сумма.
function-gcd = Наибольший общий делитель нескольких чисел или элементов одного списка.
function-isqrt = Квадратный корень, округлённый вниз.
function-floor = Число, округлённое вниз.
function-ceil = Число, округлённое вверх.
function-near = Верно ли, что два числа отличаются не более чем на одну миллионную. Списки сравниваются поэлементно.

## Names

name-to-move = Игрок, который ходит.
name-last-mover = Игрок, сделавший предыдущий ход.
name-start = Начальная позиция, если она у игры ровно одна.
name-w = Оценка выигрышной позиции: выигрывает игрок, который ходит. `W2` означает, что он выигрывает первым или вторым ходом, но не может гарантировать выигрыш первым. Оценке `W` без числа соответствует любой выигрыш.
name-l = Оценка проигрышной позиции: игрок, который ходит, проигрывает. `L1` означает, что при любом его ходе игра кончается не позднее ответа соперника. `L0` — игра уже проиграна. Оценке `L` без числа соответствует любой проигрыш.

## Statements

statement-game = Начинает игру, которая продолжается до следующего заголовка. Другие игры файла могут обращаться к ней по этому имени.
statement-game-signature = game ИМЯ
statement-game-example = game камни
statement-const = Даёт имя постоянному значению. Параметр командной строки `--set ИМЯ=ЗНАЧЕНИЕ` заменяет его.
statement-const-signature = const ИМЯ = ЗНАЧЕНИЕ
statement-def = Даёт имя формуле. Функция не может вызывать саму себя.
statement-def-signature = def ИМЯ(a, b) = ЗНАЧЕНИЕ
statement-def-example = def квадрат(k) = k * k
statement-ask = Вопрос, на который показывается ответ. Заголовок можно опустить.
statement-ask-signature = ask "заголовок": ЗНАЧЕНИЕ
statement-assert = Утверждение. Если оно ложно, выдаётся ошибка с объяснением причины.
statement-assert-signature = assert УСЛОВИЕ
statement-players = Игроки в том порядке, в котором они ходят. Без этой строки их зовут `First` и `Second`.
statement-players-signature = players ИМЯ, ИМЯ
statement-players-example = players Петя, Ваня
statement-state = Поля, из которых состоит позиция. Диапазон и значение по умолчанию можно опустить. `кучи[4]` — список, а `доска[3, 3]` — таблица.
statement-state-signature = state ИМЯ in ДИАПАЗОН = ЗНАЧЕНИЕ
statement-start = Начальная позиция. С помощью `for` можно задать целое семейство начальных позиций.
statement-start-signature = start ПОЗИЦИЯ
statement-move = Вид хода: по одному ходу для каждого набора параметров, удовлетворяющего условию. Имя, параметры и условие можно опустить.
statement-move-signature = move ИМЯ(k in ДИАПАЗОН) when УСЛОВИЕ: ДЕЙСТВИЯ
statement-move-example = move взять(k in 1..3) when k <= n: n -= k
statement-end = Когда игра заканчивается и кто выигрывает. Исход определяет первая инструкция `end` с истинным условием; она проверяется раньше ходов.
statement-end-signature = end when УСЛОВИЕ: РЕЗУЛЬТАТ
statement-limit = Наибольшее число позиций в переборе. Без этой строки — 20 миллионов.
statement-limit-signature = limit ЧИСЛО_ПОЗИЦИЙ
statement-position = Позиция игры, заданной графом, и ходы из неё либо её результат, например `position C: draw`.
statement-position-signature = position ИМЯ -> ПОЗИЦИЯ, ...
statement-strategy = Стратегия, которую можно проверить в вопросах. `play` называет ход; `leave УСЛОВИЕ` разрешает любой ход в позицию, где выполняется условие.
statement-strategy-signature = strategy ИМЯ: play ХОД
statement-strategy-example = strategy четвёрки: leave n % 4 == 0

## Keywords

keyword-and = Выполняются ли оба условия. Если первое ложно, второе не проверяется.
keyword-or = Выполняется ли хотя бы одно из условий. Если первое истинно, второе не проверяется.
keyword-not = Отрицание условия.
keyword-not-signature = not УСЛОВИЕ
keyword-if = Выбирает одно из двух значений. После `for` отбирает элементы, а после действия делает его условным.
keyword-if-signature = a if УСЛОВИЕ else b
keyword-else = Значение на случай, когда условие не выполняется.
keyword-else-signature = a if УСЛОВИЕ else b
keyword-for = Вычисляет значение для каждого элемента списка.
keyword-for-signature = ЗНАЧЕНИЕ for ИМЯ in СПИСОК
keyword-in = Входит ли значение в список, в диапазон `1..5` (оба конца включаются) или в множество `{"{"}1, 3{"}"}`.
keyword-in-signature = x in СПИСОК
keyword-true = Истинное условие.
keyword-false = Ложное условие.
keyword-when = Условие, при котором разрешён ход или заканчивается игра.
keyword-when-signature = when УСЛОВИЕ
keyword-then = Соединяет два действия так, что второе читает значения, записанные первым.
keyword-then-signature = ДЕЙСТВИЕ then ДЕЙСТВИЕ
keyword-let = Запоминает значение для следующих действий хода.
keyword-let-signature = let ИМЯ = ЗНАЧЕНИЕ
keyword-let-example = move when n > 1: let половина = n // 2; n -= половина
keyword-wins = Результат, при котором этот игрок выигрывает, а остальные проигрывают.
keyword-wins-signature = ИГРОК wins
keyword-loses = Результат, при котором этот игрок проигрывает, а остальные выигрывают.
keyword-loses-signature = ИГРОК loses
keyword-draw = Ничья: результат, при котором никто не выигрывает, а также оценка позиции, в которой ни у кого нет выигрышной стратегии.
keyword-stuck = Допустимых ходов нет, и никакая другая инструкция `end` не сработала. Без такой строки проигрывает игрок, который должен ходить.
keyword-stuck-signature = end when stuck: РЕЗУЛЬТАТ
keyword-play = Ход, который делает стратегия; он вычисляется по полям позиции.
keyword-play-signature = strategy ИМЯ: play ХОД
keyword-play-example = strategy четвёрки: play взять(n % 4)
keyword-leave = Стратегия, которая делает любой ход в позицию, где выполняется условие. Каждый такой ход должен вести к выигрышу.
keyword-leave-signature = strategy ИМЯ: leave УСЛОВИЕ
keyword-leave-example = strategy чётные: leave n % 2 == 0
