doc-pursuit-solver = Decides whether pursuers can catch evaders that are just as fast, and gives the strategy or the way out.
doc-pursuit = A chase in which everyone has speed at most 1, and all evaders move alike.

## Statements

doc-pursuer = A pursuer. It sees the evaders' velocity at each moment.
doc-evader = An evader. All evaders have the same velocity at each moment.
doc-start-point = Where it starts: 1 to 4 coordinates.
doc-goal = What the pursuers must achieve. Without this line, one capture.
doc-goal-captures = How many pairs of a pursuer and an evader must meet. Default 1.
doc-goal-distinct = Whether each pursuer counts once at most. Default `false`.

## Functions

doc-pursuit-verdict = `capture`, `escape` or `undecided`.
doc-delta = The least rate at which some pursuer closes in, as a part of its first distance, when each keeps to one evader. It is 0 when the evaders escape.
doc-time-bound = A time by which the pursuers' strategy has reached the goal, whatever the evaders do.
doc-escape-direction = A velocity of length 1 that the evaders can keep for ever to escape.

## Symbols

doc-capture = The pursuers reach their goal, whatever the evaders do.
doc-escape = The evaders deny the pursuers their goal by running in one direction.
doc-pursuit-undecided = No straight run escapes, and no known strategy captures.
