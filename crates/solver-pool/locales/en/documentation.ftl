doc-pool-solver = Finds the stakes with the best expected profit, counting their own effect on the odds.
doc-pool = A parimutuel pool on one event: those who backed the winning outcome share all the money.

## Statements

doc-pool-outcome = One way in which the event can end. Exactly one outcome happens.
doc-outcome-staked = The money that other people have put on it.
doc-outcome-chance = How likely you think it is. One outcome may go without: it gets the rest.
doc-take = The part of the whole pool that the organiser keeps. Without this line it is 0.
doc-take-value = At least 0 and less than 100%.
doc-budget = The most that you will stake on this event, over all its outcomes.
doc-budget-value = An amount of money.
doc-stake = Which stakes are allowed. Without this line, any amount is.
doc-stake-min = The smallest stake on one outcome. Without it, one step.
doc-stake-step = Stakes go up from the smallest in steps of this size.
doc-stake-fixed = You place one bet of exactly this size, or none.
doc-bankroll = All the money that you have. Only the Kelly stakes use it.
doc-bankroll-value = An amount above 0.

## Functions

doc-profit = The expected profit of this stake as your only bet, whether or not the limits allow it.
doc-best-stake = The allowed stake with the highest expected profit, if you back this outcome alone.
doc-best-stakes = The allowed stakes with the highest expected profit together, in the order of the outcomes.
doc-best-profit = The expected profit of `best_stakes()`.
doc-kelly-stakes = The stakes under which the `bankroll` grows fastest in the long run, found numerically. They keep to the `budget`, but not to the `stake` line.
doc-underrated = Whether a small enough bet on it pays: its chance, less the take, is above its share of the pool.
doc-dead-zone = For two outcomes and a fixed stake: the lowest and highest chance of this one at which neither bet pays.
