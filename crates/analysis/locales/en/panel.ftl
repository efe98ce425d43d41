panel-error-on-line = line { $line }: { $reason }
panel-no-start = This game has no start. Type a position after “from”, or add a `start` line.
position-invalid-board = `{ $field }` is drawn as { $row_count ->
        [1] { $column_count } marks
       *[other] { $row_count } rows of { $column_count } marks with `/` between the rows
    }, and its marks are { $marks }
