not-a-game = `{ $name }` is not a game
split-moves = the moves of `{ $name }` split a position into several
too-many-players = labels are for games of two players, and `{ $name }` has { $count }
sum-has-no-round = a sum of games has no label with a round
