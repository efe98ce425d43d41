## Validation

too-many-outcomes = this pool has { GROUP($count) } outcomes; the limit is { GROUP($limit) }
number-too-large = this number is above the limit of 10 ** 18
too-many-digits = the fractions of this pool need more than { $limit } digits; round them
invalid-take = the take must be at least 0 and less than 100%
negative-budget = a budget cannot be negative
invalid-bankroll = a bankroll must be above 0
negative-staked = the money staked on an outcome cannot be negative
invalid-chance = a chance must be from 0 to 100%
percent-sign-help = for { $number } per cent, write `{ $number }%`
negative-min-stake = a stake cannot be negative
invalid-step = a step must be above 0
invalid-fixed-stake = a fixed stake must be above 0
fixed-stake-conflict = a fixed stake has no minimum and no step
fixed-stake-conflict-help = keep either `fixed`, or `min` and `step`
no-outcomes = this pool has no outcomes
no-outcomes-help = add a line such as `outcome heads: staked = 10, chance = 50%` for each
missing-chances = `{ $first }` and `{ $second }` both lack a chance
missing-chances-help = only one outcome may go without `chance = ...`; it gets what the others leave
chance-sum-too-large = the chances add up to { $sum }%, which is { $difference }% too much: they must make 100%
chance-sum-too-small = the chances add up to { $sum }%, which is { $difference }% too little: they must make 100%
chance-sum-help = leave one chance out, and it gets the rest

## Allocation

step-too-small = the money in this pool is more than 10 ** { $exponent } times the step
step-too-small-help = use a larger step, or none
minimum-too-small = the money in this pool is more than 10 ** { $exponent } times the minimum
minimum-too-small-help = use a larger minimum, or none
work-limit = too many ways to stake are almost equally good to compare them all
work-limit-help = try a larger step, a smaller budget, or a minimum that is equal to the step
missing-minimum = there is no best stake without a minimum stake: nobody else has backed `{ $outcome }`, so a smaller stake on it wins as much and costs less
missing-budget = there is no best stake without a budget: with no take, staking more keeps bringing the profit closer to its ceiling
missing-minimum-and-budget = there is no best stake without a minimum stake and a budget: nobody else has backed `{ $outcome }`, so a smaller stake on it wins as much and costs less; with no take, staking more keeps bringing the profit closer to its ceiling
missing-minimum-help = give the smallest stake allowed, as in `stake min = 1`
missing-budget-help = give the most that you will stake, as in `budget 100`
missing-minimum-fix = Add a minimum stake
missing-budget-fix = Add a budget
no-best-stakes = there are no best stakes

## Functions

missing-bankroll = the Kelly stakes depend on how much money you have
missing-bankroll-help = add a line such as `bankroll 100`
no-kelly-stakes = there are no Kelly stakes: nobody else has backed `{ $outcome }`, so a smaller stake on it is always better
no-kelly-stakes-help = the Kelly stakes know no minimum; `best_stakes()` keeps to `stake min = ...`
negative-stake-argument = a stake cannot be negative, and this is { $stake }
expected-outcome = this needs the name of an outcome of this pool
dead-zone-needs-fixed-stake = a dead zone belongs to a stake of one fixed size
dead-zone-needs-fixed-stake-help = say which, as in `stake fixed = 1`
dead-zone-needs-two-outcomes = a dead zone needs exactly two outcomes, and this pool has { $count }
unsupported-function = a pool does not answer `{ $function }`
