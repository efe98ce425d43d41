## Faults that a search finds

search-moves-too-slow = the moves of position { $position } take too long to work out
search-path-to-fault = the shortest play to that position goes { $path }

## Limits

search-stopped-before-position = { $reason } before position { $position } was settled
search-position-limit = the search stopped at the limit of { GROUP($limit) } { $limit ->
        [one] position
       *[other] positions
    }
search-work-limit = the search tried as many moves as the limit of { GROUP($limit) } { $limit ->
        [one] position
       *[other] positions
    } allows, and stopped
search-work-limit-by-memory = the search tried as many moves as its { GROUP($megabytes) } MB of memory allow, and stopped
search-memory-limit = the search filled its { GROUP($megabytes) } MB of memory, and stopped
search-unbounded-cell = `{ $name }` got as far as { $value } and was still going; if it should stop, add a `when` condition or an `end` line
search-write-limit = to search further, write `limit { $limit }`
search-raise-memory = to search further, allow more memory, with `--memory` or in the editor's settings
search-raise-limit-option = to search further, raise `--limit`
search-undeclared-dependency = { $position } depends on position { $undeclared }, which is not declared

## Sequences of moves

path-from = from { $position }: { $moves }
path-empty = { $position }, before any move
path-omitted-moves = … { GROUP($count) } more { $count ->
        [one] move
       *[other] moves
    } …
