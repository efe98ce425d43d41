## `--help`

about-worksheet = Write variants of a problem with their key, to print and hand out
examples-worksheet =
    Example:
      gamespec worksheet heaps.game --vary T=60..140 --count 30 --solutions --output sheet.docx
option-worksheet-vary = Choose a constant's value from a range, as in T=60..140; may be repeated
option-count = The number of variants
option-seed = Another number chooses other variants [default: 1]
option-solutions = Add a worked solution of each variant after the key
expected-variant-count = write a whole number from 1 to { $limit }
expected-seed = write a whole number from 0 up, of at most 19 digits

## The document

worksheet-variant = Variant { $number }
worksheet-key = Key
worksheet-solution = Variant { $number } explained
worksheet-column-variant = Variant
worksheet-column-question = Question { $number }

## Errors

worksheet-no-questions = a worksheet needs at least one `ask`, and the file has none
worksheet-too-few = too few valid combinations: { GROUP($valid_count) } of { GROUP($tried_count) }, and `--count` is { $count }
worksheet-too-few-help = widen the ranges of `--vary`, or lower `--count`
worksheet-search-stopped = too few valid combinations: { GROUP($valid_count) } of the { GROUP($tried_count) } tried, and `--count` is { $count }
worksheet-search-stopped-help =
    the search stopped after { GROUP($rejection_count) } { $rejection_count ->
        [one] invalid combination
       *[other] invalid combinations in a row
    }; narrow the ranges of `--vary` to values that suit the problem
worksheet-rejection = line { $line } rejected the most combinations ({ GROUP($count) }): `{ $statement }`
worksheet-rejection-example = for example, with { $variant }: { $reason }
