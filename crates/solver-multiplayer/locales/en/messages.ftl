## Documentation of the functions

doc-sure-winners = With three or more players: those who can each force a win alone, even if all the others unite.
doc-safe-players = With three or more players: those who can each avoid losing alone, by a win, a draw or endless play.
doc-can-make-win = With three or more players: whether a team, playing together, can make a player win, whatever the rest do. The player may be in the team or not.
doc-can-make-lose = With three or more players: whether a team, playing together, can make a player lose, whatever the rest do. The player may be in the team or not.
doc-possible-winners = With three or more players who each play their best: those who win for some way of choosing between equally good moves. The game must have no cycle.
doc-possible-losers = With three or more players who each play their best: those who lose for some way of choosing between equally good moves. The game must have no cycle.
doc-podium-winner = With three or more players: who moves last under the podium rule, by which the last mover ranks first, the one before second, and so on. The game must have no cycle.

## Refusals

not-a-game = `{ $name }` is not a game
too-few-players = `{ $name }` has only two players
split-moves = moves with `->` are for games of two players, and `{ $name }` has { $count }
split-moves-help = keep all the heaps in one position, as in `state heaps[3]`
sum-needs-two-players = sums are for games of two players
function-needs-three-players = `{ $function }` is for games of three or more players, and `{ $name }` has two
function-needs-three-players-help = ask `winner`, `winning` or `label` instead
podium-needs-rotation = `podium_winner` is for games in which the players always move in the same order
cycle = `{ $function }` needs every play to end, but from { $position } play can run in a cycle
cycle-path = the cycle goes { $path }
cycle-help = `sure_winners`, `safe_players`, `can_make_win` and `can_make_lose` work with cycles

## Results

result-wins = { $is_anyone ->
        [true] anyone may win
       *[false] { $players } wins
    }
result-loses = { $is_anyone ->
        [true] anyone may lose
       *[false] { $players } loses
    }
result-draw = it is a draw
result-or = { $first }, or { $second }

## Tags and hints

tag-winners = { $players } { $count ->
        [1] wins
       *[other] win
    }
tag-safe = { $players } safe
tag-all-safe = all safe
tag-none-safe = none safe
hint-best-play = with best play { $results }
hint-cycle = play can repeat
hint-rest-unknown = the rest is unknown
guarantee-safe = { $scope ->
        [one] { $players } is safe alone
        [everyone] everyone is safe alone
       *[several] { $players } are safe alone
    }
guarantee-win = { $scope ->
        [one] { $players } can force a win
        [everyone] everyone can force a win
       *[several] { $players } can each force a win
    }
guarantee-draw = { $scope ->
        [one] { $players } can avoid losing
        [everyone] everyone can avoid losing
       *[several] { $players } can each avoid losing
    }
guarantee-not-safe = { $scope ->
        [one] { $players } is not safe alone
        [everyone] everyone is not safe alone
       *[several] { $players } are not safe alone
    }
guarantee-no-win = { $scope ->
        [everyone] everyone cannot force a win
       *[several] { $players } cannot force a win
    }
guarantee-nobody-safe = nobody is safe alone

## Why `can_make_win` or `can_make_lose` is true or false

forcing-fact = in { $position }, { $fact }
forcing-fact-with-move = in { $position }, { $fact }, beginning with `{ $played }`
forcing-always = { $is_win ->
        [true] { $player } wins in every play
       *[false] { $player } loses in every play
    }
forcing-never = { $is_win ->
        [true] { $player } wins in no play
       *[false] { $player } loses in no play
    }
forcing-avoids = { $is_win ->
        [true] { $player } can avoid winning
       *[false] { $player } can avoid losing
    }
forcing-makes = { $is_win ->
        [true] { $team } can make { $player } win
       *[false] { $team } can make { $player } lose
    }
forcing-prevents = { $is_win ->
        [true] { $team } can keep { $player } from winning
       *[false] { $team } can keep { $player } from losing
    }

## Details

header-player = Player
header-guarantee = Can force alone
header-best-play = With best play
header-team = Team
header-can-make-win = Can make win
header-can-make-lose = Can make lose
cell-win = a win
cell-draw = a draw
cell-nothing = nothing
cell-at-least-draw = a draw, perhaps a win
cell-at-most-draw = at most a draw
cell-unknown = unknown
cell-wins = wins
cell-draws = draws
cell-loses = loses
cell-nobody = nobody
cell-anyone = anyone
cell-perhaps-more = { $players }, perhaps more
cell-yes = yes
cell-no = no
equilibria = If all play their best, { $results }. { $kind ->
        [guaranteed] Nobody has to rely on the others for that.
        [unique] That is not guaranteed: it relies on each player caring only for their own result.
       *[several] It depends on how players choose between moves that are equally good for them.
    }
equilibria-cycle = Play can run in a cycle, so there is no one meaning of best play for all. Endless play counts as a draw.
equilibria-unknown = How best play ends is unknown, since part of the game is not analysed.
line-to-result = After { $moves }: { $result }.

## The picture

picture-no-start = `{ $name }` has no start, so there is no position to draw
picture-no-start-help = add a `start` line
picture-unknown = there is nothing to draw: { $reason }
picture-heading = `{ $position }`, { $player } to move: { $summary }
picture-make-win = Whom can a team make win?
picture-make-lose = Whom can a team make lose?
picture-player = player
picture-team = team
picture-all-but = all but { $player }
picture-to-move = { $player } to move
picture-tree-caption = { $is_truncated ->
        [true] A way to each ending of best play, cut short where it is long.
       *[false] A way to each ending of best play.
    }
