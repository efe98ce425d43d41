## Validation

invalid-capture-count = the goal must be at least one capture
no-pursuer = this pursuit has no pursuer
no-pursuer-help = add a line such as `pursuer p1: (2, 0)`
no-evader = this pursuit has no evader
no-evader-help = add a line such as `evader e: (0, 0)`
invalid-dimensions = a point has 1 to { $limit } coordinates, and `{ $name }` has { $count }
dimension-mismatch =
    `{ $name }` has { $count } { $count ->
        [one] coordinate
       *[other] coordinates
    }, but `{ $first_name }` has { $first_count }
dimension-mismatch-help = all pursuers and evaders move in the same space
invalid-coordinates = the coordinates of `{ $name }` must be numbers
too-many-evaders = this pursuit has { $count } evaders; the limit is { $limit }
too-many-pursuers =
    this pursuit has { $count } pursuers; against { $evader_count } { $evader_count ->
        [one] evader
       *[other] evaders
    } in { $dimensions } { $dimensions ->
        [one] dimension
       *[other] dimensions
    } the limit is { $limit }
too-many-digits = coordinates may have { $limit } digits on each side of the point, and `{ $name }` needs more
work-limit = this pursuit takes too much work to decide
work-limit-help = try fewer pursuers or evaders, or coordinates with fewer digits

## Functions

undecided-function = the verdict is `undecided`, so `{ $function }()` is not known
no-delta-immediate = there is no delta: the goal is reached at the start
no-delta-changing-targets = there is no single delta: the pursuers must change their targets on the way
no-time-bound = every play ends in a capture, but no time for it is known in advance
no-time-bound-escape = there is no time of capture: the verdict is `escape`
no-escape-direction = there is no escape direction: the verdict is `capture`
unsupported-function = a pursuit does not answer `{ $function }`
