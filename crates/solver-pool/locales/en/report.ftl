## The hint on the header. `$missing` is `minimum`, `budget` or `both`.

headline-no-bet = do not bet
headline-stake = stake { $total } in all · expected profit { $profit }
headline-no-optimum =
    { $missing ->
        [minimum] no best stakes without a minimum stake
        [budget] no best stakes without a budget
       *[both] no best stakes without a minimum stake and a budget
    }
headline-too-large = best stakes unknown: too large

## The summary

bet = { $stake } on `{ $outcome }`
conclusion-one-bet = Stake { $bet }. The expected profit is { $profit }.
conclusion-listed-bets = Stake { $bets }, { $total } in all. The expected profit is { $profit }.
conclusion-counted-bets = Stake { $total } in all, on { $count } outcomes. The expected profit is { $profit }.
no-bet-empty-pool = Do not bet: nobody else has staked anything, so there is nothing to win.
no-bet-budget = Do not bet: the budget does not reach to any allowed stake.
no-bet-break-even = Do not bet: the best bet, { $stake } on `{ $outcome }`, only breaks even.
no-bet-min-stake = Do not bet: even the smallest allowed stake shortens the odds too much to pay.
no-bet-balanced = Do not bet: the pool matches the chances, so any single bet can only shorten its own odds (the curse of balance).
no-bet-take = Do not bet: the take is larger than any outcome's edge.
ties-whole-pool = Any allowed stakes on these outcomes win the whole pool.
ties-smaller-budget = With no take, money spread over all outcomes comes back, so a smaller budget may earn almost as much.
ties-scaling = These are the smallest best stakes: with no take, more money spread over all outcomes in proportion to the pool, your stakes included, neither wins nor loses.
kelly-growth = The Kelly stakes, found numerically, make the bankroll grow by { $percent }% an event in the long run.
kelly-growth-without-limits = The Kelly stakes, found numerically, make the bankroll grow by { $percent }% an event in the long run; they do not keep to the `stake` line.
dead-zone = Dead zone: a stake of { $stake } pays on neither outcome when the chance of `{ $outcome }` is from { $low } to { $high }.
assumptions = Assumed: the other stakes are final, the take comes off the whole pool, payouts are not rounded, and a pool that nobody wins is not refunded.

## The table of outcomes

column-outcome = outcome
column-staked = staked
column-share = share
column-chance = chance
column-underrated = underrated
column-best-stake = best stake
column-kelly-stake = Kelly stake
cell-yes = yes
cell-no = no
omitted-outcomes =
    { GROUP($count) } more { $count ->
        [one] outcome
       *[other] outcomes
    } not shown; `gamespec table` lists all.

## One outcome

outcome-hint = { $share } of the pool, chance { $chance } · { $advice }
advice-no-bet = no bet
advice-stake = stake { $stake }, profit { $profit }
advice-losing-stake = stake { $stake }, profit { $profit }, but it feeds the other bets
advice-single-no-bet = alone: no bet
advice-single-stake = alone: stake { $stake }, profit { $profit }
advice-no-optimum =
    { $missing ->
        [minimum] needs a minimum stake
        [budget] needs a budget
       *[both] needs a minimum stake and a budget
    }
comparison = `{ $outcome }` has { $share } of the pool and a chance of { $chance }
comparison-with-take = `{ $outcome }` has { $share } of the pool and a chance of { $chance } ({ $net_chance } after the take)
outcome-underrated = { $comparison }: it is underrated.
outcome-not-underrated = { $comparison }: no bet on it alone pays.
column-single-bet = as your only bet
column-stake = stake
column-expected-profit = expected profit
row-best = best
row-best-allowed = best allowed
row-best-without-limits = best without limits
row-heuristic = rule of thumb N′
row-break-even = break-even
heuristic-loss = The popular rule N′ stakes half the break-even amount. That is too much: it gives away { $loss }, or { $percent }% of the best profit.
stake-in-plan = In the best plan for all outcomes together it gets { $stake }.

## The worked solution

explanation-title = Pool `{ $name }`
explanation-setting =
    Others have staked S = { $total } on { GROUP($count) } { $count ->
        [one] outcome
       *[other] outcomes
    }. The backers of the outcome that happens share Q = { $payout } of the pool, in proportion to their stakes.
explanation-single-bet = Put N on an outcome that has chance P and carries A of other people's money. You can expect a profit of `P·Q·(S + N)·N/(A + N) − N`. A small stake pays exactly when `P·Q > A/S`. A large one shortens its own odds, so the profit peaks, at `N = √(P·Q·A·(S − A)/(1 − P·Q)) − A`.
explanation-outcome-title = Outcome `{ $name }`
explanation-allocation-title = All outcomes together
explanation-allocation = A losing bet swells the pool that your winning bet shares, so bets help each other. The best stakes are those where the last coin earns the same on every outcome that you back, as far as the limits allow.

## The picture

picture-title = Pool { $name }: a single bet on one outcome
picture-title-partial = Pool { $name }: a single bet on one outcome ({ $shown } of { $count } outcomes)
picture-best-stake = best allowed stake
picture-heuristic = rule of thumb: half the break-even stake

## All pools of a file

total = The { $count } pools together, as independent events with budgets of their own: stake { $stake } for an expected profit of { $profit }.
total-unknown = The { $count } pools together, as independent events with budgets of their own: no total, as `{ $name }` has no best stakes.
