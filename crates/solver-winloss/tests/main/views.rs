use expect_test::expect;
use fastrand::Rng;
use gamespec_diagnostic::Locale;
use gamespec_model::State;
use gamespec_plugin::{CellStyle, Grid, PlayState, Shape, Tree, View};
use itertools::Itertools;

use crate::naive::{self, ExactValue};
use crate::random::generate_games;
use crate::support::{TestFile, format_shapes, format_shapes_in};

const TAKE_OR_HALVE: &str = "state n\nstart 18\nmove take(k in 1..2) when k <= n: n -= k\nmove halve when n > 0 and n % 2 == 0: n /= 2";

fn compute_tree(file: &TestFile, view: View) -> Tree {
    let Ok([Shape::Tree(tree)]) = <[Shape; 1]>::try_from(file.compute_view(view)) else {
        panic!("not a tree")
    };
    tree
}

fn compute_play_state(file: &TestFile, path: &[usize]) -> PlayState {
    let Some(Shape::PlayState(turn)) = file.compute_view(View::Play { from: None, path: path.into() }).pop()
    else {
        panic!("not a turn")
    };
    *turn
}

fn compute_grid(text: &str) -> Grid {
    let Some(Shape::Grid(grid)) = TestFile::new(text)
        .compute_view(View::Table { from: None, for_export: false, range: Default::default() })
        .pop()
    else {
        panic!("not a grid")
    };
    grid
}

fn compute_explanation(text: &str, locale: Locale) -> String {
    let shapes = TestFile::new(text).compute_view(View::Explain { from: None, range: Default::default() });
    format_shapes_in(&shapes, locale)
}

/// Replays the proof below `path`, unfolding it where it is cut. Gives the number of leaves.
fn replay_tree(file: &TestFile, path: &[usize], top: &State, winner: u8, depth: Option<usize>) -> usize {
    let tree = compute_tree(file, View::Branch { from: None, path: path.into(), depth, proof: true });
    let mut reached = vec![(top.clone(), path.to_vec())];
    for node in &tree.nodes[1..] {
        let (state, path) = &reached[node.parent.unwrap()];
        let (played, child) = naive::list_moves(file.get_game(), state).1.swap_remove(node.move_index);
        assert_eq!(node.played.to_string(), played.to_string());
        reached.push((child, [&path[..], &[node.move_index]].concat()));
    }
    let mut leaves = 0;
    for (index, (node, (state, path))) in tree.nodes.iter().zip(&reached).enumerate() {
        let choices = tree
            .nodes
            .iter()
            .filter(|child| child.parent == Some(index))
            .map(|child| child.move_index)
            .collect_vec();
        match naive::list_moves(file.get_game(), state) {
            (Some(ending), _) => {
                assert_eq!((ending.is_won_by(winner), node.is_collapsed), (Some(true), false));
                leaves += 1;
            }
            _ if node.is_collapsed => leaves += replay_tree(file, path, state, winner, depth),
            _ if state.turn == winner => assert_eq!(choices.len(), 1),
            (None, moves) => assert_eq!(choices, (0..moves.len()).collect_vec()),
        }
    }
    leaves
}

#[test]
fn a_proof_has_one_move_for_the_winner_every_reply_and_only_won_leaves() {
    let mut leaves = 0;
    for (mut rng, text) in generate_games(500) {
        let file = TestFile::new(&text);
        let winner = match naive::solve_naively(file.get_game(), [file.get_start()])[file.get_start()] {
            ExactValue::Win(..9) => 0,
            ExactValue::Loss(..9) => 1,
            _ => continue,
        };
        leaves += replay_tree(&file, &[], file.get_start(), winner, rng.bool().then_some(3));
    }
    assert!(leaves > 500, "{leaves}");
}

#[test]
fn a_large_tree_is_cut_between_levels_and_says_so() {
    let file = TestFile::new(TAKE_OR_HALVE);
    let cut = compute_tree(&file, View::Tree { from: None, depth: None, proof: false });
    assert!(
        cut.nodes.len() <= 100
            && cut.caption.unwrap().to_string().contains("cut to stay within 100 positions")
    );
    assert!(
        cut.nodes.iter().enumerate().all(|(index, node)| node.is_collapsed
            != cut.nodes.iter().any(|child| child.parent == Some(index))
            || node.position == "(0)")
    );
    let shallow = compute_tree(&file, View::Tree { from: None, depth: Some(1), proof: false });
    assert_eq!(shallow.nodes.iter().map(|node| &node.position).join(" "), "(18) (17) (16) (9)");
    assert!(!shallow.caption.unwrap().to_string().contains("cut"));
}

/// The solver, moving first, must beat random replies within so many moves.
fn assert_solver_wins(text: &str, plies: usize, rng: &mut Rng) {
    let (file, mut path) = (TestFile::new(text), Vec::new());
    let last = loop {
        let turn = compute_play_state(&file, &path);
        match turn.mover {
            Some(0) => path.push(turn.best.unwrap()),
            Some(_) => path.push(rng.choice(&turn.options).unwrap().index),
            None => break turn,
        }
        assert!(path.len() <= plies, "{text}");
    };
    assert_eq!(
        (&*last.history.ending.to_string(), last.history.moves.len()),
        ("First has won", path.len()),
        "{text}"
    );
}

#[test]
fn the_solver_wins_from_a_won_start_in_the_promised_time() {
    for (mut rng, text) in generate_games(100) {
        let file = TestFile::new(&text);
        if let ExactValue::Win(plies) =
            naive::solve_naively(file.get_game(), [file.get_start()])[file.get_start()]
        {
            assert_solver_wins(&text, plies as usize, &mut rng);
        }
    }
}

#[test]
fn the_solver_wins_among_undeclared_positions_without_going_round() {
    let (mut rng, mut played) = (Rng::with_seed(1), 0);
    for _ in 0..500 {
        // A chain to the end at 0, with moves back up it that come first, and moves to an undeclared position.
        let size = rng.usize(4..14);
        let line = |node: usize| {
            let back = (rng.u8(..3) == 0).then(|| rng.usize(node..size));
            let targets = back.into_iter().chain([node - 1]).chain((node % 2 == 1).then_some(99));
            format!("position {node} -> {}\n", targets.format(", "))
        };
        let text = format!("position 0\n{}start {}", (1..size).map(line).join(""), size - 1);
        if compute_play_state(&TestFile::new(&text), &[]).verdict.text.to_string() == "First, to move, wins."
        {
            assert_solver_wins(&text, size, &mut rng);
            played += 1;
        }
    }
    assert!(played > 20, "{played}");
}

#[test]
fn a_grid_is_played_on_a_board() {
    let file = TestFile::new(
        "players X, O\nstate board[2, 3] in {empty, X, O} = empty
         move mark(r in 0..1, c in 0..2) when board[r, c] == empty: board[r, c] = to_move
         end when any(board[r, c] == board[r, c + 1] == last_mover for r in 0..1 for c in 0..1): last_mover wins
         end when stuck: draw",
    );
    let turn = compute_play_state(&file, &[1, 0]);
    assert_eq!(
        (&*turn.position, turn.mover, &*turn.verdict.text.to_string()),
        ("(OX·/···)", Some(0), "X, to move, wins on move 1.")
    );
    assert_eq!(turn.board.unwrap().cells.iter().map(|cell| &cell.text).join(","), "O,X,,,,");
    let best = &turn.options[turn.best.unwrap()];
    assert_eq!(
        (&*best.played, &*best.result.text.to_string(), &best.board_move.as_ref().unwrap().changed_cells[..]),
        ("mark(0, 2)", "wins at once", &[2][..])
    );
    assert!(
        file.create_dispatcher()
            .build_view(&View::Play { from: None, path: vec![6] })
            .unwrap_err()
            .message
            .to_string()
            .contains("no move number 7")
    );
}

#[test]
fn a_table_of_two_numbers_is_a_grid() {
    let grid = compute_grid(
        "state a, b\nstart (30, 30)\nmove l(k in 1..a): a -= k\nmove r(k in 1..b): b -= k\nmove d(k in 1..min(a, b)): a -= k; b -= k",
    );
    assert_eq!(
        (&*grid.row_title.to_string(), &*grid.column_title.to_string(), grid.cells.len(), grid.caption),
        ("a", "b", 31 * 31, None)
    );
    let lost = grid
        .cells
        .iter()
        .positions(|cell| cell.style == CellStyle::Loss)
        .map(|index| (index / 31, index % 31));
    assert_eq!(lost.filter(|(a, b)| a <= b).take(5).collect_vec(), [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10)]);
}

#[test]
fn a_table_is_bounded_and_needs_no_start() {
    let long = compute_grid("state n\nstart 30_000\nmove when n > 0: n -= 1");
    assert_eq!(
        (long.cells.len(), long.caption.as_ref().map(ToString::to_string).as_deref()),
        (1001, Some("Only part of the table is shown: `n` = 29000..30000."))
    );
    let exam = compute_grid("state n\nmove n += 1\nmove n *= 2\nend when n >= 129: last_mover wins");
    assert_eq!(
        (exam.columns.len(), &*exam.cells[64].text.to_string(), &*exam.cells[129].text.to_string()),
        (130, "L1", "L0")
    );
}

#[test]
fn a_solution_names_the_only_winning_move() {
    expect![[r#"
        Solution
        A position is winning (W) for the player to move if some move leads to a losing one, and losing (L) if every move leads to a winning one. The labels are found in this way from the end of the game backwards. A label is for the player to move. W2: that player wins, on move 2 at the latest. L2: the opponent does. W0, L0: the game is over.
        Position (18)
        First is to move. First has a winning strategy, and wins on move 6 at the latest, whatever Second plays. Against the best defence it cannot be done sooner.
        From (18), only `take(2)` wins.
        take(1) | (17) | W6 | loses on move 6
        take(2) | (16) | L5 | wins on move 6
        halve | (9) | W3 | loses on move 3
        First plays `take(2)` and leaves (16), which is lost for Second. Each reply has an answer:
        take(1) | (15) | take(2) | (13) | L4 for the opponent
        take(2) | (14) | halve | (7) | L2 for the opponent
        halve | (8) | take(1) | (7) | L2 for the opponent
        First goes on in the same way, always leaving a position that is lost for the player to move, each nearer the end than the last.
        How First wins: one move at each of that player's turns, and every reply.
        Table of positions
        L0 W1 W1 L1 W2 W2 W2 L2 W3 W3 L3 W4 W4 L4 W3 W5 L5 W6 W6
    "#]].assert_eq(&compute_explanation(TAKE_OR_HALVE, Locale::English));
}

#[test]
fn a_solution_lists_every_winning_first_move() {
    let text = "players Петя, Ваня\nstate a, b\nstart (2, 1)\nmove a *= 3\nmove a += 3\nmove b *= 3\nmove b += 3\nend when max(a, b) >= 24: last_mover wins";
    let english = compute_explanation(text, Locale::English);
    assert!(
        english.contains(
            "From (2, 1) there are 4 winning first moves: `a *= 3`, `a += 3`, `b *= 3` and `b += 3`."
        ),
        "{english}"
    );
    let russian = compute_explanation(text, Locale::Russian);
    expect![[r#"
        Позиция (2, 1)
        Ходит Петя. Выигрышную стратегию имеет Петя: какие бы ходы ни выбирал соперник, Петя выигрывает не более чем за 3 хода. Гарантированно выиграть быстрее нельзя.
        В позиции (2, 1) есть 4 выигрышных хода: `a *= 3`, `a += 3`, `b *= 3` и `b += 3`.
        a *= 3 | (6, 1) | П2 | выигрывает не более чем за 3 хода
        a += 3 | (5, 1) | П2 | выигрывает не более чем за 3 хода
        b *= 3 | (2, 3) | П2 | выигрывает не более чем за 3 хода
        b += 3 | (2, 4) | П2 | выигрывает не более чем за 3 хода
        Сначала Петя делает ход `a *= 3` и получает проигрышную позицию (6, 1), в которой ходит Ваня. На каждый ход соперника есть ответ:
        a *= 3 | (18, 1) | a *= 3 | (54, 1) | выигрывает Петя
        a += 3 | (9, 1) | a *= 3 | (27, 1) | выигрывает Петя
        b *= 3 | (6, 3) | b += 3 | (6, 6) | соперник в проигрышной позиции (П1)
        b += 3 | (6, 4) | b += 3 | (6, 7) | соперник в проигрышной позиции (П1)
        Дальше Петя действует так же: каждым ходом оставляет сопернику проигрышную позицию, всё более близкую к концу игры."#]].assert_eq(&russian.lines().skip(2).take(13).join("\n"));
}

#[test]
fn every_view_is_shown_for_random_games() {
    for (_, text) in generate_games(60) {
        let file = TestFile::new(&text);
        let verdict = match naive::solve_naively(file.get_game(), [file.get_start()])[file.get_start()] {
            ExactValue::Win(0) | ExactValue::Loss(0) => "already over",
            ExactValue::Win(_) => "First has a winning strategy",
            ExactValue::Loss(_) => "Second has a winning strategy",
            ExactValue::Draw => " a draw.",
        };
        assert!(compute_explanation(&text, Locale::English).contains(verdict), "{text}");
        assert!(!compute_explanation(&text, Locale::Russian).contains(" the "), "{text}");
        assert!(
            !format_shapes(&file.compute_view(View::Table {
                from: None,
                for_export: false,
                range: Default::default()
            }))
            .contains('?'),
            "{text}"
        );
    }
}

#[test]
fn a_table_keeps_one_row_and_column_of_finished_games() {
    let grid = compute_grid(
        "state a, b\nstart (1, 1)\nmove a *= 3\nmove a += 1\nmove b *= 3\nmove b += 1\nend when a + b >= 8: last_mover wins",
    );
    assert_eq!(
        (grid.rows.iter().join(" "), grid.columns.join(" ")),
        ("1 2 3 4 5 6 7".into(), "1 2 3 4 5 6 7".into())
    );
}

#[test]
fn an_exam_problem_without_a_start_is_explained_for_every_heap() {
    let text = compute_explanation(
        "state n\nmove n += 1\nmove n *= 2\nend when n >= 129: last_mover wins",
        Locale::English,
    );
    for line in
        ["W1 | First wins in round 1 | n = 65..128", "| n = 32, 63\n", "Position (64)", "Position (62)"]
    {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }
}

#[test]
fn no_solution_is_written_for_a_position_that_is_unknown() {
    let file = TestFile::new("start A\nposition A -> X");
    let fault = file
        .create_dispatcher()
        .build_view(&View::Explain { from: None, range: Default::default() })
        .unwrap_err();
    assert_eq!(fault.code.severity(), gamespec_diagnostic::Severity::Error);
    assert!(fault.message.to_string().ends_with("A depends on position X, which is not declared"));
}

#[test]
fn the_solver_wins_where_the_round_is_not_proved() {
    let file = TestFile::new(
        "start A\nposition A -> B, C, X\nposition B -> A\nposition C -> D\nposition D -> E, X
         position E -> F\nposition F -> G\nposition G",
    );
    assert_eq!(replay_tree(&file, &[], file.get_start(), 0, Some(20)), 1);
}

#[test]
fn no_win_is_called_the_quickest_unless_that_is_proved() {
    let chain = "position P -> Q\nposition Q -> R\nposition R -> S\nposition S -> T\nposition T -> U\nposition U -> Z";
    let text = format!("start A\nposition A -> R, B\nposition B -> C\nposition Z\n{chain}\nposition C -> R");
    assert!(compute_explanation(&text, Locale::English).contains("The quickest win begins with `R`."));
    assert!(!compute_explanation(&format!("{text}, X"), Locale::English).contains("quickest"));
}

#[test]
fn a_solution_without_a_start_says_which_heaps_it_covers() {
    let text = compute_explanation(
        "state n\nmove n += 1\nmove n *= 2\nend when n >= 301: last_mover wins",
        Locale::English,
    );
    assert!(text.contains("W1 | First wins in round 1 | n = 151..300\n"), "{text}");
    let text =
        compute_explanation("state n\nmove n //= 4\nend when n <= 19: last_mover wins", Locale::English);
    assert!(text.contains("these values of `n` are tried, and no others: 20..59."), "{text}");
}

#[test]
fn blank_cells_of_a_cut_search_are_not_called_unreachable() {
    let rules = "state a, b\nstart (1, 1)\nmove a += 1\nmove b += 1\nend when a + b >= 30: last_mover wins";
    assert_eq!(compute_grid(rules).caption.unwrap().to_string(), "Play does not reach the blank cells.");
    assert!(
        compute_grid(&format!("{rules}\nlimit 30"))
            .caption
            .unwrap()
            .to_string()
            .contains("may reach the blank cells")
    );
}

#[test]
fn a_fault_with_a_turn_that_play_never_has_spoils_one_cell() {
    let grid = compute_grid("state n in 0..3\nstart 2\nmove up when to_move == First: n += 1");
    assert_eq!(grid.cells.iter().map(|cell| &cell.text).join(" "), "W1 !");
}
