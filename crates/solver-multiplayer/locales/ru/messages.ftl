## Documentation of the functions

doc-sure-winners = В игре трёх и более игроков: те, кто может выиграть в одиночку, даже если все остальные объединятся.
doc-safe-players = В игре трёх и более игроков: те, кто может в одиночку избежать проигрыша: выиграть, добиться ничьей или играть бесконечно.
doc-can-make-win = В игре трёх и более игроков: может ли коалиция добиться выигрыша данного игрока при любой игре остальных. Сам игрок может как входить в коалицию, так и не входить.
doc-can-make-lose = В игре трёх и более игроков: может ли коалиция добиться проигрыша данного игрока при любой игре остальных. Сам игрок может как входить в коалицию, так и не входить.
doc-possible-winners = В игре трёх и более игроков, где каждый играет наилучшим образом: те, кто выигрывает хотя бы при одном способе выбора между равноценными ходами. В игре не должно быть циклов.
doc-possible-losers = В игре трёх и более игроков, где каждый играет наилучшим образом: те, кто проигрывает хотя бы при одном способе выбора между равноценными ходами. В игре не должно быть циклов.
doc-podium-winner = В игре трёх и более игроков: кто сделает последний ход по правилу пьедестала. По этому правилу первое место занимает сделавший последний ход, второе — сделавший предпоследний, и так далее. В игре не должно быть циклов.

## Refusals

not-a-game = блок `{ $name }` не является игрой
too-few-players = в игре `{ $name }` только два игрока
split-moves = ходы с `->` допустимы только в играх двух игроков, а в игре `{ $name }` { $count } { $count ->
        [one] игрок
        [few] игрока
       *[many] игроков
    }
split-moves-help = храните все кучи в одной позиции, например `state heaps[3]`
sum-needs-two-players = суммы определены только для игр двух игроков
function-needs-three-players = функция `{ $function }` предназначена для игр с тремя и более игроками, а в игре `{ $name }` их двое
function-needs-three-players-help = используйте `winner`, `winning` или `label`
podium-needs-rotation = функция `podium_winner` предназначена для игр, в которых игроки всегда ходят в одном и том же порядке
cycle = для функции `{ $function }` любая партия должна заканчиваться, но из позиции { $position } игра может зациклиться
cycle-path = цикл — { $path }
cycle-help = функции `sure_winners`, `safe_players`, `can_make_win` и `can_make_lose` работают и в играх с циклами

## Results

result-wins = { $is_anyone ->
        [true] выиграть может любой
       *[false] выигрывает { $players }
    }
result-loses = { $is_anyone ->
        [true] проиграть может любой
       *[false] проигрывает { $players }
    }
result-draw = будет ничья
result-or = { $first } либо { $second }

## Tags and hints

tag-winners = { $count ->
        [1] выигрывает { $players }
       *[other] выигрывают { $players }
    }
tag-safe = { $count ->
        [1] не проиграет { $players }
       *[other] не проиграют { $players }
    }
tag-all-safe = никто не проиграет
tag-none-safe = гарантий нет
hint-best-play = при наилучшей игре { $results }
hint-cycle = игра может зациклиться
hint-rest-unknown = остальное неизвестно
guarantee-safe = { $scope ->
        [one] { $players } может не проиграть при любой игре остальных
        [everyone] каждый может не проиграть при любой игре остальных
       *[several] { $players } могут не проиграть при любой игре остальных
    }
guarantee-win = { $scope ->
        [one] { $players } может гарантировать себе выигрыш
        [everyone] каждый может гарантировать себе выигрыш
       *[several] { $players } могут гарантировать себе выигрыш, даже играя порознь
    }
guarantee-draw = { $scope ->
        [one] { $players } может избежать проигрыша
        [everyone] каждый может избежать проигрыша
       *[several] { $players } могут избежать проигрыша, даже играя порознь
    }
guarantee-not-safe = { $scope ->
        [one] { $players } не может в одиночку избежать проигрыша
        [everyone] никто не может в одиночку избежать проигрыша
       *[several] { $players } не могут в одиночку избежать проигрыша
    }
guarantee-no-win = { $scope ->
        [one] { $players } не может гарантировать себе выигрыш
        [everyone] никто не может гарантировать себе выигрыш
       *[several] { $players } не могут гарантировать себе выигрыш
    }
guarantee-nobody-safe = никто не может в одиночку избежать проигрыша

## Why `can_make_win` or `can_make_lose` is true or false

forcing-fact = в позиции { $position } { $fact }
forcing-fact-with-move = в позиции { $position } { $fact }, начав с хода `{ $played }`
forcing-always = { $is_win ->
        [true] { $player } выигрывает в любой партии
       *[false] { $player } проигрывает в любой партии
    }
forcing-never = { $is_win ->
        [true] { $player } не выигрывает ни в одной партии
       *[false] { $player } не проигрывает ни в одной партии
    }
forcing-avoids = { $is_win ->
        [true] { $player } может избежать выигрыша
       *[false] { $player } может избежать проигрыша
    }
forcing-makes = { $team } { $count ->
        [1] может
       *[other] могут
    } добиться того, что { $player } { $is_win ->
        [true] выиграет
       *[false] проиграет
    }
forcing-prevents = { $team } { $count ->
        [1] может
       *[other] могут
    } добиться того, что { $player } не { $is_win ->
        [true] выиграет
       *[false] проиграет
    }

## Details

header-player = Игрок
header-guarantee = Гарантирует в одиночку
header-best-play = При наилучшей игре
header-team = Коалиция
header-can-make-win = По её выбору выигрывает
header-can-make-lose = По её выбору проигрывает
cell-win = выигрыш
cell-draw = ничью
cell-nothing = ничего
cell-at-least-draw = ничью, возможно выигрыш
cell-at-most-draw = не более чем ничью
cell-unknown = неизвестно
cell-wins = выигрывает
cell-draws = играет вничью
cell-loses = проигрывает
cell-nobody = никто
cell-anyone = любой
cell-perhaps-more = { $players }, возможно и другие
cell-yes = да
cell-no = нет
equilibria = Если все играют наилучшим образом, { $results }. { $kind ->
        [guaranteed] Для этого никому не нужно полагаться на других.
        [unique] Это не гарантировано: предполагается, что каждого игрока заботит только собственный результат.
       *[several] Исход зависит от того, как игроки выбирают между равноценными для них ходами.
    }
equilibria-cycle = Игра может зациклиться, поэтому наилучшая игра всех участников не определена однозначно. Бесконечная партия считается ничьей.
equilibria-unknown = Исход при наилучшей игре неизвестен, так как часть игры не проанализирована.
line-to-result = После ходов { $moves } { $result }.

## The picture

picture-no-start = в игре `{ $name }` нет начальной позиции, поэтому рисовать нечего
picture-no-start-help = добавьте строку `start`
picture-unknown = рисовать нечего: { $reason }
picture-heading = `{ $position }`, ходит { $player }: { $summary }
picture-make-win = Чьего выигрыша может добиться коалиция?
picture-make-lose = Чьего проигрыша может добиться коалиция?
picture-player = игрок
picture-team = коалиция
picture-all-but = все, кроме игрока { $player }
picture-to-move = ходит { $player }
picture-tree-caption = { $is_truncated ->
        [true] По одной партии для каждого исхода наилучшей игры; длинные партии сокращены.
       *[false] По одной партии для каждого исхода наилучшей игры.
    }
