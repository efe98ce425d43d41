## Column headers

column-value = value
column-player = player
column-move = move
column-position = position
column-result = result
column-node = node
column-parent = parent
column-label = label
column-series = series

## Pictures of grids

legend-start = a start
grid-starts = The starts:
grid-too-large = The table is too large for labels. `--rows` and `--columns` choose a part of it.
heat-map-offset = place in the line
heat-map-mixed = the same, for only some of the { $width } × { $height } cells in a square

## Printed documents

legend-underlined-start = The starts are underlined.
tree-see-continuation = see continuation { $number }
tree-continuation = Continuation { $number }:
docx-too-large = the number of table cells is { GROUP($count) }, and the format `docx` allows { GROUP($limit) }; the format `html` has no such limit
