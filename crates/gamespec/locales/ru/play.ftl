## What the user may type, separated by commas. The keywords of every locale are accepted in every locale.

keywords-hint = подсказка, п
keywords-moves = ходы, х
keywords-history = история
keywords-undo = назад, н, отмена
keywords-quit = выход, в
keywords-help = справка, помощь, ?
keywords-first = первый
keywords-second = второй
keywords-all = все, оба

## Errors

play-standard-input = команда `play` читает ходы со стандартного ввода, поэтому игра должна быть в файле
play-unsupported-block = этот блок не является игрой, в которую можно сыграть
play-unknown-player = в этой игре нет игрока `{ $name }`
play-unknown-player-help = после `--as` укажите имя игрока ({ $players }) либо слово «первый», «второй» или «все»
play-no-solver-move = компьютер не нашёл хода
play-cannot-read = не удалось прочитать ход: { $reason }

## The dialogue

play-sides = Вы — { $own }, компьютер — { $opponents }.
play-all-sides = Вы ходите за всех игроков: { $own }.
play-start = Начальная позиция: { $position }.
play-commands = Введите ход, его номер или команду: `подсказка`, `ходы`, `история`, `назад`, `выход`.
play-prompt = { $player }, позиция { $position }
play-prompt-finished = назад или выход
play-move = { $player } делает ход `{ $move_name }`.
play-move-to-node = { $player } ходит в позицию { $position }.
play-move-with-position = { $player } делает ход `{ $move_name }` → { $position }.
play-illegal-move = Ход `{ $input }` здесь невозможен.
play-undone = Ваш последний ход отменён.
play-nothing-to-undo = Вы ещё не сделали ни одного хода.
play-finished = Игра окончена. Введите `назад`, `история` или `выход`.
play-best-move = Компьютер сделал бы ход `{ $move_name }`.
play-more-moves =
    Команда `ходы` покажет ещё { GROUP($count) } { $count ->
        [one] ход
        [few] хода
       *[many] ходов
    }.
