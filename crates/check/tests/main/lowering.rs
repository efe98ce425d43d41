//! The model that a file is lowered to.

use gamespec_check::check_position;
use gamespec_diagnostic::Locale;
use gamespec_model::{
    Anchor, Domain, Evaluator, ExprOwner, Game, MoveGenerator, Node, PollOnlyHost, Position, Successor, Value,
};
use itertools::Itertools;

use crate::support::{check_text, check_valid_text, compile_game, compile_question, with_input};

fn format_starts(game: &Game) -> String {
    let line =
        |line: &Vec<_>| line.iter().cloned().map(|state| Position::new(game.schema.clone(), state)).join(" ");
    game.starts.iter().map(line).join(" | ")
}

/// Returns the moves from the first start of `text`, with their successors.
fn format_moves(text: &str) -> String {
    let game = compile_game(text);
    let (_, steps) = MoveGenerator::new(&game.schema, &game.rules, &PollOnlyHost(|| {}))
        .list_moves(&game.starts[0][0])
        .unwrap();
    let to = |to: Successor| match to {
        Successor::State(state) => Position::new(game.schema.clone(), state).to_string(),
        Successor::Parts(parts) => {
            parts.iter().map(|(game, fields, _)| format!("{game:?}{fields:?}")).join(" + ")
        }
    };
    steps.into_iter().map(|step| format!("{} → {}", step.played, to(step.to))).join("; ")
}

#[test]
fn effects() {
    assert_eq!(format_moves("state a, b\nstart 1, 2\nmove a, b = b, a"), "a, b = b, a → (2, 1)");
    assert_eq!(format_moves("state a, b\nstart 5, 0\nmove m: let old = a; a = 1; b = old"), "m → (1, 5)");
    assert_eq!(format_moves("state a, b\nstart 5, 0\nmove m: a += 1; a *= 2 then b = a"), "m → (12, 12)");
    assert_eq!(
        format_moves("state xs = [1, 2, 3]\nmove m: xs[i + 1] += xs[i] for i in 0..1"),
        "m → ([1, 3, 5])"
    );
    assert_eq!(
        format_moves("state g[2, 2] = 0\nmove m: g[1] = (7, 8); g[0, 1] -= 1 if true"),
        "m → ([[0, -1], [7, 8]])"
    );
    assert_eq!(
        format_moves("state n = 7\nmove m(k in 1..2, (a, b) in [(k, 1)]): n = ceil(n / (a + b))"),
        "m(1, (1, 1)) → (4); m(2, (2, 1)) → (3)"
    );
}

#[test]
fn a_loop_updates_a_cell_once_per_iteration() {
    assert_eq!(format_moves("state xs[3] = 0\nmove m: xs[j % 3] += 1 for j in 1..7"), "m → ([2, 3, 2])");
    assert_eq!(
        format_moves("state xs = [1, 2]\nmove m: xs[j % 2] *= xs[1] + j for j in 0..2"),
        "m → ([8, 6])"
    );
    assert_eq!(
        format_moves("state xs[2] in {0, 1, 3} = 0\nmove m: xs[j // 3] += 1 for j in 0..3"),
        "m → ([3, 1])"
    );
    assert_eq!(
        format_moves("state on[2] = false\nmove m: on[j % 2] |= j == 0 for j in 0..3"),
        "m → ([true, false])"
    );
    assert_eq!(
        format_moves("state on[2] = true\nmove m: on[j % 2] &= j != 0 for j in 0..3"),
        "m → ([false, true])"
    );
}

#[test]
fn a_move_is_the_same_whatever_kind_of_list_names_it() {
    let go = |list: &str| {
        let question = compile_question(&format!("state n\nmove go(xs in [1..2]): n = 0\nask go({list})"));
        Evaluator::run(&question.program, &PollOnlyHost(|| {}), 1000).unwrap()
    };
    assert!(["1..2", "[1, 2]", "(1, 2)"].iter().all(|list| go(list).is_same_move(&go("1..2"))));
    assert!(!["1..3", "[1, 3]", "[1]"].iter().any(|list| go(list).is_same_move(&go("1..2"))));
}

#[test]
fn parts_fill_in_defaults_and_may_name_later_games() {
    let text =
        "game a\nstate n = 3\nmove cut -> a(1) + b(n)\ngame b\nstate m\nstate on = true\nmove back -> a()";
    assert_eq!(format_moves(text), "cut → None[1] + Some(\"b\")[3, true]");
}

#[test]
fn impartial_games() {
    let impartial = |rules: &str| compile_game(&format!("state n\n{rules}")).rules.state_schema.impartial;
    assert!(impartial("end when n == 0: (to_move if n > 1 else last_mover) wins"));
    assert!(impartial("def pick(a, b) = a if n > 0 else b\nend when stuck: pick(to_move, last_mover) loses"));
    assert!(impartial(
        "const UNUSED = First\ndef idle() = to_move\nask winner(1) == First\nstart main(1, to_move = Second)"
    ));
    assert!(impartial("state last = add\nmove add: last = add"));
    assert!(!impartial("players A, B, C"));
    assert!(!impartial("end when n == 0: First wins"));
    assert!(!impartial("const WHO = [First][0]\ndef who() = WHO\nend when stuck: who() wins"));
    assert!(!impartial("def mine() = to_move != last_mover\nmove when mine(): n -= 1"));
    assert!(!impartial("state owner in {First, Second}"));
    assert!(!impartial("state last = add\nmove add: n += 1\nend when n > 3: last wins"));
    let who =
        |who: &str| impartial(&format!("state x in {{no}}\nstate owner = no\nend when stuck: {who} wins"));
    assert!(who("(to_move if owner == no else last_mover)"));
    assert!(!who("(to_move if owner in {to_move, no} else last_mover)"));
    assert!(!who("(to_move if owner == (to_move if n > 0 else no) else last_mover)"));
    assert!(!who("(to_move if any(p == owner for p in (no, to_move)) else last_mover)"));
    assert!(!who("(to_move if owner in [no] + [to_move] else last_mover)"));
    assert!(!impartial("const P = other(1).to_move\nend when stuck: P wins\ngame other\nstate m"));
    assert!(compile_game("position A -> B\nposition B: last_mover loses").rules.state_schema.impartial);
    assert!(!compile_game("position A -> B\nposition B: First loses").rules.state_schema.impartial);
}

#[test]
fn a_symbol_as_the_default_allows_every_symbol_that_could_be_assigned() {
    let game = compile_game(
        "players A, B\nstate x in {none}\nstate last = none\nmove add: last = add\nmove other: last = to_move",
    );
    assert_eq!(game.rules.state_schema.fields[1].domain.to_message().to_string(), "{A, B, add, none}");
}

#[test]
fn start_lines() {
    assert_eq!(
        format_starts(&compile_game("state a, b\nstart (s % 2, 7) for s in 1..5\nstart 1, 7")),
        "(1, 7) (0, 7) | (1, 7)"
    );
    assert_eq!(format_starts(&compile_game("state a = 1\nstate b[2] = true")), "(1, [true, true])");
    assert_eq!(format_starts(&compile_game("state a = 1\nstate b")), "");
    assert_eq!(format_starts(&compile_game("ask 1")), "");
    assert_eq!(compile_question("state n\nstart 1\nstart 1\nask start").literals[0].1.to_string(), "(1)");
}

#[test]
fn a_graph_lists_declared_positions_then_targets_then_starts() {
    let text = "start Z\nposition A -> 7, X, 7\nposition 7: draw\nask label(X)\nask moves(A) == [7, X]";
    let game = compile_game(text);
    assert_eq!(game.rules.state_schema.fields[0].domain.to_message().to_string(), "{A, 7, X, Z}");
    let nodes = game.rules.graph.as_ref().unwrap();
    assert!(
        matches!(&nodes[..], [Node::Moves(to), Node::Terminal(_), Node::Undeclared, Node::Undeclared] if to == &[1, 2])
    );
    let map = &check_valid_text(text).blocks[0].map;
    let locations = [2, 3]
        .map(|node| map.locate(Anchor::Node(node)))
        .map(|index| (&text[index.span], &text[index.statement]));
    assert_eq!(locations, [("X", "position A -> 7, X, 7"), ("Z", "start Z")]);
}

#[test]
fn literals_are_the_positions_spelled_with_constants() {
    let text = "state a, b in 0..9\nconst T = 2\nask winning(1, T + 1) and any(winning(k, 1) for k in 1..2) or winning(10, 0)";
    let checked = check_valid_text(text).blocks[0].questions[0].clone();
    let literals = &checked.model.as_ref().unwrap().literals;
    let found = literals
        .iter()
        .map(|(site, position)| (&text[checked.get_expr_span(*site)], position.to_string()))
        .collect_vec();
    assert_eq!(found, [("1, T + 1", "(1, 3)".to_string())]);
}

#[test]
fn a_fault_in_the_rules_points_into_the_text() {
    let text = "state n = 0\ndef inverse(k) = 6 // k\nmove n = inverse(n)";
    let game = compile_game(text);
    let fault = MoveGenerator::new(&game.schema, &game.rules, &PollOnlyHost(|| {}))
        .list_moves(&game.starts[0][0])
        .unwrap_err();
    let index = check_valid_text(text).blocks[0].map.locate(fault.location.unwrap().anchor);
    assert_eq!((&text[index.span], &text[index.statement]), ("6 // k", "def inverse(k) = 6 // k"));
}

#[test]
fn an_expansion_is_located_at_its_statement() {
    let text = "start 3\ntakes \"13\"";
    assert_eq!(format_moves(text), "n -= 1 → (2); n -= 3 → (0)");
    let map = &check_valid_text(text).blocks[0].map;
    for anchor in [Anchor::Move(1), Anchor::Field(0), Anchor::Expr(ExprOwner::Rules, Default::default())] {
        assert_eq!(&text[map.locate(anchor).span], "takes \"13\"");
    }
}

#[test]
fn solver_statements_are_evaluated() {
    let text = "pool p\noutcome rain: chance = SHARE, staked = 10\nconst SHARE = 1 / 4\nflag red: (1, 0.5)\n\
                assert verdict() == fair and near(direction(), (0, 1)) and profit(rain, 1) > direction()[0]";
    let block = check_valid_text(text).blocks[0].model.clone().unwrap();
    assert_eq!(
        block.statements[0].item(Some("chance")).map(|(index, value)| (index, value.to_string())),
        Some((0, "0.25".into()))
    );
    assert_eq!(block.statements[1].item(None).unwrap().1.to_string(), "(1, 0.5)");
}

#[test]
fn an_error_invalidates_only_its_dependents() {
    let file = check_text(
        "game a\nstate n\nconst BAD = oops\nstrategy bad: leave oops\nstrategy good: leave n == 0\n\
         ask BAD\nask wins_with(bad, 1)\nask wins_with(good, 1)\n\
         game b\nstate n\nmove m -> c(n)\ngame c\nstate n\nmove m -> d(n)\ngame d\nstate n\nmove n = oops",
    );
    assert_eq!(
        file.blocks.iter().map(|block| block.model.is_some()).collect_vec(),
        [true, false, false, false]
    );
    assert_eq!(
        file.blocks[0].questions.iter().map(|question| question.model.is_some()).collect_vec(),
        [false, false, true]
    );
    let strategies = &file.blocks[0].model.as_ref().unwrap().game.as_ref().unwrap().strategies;
    assert_eq!(
        strategies.iter().map(|strategy| (&*strategy.name, strategy.index)).collect_vec(),
        [("good", 0)]
    );
}

#[test]
fn a_statement_may_use_the_names_of_a_game_that_it_mentions() {
    check_valid_text(
        "game a\nassert take(1) in moves(b(1)) and winner(b(1, to_move = Bob)) == Bob and winning(c(X))\n\
           game b\nplayers Ann, Bob\nstate n\nmove take(k in 1..n): n -= k\ngame c\nposition X",
    );
}

#[test]
fn overrides() {
    let text = "const TOP = 5\nconst HALF = 1\nstate n in 0..TOP";
    let run = |overrides: &[(&str, &str)]| with_input(text, overrides, gamespec_check::check_file);
    let file = run(&[("TOP", "1"), ("TOP", "HALF * 20")]);
    let domain = file.blocks[0].model.as_ref().unwrap().game.as_ref().unwrap().rules.state_schema.fields[0]
        .domain
        .clone();
    assert_eq!((domain, file.override_errors.len()), (Domain::Range(0, 20), 0));
    let list_errors =
        |name, value| run(&[(name, value)]).override_errors.iter().map(ToString::to_string).collect_vec();
    assert_eq!(list_errors("TIP", "1"), ["`--set TIP=1`: the file has no `const TIP`; did you mean `TOP`?"]);
    assert_eq!(list_errors("TOP", "1 // 0"), ["`--set TOP=1 // 0`: 1 // 0 divides by zero"]);
    assert_eq!(run(&[("TOP", "1 +")]).override_errors.len(), 1);
}

#[test]
fn standalone_positions() {
    let text = "game g\nconst T = 4\nstate a, b in 0..9\nstart 1, 1\ngame broken\nstate n in oops";
    let read = |block, position: &str| {
        let result = with_input(text, &[], |input| check_position(input, block, position));
        result
            .as_ref()
            .map_or_else(|error| format!("{} at {}", error.code, &position[error.span]), Value::to_string)
    };
    assert_eq!(read(0, "7, T"), "(7, 4)");
    assert_eq!(read(0, "start + g(2, 3)"), "g(1, 1) + g(2, 3)");
    assert_eq!(read(0, "7, S"), "unknown-name at S");
    assert_eq!(read(0, "7, 10"), "out-of-range at 7, 10");
    assert_eq!(read(1, "7"), "unsupported at 7");
}

#[test]
fn builtin_doc_examples_are_valid_in_every_locale() {
    use gamespec_check::{KEYWORDS, NAMES, STATEMENTS};
    for (doc, locale) in [NAMES, STATEMENTS, KEYWORDS].concat().into_iter().cartesian_product(Locale::ALL) {
        let rules = match doc.name {
            "position" => "",
            "move" => "state n",
            _ => "state n = 1\nmove take(k in 1..3): n -= k\nmove взять(k in 1..3): n -= k",
        };
        check_valid_text(&format!("{rules}\n{}", doc.get_example().format(locale)));
    }
}
