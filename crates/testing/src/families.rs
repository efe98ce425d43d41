//! Random games of the kinds that have specialized solvers. Some have a rule that breaks the solver's precondition.

use fastrand::Rng;
use itertools::Itertools;

use crate::choose_one;

fn choose_some(rng: &mut Rng, max_count: usize, choices: &[&str]) -> String {
    let count = rng.usize(1..=max_count);
    rng.choose_multiple(choices.iter().enumerate(), count)
        .iter()
        .map(|(at, line)| line.replace('#', &format!("m{at}")))
        .join("\n")
}

fn generate_end_rule(rng: &mut Rng) -> &'static str {
    choose_one(
        rng,
        &["last_mover wins", "last_mover wins", "last_mover loses", "to_move loses", "draw", "O wins"],
    )
}

fn generate_players(rng: &mut Rng) -> &'static str {
    choose_one(rng, &["players X, O", "players X, O", "players X, O, Z"])
}

pub fn generate_heap_game(rng: &mut Rng) -> String {
    const SHRINKING: &[&str] = &[
        "move #(k in 1..a): a -= k",
        "move #(k in 1..40) when k <= b: b -= k",
        "move #(k in 0..b - 1): b = k",
        "move #(k in 1..min(a, b)): a -= k; b -= k",
        "move #(k in 2..a // 2): a -= 2 * k",
        "move #(k in 1..min(a, 11)): a -= k; b += k",
        "move #(k in a // 2..a - 1) when to_move == X: a = k",
        "move #(k in 1..a // 2): a -= k",
        "move #(k in 3..11) when k <= b: b -= k",
        "move #(k in 1..b): b -= k; a += k",
        "move #(k in 1..a) when a % k == 0: a -= k",
        "move #(k in {1, 3, 4}) when k <= a: a -= k",
        "move # when b > 0 and b % 2 == 0: b /= 2",
        "move # when a > 0: a = ceil(a / 2)",
        "move # when a > 0 and not used: a -= 1; used = true",
        "move # when a == 3 and b == 2: a = 9",
    ];
    const GROWING: &[&str] = &[
        "move a += 1",
        "move b += 2",
        "move a *= 2",
        "move b *= 3",
        "move a += b",
        "move #(k in 1..12): b += k",
        "move #(k in 2..35): a += k",
        "move #(k in 1..b + 9): b += k",
        "move # when to_move == O: a += 3",
        "move pass when not used: used = true",
        "move # when a == 23 and b > 9: a += 1; b -= 4",
        "move # when a == 17: b = 100 // (b - 7)",
    ];
    let head = format!("{}\nstate a, b\nstate used = false", generate_players(rng));
    let (a, b) = (rng.i64(8..30), rng.i64(8..30));
    if rng.bool() {
        let end =
            choose_one(rng, &["", "end when a == 1 and b > 3: draw", "end when a + b <= 4: last_mover wins"]);
        return format!(
            "{head}\nstart ({a}, {b})\n{}\n{end}\nend when stuck: {}",
            choose_some(rng, 4, SHRINKING),
            generate_end_rule(rng)
        );
    }
    let goal = choose_one(rng, &["a + b >= 45", "max(a, b) >= 30", "a * b >= 150", "a > 25 or b > 35"]);
    format!(
        "{head}\nstart (1, s) for s in 1..{}\n{}\nend when {goal}: {}",
        b / 4,
        choose_some(rng, 5, GROWING),
        generate_end_rule(rng)
    )
}

pub fn generate_chase_game(rng: &mut Rng) -> String {
    const MOVES: &[&str] = &[
        "move #(d in {-1, 1}) when 0 <= x + d <= 5: x += d",
        "move #(d in {-2, 1}) when 0 <= y + d <= 6 and to_move == O: y += d",
        "move #(d in {-1, 1}) when 0 <= y + d <= 6 and y + d != x: y += d",
        "move #(d in {-1, 3}) when 0 <= z + d <= 4 and to_move == X: z += d",
        "move # when x > 0 and z < 4: x -= 1; z += 1",
        "move #(to in 0..6) when to != x: y = to",
        "move #(k in 1..min(x, y)): x -= k; y -= k",
        "move # when x == z and y > 3: x = 0; y = 1",
        "move # when to_move == O: x, z = z, min(x, 4)",
        "move pass when x == y",
        "move # when z == 4 and y == 5: x += 1",
        "move # when y == 2: z = (z + 1) % 5",
    ];
    let end = choose_one(rng, &["x == y + 1", "x + y + z == 12", "x == 5 and z == 0"]);
    let fields = "players X, O\nstate x in 0..5\nstate y in 0..6\nstate z in 0..4\nstart (1, 3, 2)";
    format!(
        "{fields}\n{}\n{}\nend when {end}: {}\nend when stuck: {}",
        MOVES[0].replace('#', "step"),
        choose_some(rng, 6, MOVES),
        generate_end_rule(rng),
        generate_end_rule(rng)
    )
}

pub fn generate_board_game(rng: &mut Rng) -> String {
    const MOVES: &[&str] = &[
        "move #(r in 0..1, c in 0..2) when board[r, c] == empty: board[r, c] = X if to_move == X else O",
        "move #(c in 0..2) when height(c) < 2: board[height(c), c] = O if to_move == O else X; last = c",
        "move #(c in 0..2) when board[0, c] == empty and board[1, c] == empty: board[r, c] = X for r in 0..1",
        "move #(i in 0..2) when not far[30 * i]: far[30 * i] = true",
        "move # when height(0) + height(1) + height(2) == 5 and board[0, 0] == X: board[0, 0] = empty",
    ];
    let values = choose_one(rng, &["empty, X, O", "X, O, empty"]);
    let fields = format!(
        "state board[2, 3] in {{{values}}} = empty\nstate last in 0..2 = 0\nstate far[{}] = false",
        choose_one(rng, &["61", "130"])
    );
    let (fields, moves) = match choose_some(rng, 3, MOVES) {
        moves if moves.contains("far") => (fields, moves),
        moves => (fields.lines().take(2).join("\n"), moves),
    };
    let height = "def height(c) = count(board[r, c] != empty for r in 0..1)";
    let line = "end when any(all(board[r, c] == last_mover for c in 0..2) for r in 0..1)";
    format!(
        "{}\n{fields}\n{height}\n{moves}\n{line}: {}\nend when stuck: {}",
        generate_players(rng),
        generate_end_rule(rng),
        generate_end_rule(rng)
    )
}

/// Returns a game whose pieces mostly move one way, so that a weighted sum increases but no count does.
pub fn generate_race_game(rng: &mut Rng) -> String {
    const MOVES: &[&str] = &[
        "move #(i in 0..6) when to_move == X and lane[i] == X and lane[i + 1] == empty: lane[i] = empty; lane[i + 1] = X",
        "move #(i in 1..7) when to_move != X and lane[i] == O and lane[i - 1] == empty: lane[i] = empty; lane[i - 1] = O",
        "move #(i in 0..5) when lane[i] == X and lane[i + 2] != X: lane[i] = empty; lane[i + 2] = X",
        "move #(i in 2..7) when lane[i] == O and lane[i - 2] == empty: lane[i] = empty; lane[i - 2] = O",
        "move #(r in 0..2, c in 0..rows[r] - 1): rows[i] = min(rows[i], c) for i in r..2",
        "move #(i in 0..1) when rows[i] > 1: rows[i] -= 2; rows[i + 1] += 1",
        "move #(d in {-1, 1}) when to_move == O and 0 <= x + d <= 2: x += d",
        "move # when lane[7] == X and rows[0] == 0: lane[7] = empty; lane[0] = X",
    ];
    let lane = "state lane[8] in {empty, X, O} = [X, X, empty, empty, empty, empty, O, O]";
    let padding = choose_one(rng, &["", "", "state far[50] = false", "state far[140] = false"]);
    format!(
        "{}\n{lane}\n{padding}\nstate rows[3] = [3, 2, 2]\nstate x in 0..2 = 1\n{}\nend when stuck: {}",
        generate_players(rng),
        choose_some(rng, 5, MOVES),
        generate_end_rule(rng)
    )
}
