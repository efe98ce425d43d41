## Column headers

column-value = значение
column-player = игрок
column-move = ход
column-position = позиция
column-result = результат
column-node = вершина
column-parent = родитель
column-label = оценка
column-series = ряд данных

## Pictures of grids

legend-start = начальная позиция
grid-starts = Начальные позиции:
grid-too-large = Таблица слишком велика, чтобы подписать клетки. Выберите её часть параметрами `--rows` и `--columns`.
heat-map-offset = смещение в строке
heat-map-mixed = то же, но лишь для части клеток квадрата { $width } × { $height }

## Printed documents

legend-underlined-start = Начальные позиции подчёркнуты.
tree-see-continuation = см. продолжение { $number }
tree-continuation = Продолжение { $number }:
docx-too-large = число ячеек в таблицах — { GROUP($count) }, а формат `docx` допускает не больше { GROUP($limit) }; у формата `html` такого предела нет
