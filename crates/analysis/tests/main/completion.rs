use gamespec_analysis::{Completions, Stage};

use crate::fixture::Fixture;

const GAME: &str = "game stones\nconst T = 5\nplayers Петя, Ваня\nstate n\nmove take(k in 1..2): n -= k\n";
const POOL: &str = "pool p\noutcome heads: staked = 1, chance = 50%\n";

fn complete(marked: &str) -> Completions {
    let file = Fixture::new(marked);
    let completions = file.snapshot().list_completions(file.document, file.cursor).unwrap();
    assert_eq!(file.host.get_job_cache().get_job_count(), 0);
    completions
}

fn list_labels(marked: &str) -> Vec<String> {
    complete(marked).items.into_iter().map(|item| item.label).collect()
}

/// `expected` and `unexpected` are space-separated labels.
#[track_caller]
fn assert_labels(prefix: &str, marked: &str, expected: &str, unexpected: &str) {
    let labels = list_labels(&format!("{prefix}{marked}"));
    let has = |label: &str| labels.iter().any(|candidate| candidate == label);
    assert!(expected.split_whitespace().all(has) && !unexpected.split_whitespace().any(has), "{labels:?}");
}

fn find_snippet(marked: &str, label: &str) -> Option<String> {
    complete(marked).items.into_iter().find(|item| item.label == label).unwrap().snippet
}

#[test]
fn statements_depend_on_the_block_kind() {
    assert_labels("", "§", "game state move ask pool", "outcome n");
    assert_labels(GAME, "  as§", "ask assert start", "outcome label");
    assert_labels(GAME, "ask (1 +\n§", "ask", "label");
    assert_labels(POOL, "§", "outcome budget ask const game", "move state");
}

#[test]
fn a_placeholder_offers_constants_and_parameters() {
    assert_labels(GAME, "te§", "text", "");
    assert_labels(GAME, "text f\"a {§}\"", "T abs", "n label");
    assert_labels(GAME, "move add(j in 1..2) f\"{T}{§}\": n += j", "T j", "n");
    assert_eq!(list_labels(&format!("{GAME}text f\"a § {{T}}\"")), [""; 0]);
}

#[test]
fn names_depend_on_the_statement() {
    assert_labels(GAME, "ask §", "T label take stones Петя W start abs", "n to_move move best_stake");
    assert_labels(GAME, "ask 1 +\n  §", "T label", "move");
    assert_labels(GAME, "move when §", "n T to_move abs", "label take k");
    assert_labels(GAME, "start §", "T", "n label");
    assert_labels(GAME, "def f(x) = §", "x n label", "k");
    assert_labels(GAME, "strategy s: play §", "take n", "");
    assert_labels(GAME, "move cut(j in 1..n) -> §", "stones j n", "label");
    assert_labels(POOL, "ask §", "heads best_stake", "label to_move");
}

#[test]
fn local_names_come_first() {
    assert_eq!(list_labels(&format!("{GAME}ask [§ for s in 1..3]"))[0], "s");
    assert_eq!(list_labels(&format!("{GAME}ask [s§ for size in 1..3]"))[0], "size");
    assert_eq!(
        list_labels(&format!("{GAME}move m((dr, dc) in [(1, 2)], j in 1..2) when §"))[..3],
        ["dr", "dc", "j"]
    );
    assert_labels(GAME, "ask [s for s in 1..3] + T§ + 1", "T", "s");
}

#[test]
fn parts_of_statements() {
    let list_in_game = |marked: &str| list_labels(&format!("{GAME}{marked}"));
    assert_eq!(list_in_game("end §"), ["when"]);
    assert_eq!(list_in_game("end when §")[0], "stuck");
    assert_eq!(list_in_game("end when n == 0: §"), ["to_move", "last_mover", "Петя", "Ваня", "draw"]);
    assert_eq!(list_in_game("end when n == 0: Петя §")[..2], ["wins", "loses"]);
    assert_eq!(list_in_game("move m(j in 1..2) §")[0], "when");
    assert_eq!(list_in_game("move when n > 0: §"), ["n", "let"]);
    assert_eq!(list_in_game("strategy s: §"), ["play", "leave"]);
    assert_eq!(list_in_game("ask start.§"), ["n", "to_move"]);
    assert_eq!(list_in_game("ask [s for s §"), ["in"]);
    assert_eq!(list_labels("position Start -> End\nposition End -> S§"), ["S", "Start"]);
    assert_eq!(list_labels(&format!("{POOL}outcome tails: staked = 1, §")), ["chance"]);
}

#[test]
fn nothing_is_offered_for_new_names_or_in_comments_and_strings() {
    for marked in [
        "const §",
        "state a, b§",
        "def f(x§",
        "game §",
        "ask [1 for §",
        "# ask §",
        "ask 1 # a §\n",
        "ask \"a §b\": 1",
        "ask 1§",
    ] {
        assert_eq!(list_labels(&format!("{GAME}{marked}")), [""; 0], "{marked}");
    }
}

#[test]
fn calls_come_with_their_parameters() {
    assert_eq!(find_snippet(&format!("{GAME}ask §"), "take").unwrap(), "take(${1:k})$0");
    assert_eq!(find_snippet(&format!("{GAME}ask §"), "stones").unwrap(), "stones(${1:n})$0");
    assert_eq!(find_snippet(&format!("{GAME}ask la§b(3)"), "label"), None);
    assert_eq!(find_snippet(&format!("{POOL}§"), "outcome").unwrap(), "outcome ${1:name}: staked = $2$0");
}

#[test]
fn the_rule_snippets_check_as_they_are() {
    let prefix = "state камни\n";
    let rules = complete(&format!("{prefix}§")).items.into_iter();
    let rules: Vec<_> = rules
        .filter(|item| ["move", "end", "start", "strategy"].iter().any(|word| item.label.starts_with(word)))
        .collect();
    assert_eq!(rules.len(), 8);
    for item in rules {
        let plain =
            (1..10).fold(item.snippet.unwrap(), |text, stop| text.replace(&format!("${{{stop}:"), ""));
        assert_eq!(
            Fixture::new(&format!("{prefix}{}", plain.replace('}', ""))).list_diagnostics(Stage::Static),
            [""; 0],
            "{plain}"
        );
    }
}

#[test]
fn a_complete_word_at_the_end_of_a_line_gets_no_items() {
    for marked in ["move when n > 0: n -= n§", "end when n == 0: last_mover wins§  # c", "ask (1 +\n  T§)"]
    {
        assert_eq!(list_labels(&format!("{GAME}{marked}")), [""; 0], "{marked}");
    }
    assert_labels(GAME, "ask T§ + 1", "T", "");
    assert_labels(GAME, "ask winning§", "winning winning_moves", "");
}

#[test]
fn an_item_replaces_the_whole_word() {
    let marked = format!("{GAME}ask winn§ing(3)");
    assert_eq!(&marked.replace('§', "")[complete(&marked).span], "winning");
}

#[test]
fn templates_are_offered_only_where_a_statement_begins() {
    assert_labels("", "n§", "new-heap new-exam new-graph new-board", "");
    assert_labels("", "  new-b§", "new-board", "state");
    assert_eq!(complete("  new-b§oard").span, gamespec_diagnostic::Span::new(2.into(), 11.into()));
    for marked in ["state n§", "state a, b§", "ask 1 +\n  new-b§", "pool p\nn§"] {
        assert_labels("", marked, "", "new-heap new-board");
    }
}

#[test]
fn templates_solve_without_diagnostics() {
    let templates = complete("new-§").items;
    assert_eq!(templates.len(), 4);
    for template in templates {
        assert_eq!(
            Fixture::new(&template.plain_text).list_diagnostics(Stage::Full),
            [""; 0],
            "{}",
            template.label
        );
    }
}

#[test]
fn a_large_graph_is_filtered_by_the_typed_letters() {
    let graph: String = (0..1000).map(|node| format!("position Узел{node}\n")).collect();
    let text = format!("{graph}position A -> узел99§");
    let completions = complete(&text);
    // The typed word, `Узел99`, and `Узел990` to `Узел999`.
    assert_eq!(completions.items.len(), 12);
    assert_eq!(&text[completions.span], "узел99");
}

#[test]
fn signatures_mark_the_parameter_being_typed() {
    let get_active_parameter = |marked: &str| {
        let file = Fixture::new(marked);
        let signature = file.snapshot().compute_signature_help(file.document, file.cursor).unwrap()?;
        Some(signature.parameters[signature.active_parameter?].to_string())
    };
    assert_eq!(get_active_parameter("def f(а, б) = а\nask f(1, §").as_deref(), Some("б"));
    assert_eq!(get_active_parameter("def f(a, b) = a\nask f([1, 2, §], 3)").as_deref(), Some("a"));
    assert_eq!(get_active_parameter("ask max(1, 2, 3, abs(4), §").as_deref(), Some("..."));
    assert!(get_active_parameter("state a, b\nask label(1, §").unwrap().ends_with(": position"));
    assert_eq!(get_active_parameter("game g\nstate a, b\nask g(b = §").as_deref(), Some("b"));
    assert_eq!(get_active_parameter("state a, b\nstart 7, §").as_deref(), Some("b"));
    assert_eq!(get_active_parameter("state a, b\nstart (7, §)").as_deref(), Some("b"));
    assert_eq!(get_active_parameter("pool p\noutcome a: chance = §").as_deref(), Some("chance = number"));
    assert_eq!(get_active_parameter("def f(a, §"), None);
    assert_eq!(get_active_parameter("ask abs(1) §"), None);
}
