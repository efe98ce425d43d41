doc-kind-game = Игра, в которой игроки ходят по очереди. Задаётся правилами или графом.

claim-false = это утверждение ложно
claim-false-because = это утверждение ложно: { $reason }
claim-undecided = это утверждение не доказано и не опровергнуто: { $reason }
answer-unknown = ответ неизвестен: { $reason }

no-solver-for-function = ни один решатель не вычисляет здесь `{ $function }`
no-solver-for-label = ни один решатель не оценивает позицию { $position }
no-table = для блока `{ $kind } { $name }` нет таблицы позиций
no-tree = для блока `{ $kind } { $name }` нет дерева игры
no-play = блок `{ $kind } { $name }` не описывает игру, в которую можно сыграть
no-solution = для блока `{ $kind } { $name }` нет развёрнутого решения
no-picture = для блока `{ $kind } { $name }` нет отдельного рисунка
