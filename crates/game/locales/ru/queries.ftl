## Faults and unknown reasons of the shared functions

needs-two-players = функция `{ $function }` предназначена для игр двух игроков, а в игре `{ $game }` их { $count }
needs-two-players-help = используйте `sure_winners`, `possible_winners` или `can_make_win`
no-solver-for-function = здесь ни один решатель не вычисляет `{ $function }`
game-has-errors = в игре `{ $name }` есть ошибки
fault-in-position = { $fault } (в позиции { $position })
undeclared-reason = позиция { $name } не объявлена
undeclared-reason-help = добавьте строку вида `position { $name }` или `position { $name } -> ...`
reachable-set-truncated = перебор достиг предела раньше, чем были найдены все позиции
sum-has-no-rounds = в сумме игр число ходов до конца не подсчитывается
sum-has-no-rounds-help = сравнивайте с `W` или `L` без числа
empty-sum = в сумме без слагаемых нет ходов, поэтому игрок, который ходит, проигрывает
too-many-moves = в позиции { $position } слишком много ходов, чтобы их перечислить
plies-of-draw = позиция { $position } ничейная, поэтому число ходов до конца не определено
plies-of-draw-help = сначала проверьте условие `drawn`
plies-of-sum = позиция { $position } решается по слагаемым, поэтому число ходов до конца не подсчитывается
plies-of-sum-help = здесь можно использовать `winning`, `losing`, `winning_moves` и `grundy`
winner-without-turn = в позиции { $position } не указано, чей ход, поэтому победителя назвать нельзя
winner-without-turn-help = `positions()` перечисляет позиции без очереди хода; используйте `winning` или `losing`
illegal-move = ход `{ $played }` недопустим в позиции { $position }
ambiguous-move = ход `{ $played }` можно сделать в нескольких слагаемых суммы { $position }
ambiguous-move-help = сделайте ход в нужном слагаемом: `after({ $played }, { $part }) + ...`
legal-moves-none = игра окончена
legal-moves-one = допустим только ход { $moves }
legal-moves-all = допустимы ходы { $moves }
legal-moves-first = допустимы ходы { $moves } и другие
function-needs-start = функции `{ $function }` нужна начальная позиция, а в игре `{ $game }` она не задана
function-needs-start-help = добавьте строку `start`
reachable-takes-no-sum = функция `reachable` принимает позицию одной игры, а не сумму игр

## Strategy verification

not-a-strategy = `{ $value }` — не стратегия
strategy-in-split-game = стратегия рассматривает одну позицию, а ходы игры `{ $game }` разбивают её на несколько
strategy-of-other-game = стратегия `{ $strategy }` применима только к позициям игры `{ $game }`
strategy-unsupported-help = выигрышные ходы перечисляет функция `winning_moves`
strategy-capacity = для проверки стратегии `{ $strategy }` из позиции { $position } не хватает предела в { GROUP($capacity) } { $capacity ->
        [one] позицию
        [few] позиции
       *[many] позиций
    }
strategy-capacity-help = проверьте, что каждая партия заканчивается; если это так, увеличьте `limit`
strategy-too-slow = стратегия `{ $strategy }` слишком долго перебирает ходы в позиции { $position }
fault-in-strategy = { $fault } (стратегия `{ $strategy }`, позиция { $position })
