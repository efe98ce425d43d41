//! Invariants that hold for any text. `GAMESPEC_FUZZ_SECONDS` extends the run and uses a random seed.

use std::time::{Duration, Instant};

use fastrand::Rng;
use gamespec_diagnostic::Span;
use gamespec_syntax::{File, RESERVED_WORDS, STATEMENT_KEYWORDS, TokenKind, parse_expr, tokenize};

use crate::support::{
    TOUR, apply_fix, format, format_without_spans, is_broken, list_error_cases, list_statements, parse,
};

const MIN_ROUND_COUNT: u64 = 1_500;

const FRAGMENTS: &str = "( ) [ ] { } , , : ; . .. = == += -= -> + - * ** / // % ^ ! < >= & # \" “ ' \\ ≤ − · … ² 0 7 000 \
                      1.5 5% 99999999999999999999 n k ход и\u{306} pass play game take 🙂 \u{feff} \u{a0} \u{200d} \t \n \r \r\n";

fn check_invariants(text: &str) {
    let file = parse(text);
    check_spans(text, &file);
    assert_eq!(
        file.diagnostics.len(),
        list_broken_texts(text, &file).len(),
        "one error for each broken statement"
    );

    let formatted = format(text);
    let reread = parse(&formatted);
    assert_eq!(
        format_without_spans(&reread),
        format_without_spans(&file),
        "the tree changed in {formatted:?}"
    );
    assert_eq!(list_broken_texts(&formatted, &reread), list_broken_texts(text, &file));
    assert_eq!(list_comments(&formatted), list_comments(text));
    assert_eq!(format(&formatted), formatted, "formatting again changed it");
}

fn check_spans(text: &str, file: &File) {
    let is_text = |span: Span| text.get(span.start().into()..span.end().into()).is_some();
    for error in &file.diagnostics {
        assert!(is_text(error.span) && !error.span.is_empty(), "{error:?}");
        assert!(error.fixes.iter().all(|fix| apply_fix(text, fix) != text), "{error:?}");
    }
    let code = tokenize(text).into_iter().filter(|token| token.kind != TokenKind::Comment);
    let headers = file.blocks.iter().filter_map(|block| Some(block.header.as_ref()?.span));
    let spans: Vec<_> = headers.chain(list_statements(file).map(|statement| statement.span)).collect();
    for token in code {
        assert_eq!(spans.iter().filter(|span| span.contains_range(token.span)).count(), 1, "{token:?}");
    }
    for statement in list_statements(file) {
        for expr in statement.list_exprs().into_iter().flat_map(|expr| expr.list_descendants()) {
            assert!(is_text(expr.span) && statement.span.contains_range(expr.span), "{expr:?}");
            assert!(
                expr.list_children().iter().all(|child| expr.span.contains_range(child.span)),
                "{expr:?}"
            );
        }
    }
}

fn list_broken_texts<'a>(text: &'a str, file: &File) -> Vec<&'a str> {
    let headers =
        file.blocks.iter().filter_map(|block| block.header.as_ref()).filter(|header| header.is_broken);
    let statements = list_statements(file).filter(|statement| is_broken(statement));
    headers
        .map(|header| &text[header.span])
        .chain(statements.map(|statement| &text[statement.span]))
        .collect()
}

fn list_comments(text: &str) -> Vec<&str> {
    let comments = tokenize(text).into_iter().filter(|token| token.kind == TokenKind::Comment);
    comments.map(|comment| text[comment.span].trim_end()).collect()
}

fn check_reporting_input(text: &str) {
    assert!(std::panic::catch_unwind(|| check_invariants(text)).is_ok(), "for the text {text:?}");
}

fn pick_item<'a>(rng: &mut Rng, items: &[&'a str]) -> &'a str {
    items[rng.usize(..items.len())]
}

fn mutate_lines(rng: &mut Rng, lines: &[&str], fragments: &[&str]) -> String {
    let first = rng.usize(..lines.len());
    let indent = pick_item(rng, &["\n", "\n", "\n  "]);
    let mut text = lines[first..lines.len().min(first + rng.usize(1..5))].join(indent);
    for _ in 0..rng.usize(1..5) {
        let offsets: Vec<_> =
            tokenize(&text).iter().flat_map(|it| [it.span.start(), it.span.end()]).collect();
        let Some(index) = rng.choice(0..offsets.len()) else { break };
        let end = offsets[(index + rng.usize(..3)).min(offsets.len() - 1)];
        let fragment =
            [pick_item(rng, &["", " ", " ", "\n "]), pick_item(rng, fragments), pick_item(rng, &["", " "])]
                .concat();
        text.replace_range(
            usize::from(offsets[index])..end.into(),
            if rng.u8(..4) == 0 { "" } else { &fragment },
        );
    }
    text
}

/// Returns a valid expression with random whitespace between its tokens.
fn generate_expr(rng: &mut Rng, depth: usize) -> String {
    if depth == 0 {
        return pick_item(rng, &["n", "ход", "7", "0.5", "(5%)", "true", "draw", "[]", "f()"]).to_owned();
    }
    let forms = [
        "E_+_E",
        "E_−_E",
        "E_**_E",
        "E %_E",
        "E_//_E",
        "E_<<_E",
        "E_≤_E",
        "E_==_E",
        "E and E",
        "E or E",
        "-_E",
        "(_not E_)",
        "(E_.._E)",
        "(E if E else E)",
        "(_E_,_E_)",
        "(E not in_{E_,_E})",
        "[E for a_,_b in E if E]",
        "f_(_E, k_=_E)",
        "n_[_E_:_]",
        "n[:_E]_._a",
        "n[E, E]",
        "f(E for (a, b) in E)",
    ];
    let form = pick_item(rng, &forms);
    let mut part = |c| match c {
        'E' => {
            let depth = rng.usize(..depth);
            generate_expr(rng, depth)
        }
        '_' => pick_item(rng, &["", "", " ", "\u{a0} ", "\n", " # note\r\n\t"]).to_owned(),
        _ => String::from(c),
    };
    form.chars().map(&mut part).collect()
}

#[test]
fn every_prefix_of_a_statement_is_handled() {
    let tour = parse(TOUR);
    for text in
        list_statements(&tour).map(|statement| TOUR[statement.span].to_owned()).chain(list_error_cases())
    {
        for (end, _) in text.char_indices() {
            check_reporting_input(&text[..end]);
        }
        check_reporting_input(&text);
    }
}

#[test]
fn random_text_is_handled() {
    let error_cases: Vec<_> = list_error_cases().collect();
    let (whole, broken): (Vec<_>, Vec<_>) =
        (TOUR.lines().collect(), error_cases.iter().map(String::as_str).collect());
    let fragments: Vec<_> =
        FRAGMENTS.split(' ').chain(RESERVED_WORDS.iter().chain(STATEMENT_KEYWORDS).copied()).collect();
    let seconds = std::env::var("GAMESPEC_FUZZ_SECONDS").ok().map(|seconds| seconds.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds.unwrap_or(0));
    let mut rng = if seconds.is_some() { Rng::new() } else { Rng::with_seed(1) };
    let mut rounds = 0;
    while rounds < MIN_ROUND_COUNT || Instant::now() < deadline {
        check_reporting_input(&mutate_lines(&mut rng, &whole, &fragments));
        check_reporting_input(&mutate_lines(&mut rng, &broken, &fragments));
        let expr = format!("({})", generate_expr(&mut rng, 3));
        assert_eq!(parse_expr(&expr).err(), None, "{expr:?}");
        check_reporting_input(&format!("ask {expr}"));
        rounds += 1;
    }
    println!("{rounds} rounds");
}
