## The goal and the verdict. `$count` is the number of captures in the goal.

goal-single = The pursuers' goal is one capture.
goal-distinct = The pursuers' goal is captures by { $count } different pursuers.
goal-multiple = The pursuers' goal is { $count } captures; one pursuer may catch several evaders.
headline-immediate = capture at the start
headline-capture = capture by time { $time }
headline-capture-unbounded = capture, with no time known in advance
headline-escape = escape along { $direction }
headline-undecided = undecided
approximate-direction = about { $direction }
# The `$captures` of the entries below.
required-captures =
    { $count ->
        [1] a capture
       *[other] { GROUP($count) } captures
    }
conclusion-immediate = Capture: the pursuers have made { $captures } at the start.
conclusion-capture =
    Capture: the pursuers make { $captures } by time { $time }, however the { $evader_count ->
        [1] evader moves
       *[other] evaders move
    }.
conclusion-capture-unbounded =
    Capture: the pursuers make { $captures }, however the { $evader_count ->
        [1] evader moves
       *[other] evaders move
    }. No time is known in advance.
conclusion-escape =
    Escape: if the { $evader_count ->
        [1] evader runs
       *[other] evaders run
    } at full speed along { $direction }, the pursuers never make { $captures }.
conclusion-undecided = Undecided: no straight run escapes, but none of the known strategies is sure of { $captures }. This solver cannot tell who wins.
assumptions = Assumed: everyone has speed at most 1, all evaders move alike, the pursuers see the evaders' velocity at each moment, and a capture is an exact meeting.

## The strategy or the escape

more-names = { $count } more
initial-captures = Already on an evader at the start: { $pursuers }.
direct-one-site = Each pursuer copies the evaders' velocity and uses the rest of its speed to close in (delta = { $delta }). No strategy can be sure of the goal before time { $time }.
direct-several-sites = Each pursuer copies the evaders' velocity and uses the rest of its speed to close in: { $assignments } (delta = { $delta }).
direct-assignment = { $pursuers } on { $evader }
relay = A relay does it. All points move with the evaders.
double-relay = A double relay does it. All points move with the evaders.
relay-approach = The team, { $team }, closes in on { $first }. The spare, { $spare }, makes for the point { $second } + { $offset }.
relay-all-switch = If { $spare } gets there first, everyone turns on { $second }.
relay-turn = If a member first has only 1/{ $denominator } of its way left, { $spare } makes for { $second } + { $offset }, plus that member's first offset from { $first }. Once it is there, those two turn on { $second }.
relay-continuation = The first capture comes by time { $time }. The others carry on, with a new relay if the captor was needed for this one.
elimination = The team, { $team }, closes in on { $first }, while the spares, { $spares }, each make for a point far beyond another evader. A spare that arrives joins the team, which gives up its evader and starts again with the others. That takes at most { $count } legs.
escape-nobody-ahead = No pursuer is ahead in that direction.
escape-pursuers-ahead =
    Ahead in that direction: only { $pursuers }, good for { $count } { $count ->
        [one] capture
       *[other] captures
    }.
escape-grazing = There is no room to spare: a pursuer that runs abreast of an evader can come as close as it likes.

## One pursuer or evader

role-direct = aims at { $evader }
role-relay-spare = spare, goes round { $evader }
role-team = team, aims at { $evader } first
role-spare = spare
role-behind = left behind
role-ahead =
    ahead, can make { $count } { $count ->
        [one] capture
       *[other] captures
    }
role-initial-capture = starts on { $evader }
pursuer-role = `{ $name }`: { $role }.
nearest-evader = The nearest evader is `{ $name }`, { $distance } away.
nearest-pursuer = The nearest pursuer is `{ $name }`, { $distance } away.

## Tables

column-name = name
column-side = side
column-start = start
column-role = part
side-pursuer = pursuer
side-evader = evader
column-policy = simulated against evaders
column-time = time
column-result = end
policy-stationary = standing still
policy-constant = keeping the most awkward velocity
policy-fleeing = fleeing the nearest pursuer
policy-circling = running in circles
policy-oscillating = running to and fro
policy-delaying = putting off the next arrival
trial-capture = { $pursuer } catches { $evader }
trial-more-captures = more
trial-truncated = the simulation was cut short

## The worked solution

explanation-title = Pursuit `{ $name }`
explanation-answer-title = Answer
explanation-proof-title = Why
proof-escape = Let the evaders run at full speed along a unit vector p, and let z lead from an evader to a pursuer. After time t the pursuer would have to cover `|z − t·p|`. If `z·p ≤ 0` and z is not 0, that is more than t, so the two never meet. For the same reason a pursuer that has caught one evader can go on only to those strictly behind it.
proof-undecided = Having a pursuer ahead in every direction is not enough against several evaders. On a line, two evaders escape a pursuer between them by always moving the nearer one away from it.
proof-approach = Look at the chase from the evaders, who then stand still. A pursuer at the vector z from its target copies their velocity v and spends the rest of its speed on going straight for the target. Its distance then falls at the rate λ·|z|, where `λ = (z·v + √((z·v)² + |z|²(1 − |v|²)))/|z|²`. It never loses ground.
proof-direct = Whatever v is, until the goal is reached some pursuer that is still on its way has λ ≥ δ = { $delta }. Count what each has left as a part of its first distance. These parts add up to { $count } at first and fall at a rate of at least δ, so the chase ends by time { $count }/δ.
proof-relay = In every direction one of the team is ahead of an evader, but the team alone may not close in on either. The spare makes up for that: in each phase, whatever v is, somebody has λ above a fixed positive number. So each phase ends in a known time, and the bound is the sum along the longest chain of phases.
proof-elimination = In each leg, whatever v is, somebody has λ above a fixed positive number, so the leg ends. If a spare has arrived, it is ahead of an evader whenever the first evader is the rearmost. So the larger team no longer needs the first evader, and against the last one it closes in from all sides.

## The picture

picture-title = Pursuit { $name }: { $headline }.
picture-trial = Drawn: evaders { $policy }, caught at time { $time }.
picture-projection = Only 2 of the { $dimensions } coordinates are shown.
picture-hull = hull of the pursuers at the start
picture-pursuer-starts = pursuers at the start
picture-evader-starts = evaders at the start
picture-pursuer-paths = pursuers' paths
picture-evader-paths = evaders' paths
picture-capture = capture
picture-capture-label = { $pursuer } catches { $evader }
picture-start-title = The start, enlarged.
picture-start-label = start
picture-escape = escape
picture-time-axis = time
