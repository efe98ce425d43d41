//! Seeded mutations of real files. `GAMESPEC_FUZZ_SECONDS` makes the run longer.

use std::path::Path;
use std::time::{Duration, Instant};

use gamespec_check::CheckedFile;
use gamespec_diagnostic::{Code, Severity};
use gamespec_model::{Game, MoveGenerator, PollOnlyHost, State, Successor};
use gamespec_syntax::{TokenKind, tokenize};
use itertools::Itertools;

use crate::support::{check_text, run_on_large_stack};

const MIN_ROUND_COUNT: u64 = 3000;

const VALUES: &[&str] = &[
    "0",
    "1",
    "-1",
    "true",
    "draw",
    "to_move",
    "last_mover",
    "start",
    "First",
    "W1",
    "[]",
    "[1, 2]",
    "(1, 2)",
    "(1, true)",
    "(0..2)",
    "(2..0)",
    "1 # allow: empty-range, idle-mov\n",
    "[[1], []]",
    "0.5",
    "min([])",
    "main(1)",
    "[to_move]",
    "(k for k in 1..2)",
    "sum([])",
    "(1,)",
];
/// `$` is the token that is replaced.
const WRAPPERS: &[&str] = &[
    "[$]",
    "($, $)",
    "[$, $][0]",
    "($, true)[0]",
    "($ if true else $)",
    "($ if 1 > 0 else 0)",
    "len($)",
    "max($)",
    "sum($)",
    "sorted($)",
    "$[0]",
    "$[:1]",
    "($ + $)",
    "($ * 2)",
    "(not $)",
    "($ == $)",
    "count($)",
    "[x for x in $]",
    "abs($)",
    "min($, $)",
    "($ & $)",
    "[a for a, b in [$]]",
    "floor($ / 1)",
    "ceil($ / 2 - 1 / (3 / $))",
    "[x for x in {$, First, 1}][0]",
    "($ if false else First)",
];

fn load_corpus() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["../../examples", "tests/main/messages"]
        .into_iter()
        .flat_map(|directory| root.join(directory).read_dir().unwrap());
    let texts = files
        .map(|file| file.unwrap().path())
        .sorted()
        .filter_map(|path| Some((std::fs::read_to_string(&path).ok()?, path)));
    let plain = |text: &str| text.lines().filter(|line| !line.starts_with(['|', '#'])).join("\n");
    let cases =
        |(text, path): (String, std::path::PathBuf)| match path.extension().is_some_and(|end| end == "txt") {
            true => text.split("\n\n").map(plain).collect(),
            // Mutations of whole games are the most likely to be valid, so they have more weight.
            false => vec![plain(&text); 20],
        };
    texts.flat_map(cases).collect()
}

fn mutate_text(text: &str, seeds: &[String], random: &mut fastrand::Rng) -> String {
    let all = tokenize(text);
    let operands =
        all.iter().filter(|token| matches!(token.kind, TokenKind::Name | TokenKind::Number)).collect_vec();
    let (Some(operand), Some(any)) = (random.choice(&operands), random.choice(&all)) else {
        return text.into();
    };
    let (span, new) = match random.u32(..10) {
        0 => (any.span, String::new()),
        1 => (any.span, text[random.choice(&all).unwrap().span].into()),
        2 => {
            return format!(
                "{text}\n{}",
                random.choice(random.clone().choice(seeds).unwrap().lines().collect_vec()).unwrap_or("")
            );
        }
        3 | 4 => (operand.span, text[random.choice(&operands).unwrap().span].into()),
        5 | 6 => (operand.span, random.choice(VALUES).unwrap().to_string()),
        _ => (operand.span, random.choice(WRAPPERS).unwrap().replace('$', &text[operand.span])),
    };
    format!("{}{new}{}", &text[..span.start().into()], &text[span.end().into()..])
}

fn assert_consistent(text: &str, file: &CheckedFile) {
    let is_whole = |block: &gamespec_check::CheckedBlock| {
        block.model.is_some() && block.questions.iter().all(|question| question.model.is_some())
    };
    assert!(
        file.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
            || file.blocks.iter().all(is_whole),
        "a block or question has no model and there is no error"
    );
    let edits = file
        .diagnostics
        .iter()
        .flat_map(|error| &error.fixes)
        .flat_map(|fix| &fix.edits)
        .map(|edit| edit.span);
    let spans = file.diagnostics.iter().map(|error| error.span).chain(edits);
    let names = file.index.references.iter().map(|reference| reference.span);
    for span in spans.chain(names).chain(file.index.declarations.iter().map(|declared| declared.span)) {
        assert!(text.get(std::ops::Range::<usize>::from(span)).is_some(), "{span:?} is not in the text");
    }
}

/// Plays a few random moves, and asserts that none raises a type error.
fn play_random_moves(game: &Game, random: &mut fastrand::Rng) {
    let space = &game.rules.state_schema;
    let cell =
        |cell| space.fields[space.find_field_index(cell)].domain.get_bounds().map_or(2, |(low, _)| low);
    let fallback_state = State { cells: (0..space.count_cells()).map(cell).collect(), turn: 0 };
    let mut state = game.starts.first().map_or(fallback_state, |line| line[0].clone());
    let host = PollOnlyHost(|| {});
    for _ in 0..6 {
        match MoveGenerator::new(&game.schema, &game.rules, &host)
            .list_moves(&state)
            .map(|(_, steps)| random.choice(steps))
        {
            Ok(Some(gamespec_model::Transition { to: Successor::State(next), .. })) => state = next,
            Ok(_) => return,
            Err(fault) => return assert_ne!(fault.code, Code::TypeMismatch, "{}", fault.message),
        }
    }
}

#[test]
fn accepted_rules_run_without_a_type_error() {
    run_on_large_stack(|| {
        let seconds = std::env::var("GAMESPEC_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
        let (seeds, end) = (load_corpus(), Instant::now() + Duration::from_secs(seconds));
        let (mut inputs, mut played) = (0, 0);
        for seed in (0..).take_while(|seed| *seed < MIN_ROUND_COUNT || Instant::now() < end) {
            inputs += 1;
            let random = &mut fastrand::Rng::with_seed(seed);
            let original = random.choice(&seeds).unwrap().clone();
            let text = (0..random.u32(1..4)).fold(original, |text, _| mutate_text(&text, &seeds, random));
            let round = std::panic::AssertUnwindSafe(|| {
                let file = check_text(&text);
                assert_consistent(&text, &file);
                let games = file.blocks.iter().filter_map(|block| block.model.as_ref()?.game.as_ref());
                games.map(|game| play_random_moves(game, random)).count()
            });
            played += std::panic::catch_unwind(round).unwrap_or_else(|_| panic!("seed {seed}:\n{text}"));
        }
        println!("{inputs} files checked, {played} games played");
        assert!(played > 300, "only {played} games were valid");
    });
}
