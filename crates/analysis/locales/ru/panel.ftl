panel-error-on-line = строка { $line }: { $reason }
panel-no-start = В этой игре не задана начальная позиция. Введите её в поле «из позиции» или добавьте строку `start`.
position-invalid-board = поле `{ $field }` записывается { $row_count ->
        [1] строкой
       *[other] строками через `/` (число строк — { $row_count })
    } длины { $column_count } из знаков { $marks }
