## Tables

header-best-move = Лучший ход
table-first-nodes = Показаны первые { $shown } позиций из { GROUP($total) }.
table-has-no-rows = у таблицы только одна ось, `{ $field }`: задайте её значения параметром `--columns`
table-range-outside-domain = поле `{ $field }` не принимает значений из диапазона { $range }

## Grids. `$label` is a label without its number, and `$unit` is what that number counts.

grid-legend-win = { $label } — выигрыш игрока, который ходит{ $unit ->
        [moves] {" "}({ $label }2 — он выигрывает первым или вторым ходом)
        [rounds] {" "}({ $label }2 — он выигрывает в первом или втором раунде)
       *[none] {""}
    }
grid-legend-loss = { $label } — проигрыш игрока, который ходит{ $unit ->
        [moves] {" "}({ $label }2 — соперник выигрывает первым или вторым ходом)
        [rounds] {" "}({ $label }2 — соперник выигрывает в первом или втором раунде)
       *[none] {""}
    }
grid-legend-draw = ничья — выигрышной стратегии нет ни у кого
grid-legend-unknown = ? — оценка неизвестна
grid-legend-can-win = игрок { $player } указан в клетке и выигрывает при любой игре остальных
grid-legend-is-safe = игрок { $player } может избежать проигрыша, но не может гарантировать выигрыш
grid-legend-can-lose = игрок { $player } не указан в клетке: остальные могут заставить его проиграть
grid-fixed-fields = Остальные поля: { $fields }.
grid-blank-unreached = Позиции в пустых клетках в игре не встречаются.
grid-blank-terminal = В пустых клетках игра окончена.
grid-blank-terminal-or-unreached = Позиции в пустых клетках завершают игру или в ней не встречаются.
grid-blank-truncated = Перебор остановлен досрочно, поэтому позиции в пустых клетках тоже могут встретиться в игре.
grid-faulty-cells = Знаком ! отмечены позиции, из которых правила приводят к ошибке.
grid-clipped = Показана только часть таблицы: { $ranges }.

## Trees

tree-proof-win = Как выигрывает { $player }: для этого игрока показан один ход, для соперника — все возможные.
tree-proof-draw = Как { $player } избегает проигрыша: для этого игрока показан один ход, для соперника — все возможные.
tree-proof-none = В одиночку никто не может ничего гарантировать. Как может играть { $player }: для этого игрока показан один ход, для остальных — все возможные.
tree-repeat = уже есть в дереве
tree-truncated = Дерево показано не целиком: не более { GROUP($count) } { $count ->
        [one] позиции
       *[other] позиций
    }.

## Boards

board-caption = `{ $field }[строка, столбец]`
