//! Every request, on every text that arises while a file is typed.

use gamespec_analysis::{Host, Settings, Stage};
use gamespec_diagnostic::{Offset, Span};
use gamespec_plugin::Budget;

use crate::fixture::{Fixture, create_settings, create_solvers, read_examples, spawn};

fn assert_within(file: &Fixture, spans: Vec<Span>) {
    for span in spans {
        assert!(file.text.get(std::ops::Range::from(span)).is_some(), "{span:?} in:\n{}", file.text);
    }
}

fn request_at_cursor(file: &Fixture, offset: Offset, stage: Stage) {
    let (snapshot, document) = (file.snapshot(), file.document);
    let actions = snapshot.list_code_actions(document, Span::empty(offset), stage).unwrap();
    let renaming = snapshot.rename_symbol(document, offset, "другое").unwrap().unwrap_or_default();
    let edits = actions.into_iter().flat_map(|action| action.edits).chain(renaming);
    let mut spans: Vec<_> = edits.map(|edit| edit.span).collect();
    spans.extend(snapshot.compute_hover(document, offset, stage).unwrap().map(|hover| hover.span));
    spans.push(snapshot.list_completions(document, offset).unwrap().span);
    spans.extend(snapshot.find_definition(document, offset).unwrap());
    spans.extend(snapshot.find_references(document, offset).unwrap().iter().map(|reference| reference.span));
    spans.extend(snapshot.prepare_rename(document, offset).unwrap());
    snapshot.compute_signature_help(document, offset).unwrap();
    snapshot.find_position_at(document, offset).unwrap();
    assert_within(file, spans);
}

fn request_for_document(file: &Fixture, stage: Stage) {
    let (snapshot, document) = (file.snapshot(), file.document);
    let diagnostics = snapshot.results(document, stage).unwrap().diagnostics;
    let mut spans: Vec<_> = diagnostics.iter().map(|diagnostic| diagnostic.span).collect();
    let hints = snapshot.list_inlay_hints(document, file.get_full_span(), stage).unwrap();
    spans.extend(hints.iter().map(|hint| Span::empty(hint.offset)));
    spans.extend(snapshot.list_formatting_edits(document).unwrap().iter().map(|edit| edit.span));
    spans.extend(snapshot.list_folds(document).unwrap().iter().map(|fold| fold.span));
    spans.extend(snapshot.list_code_lenses(document).unwrap().iter().map(|lens| lens.span));
    for block in snapshot.build_outline(document).unwrap() {
        for item in block.children.iter().chain([&block]) {
            assert!(!item.name.is_empty() && item.span.contains_range(item.name_span), "{}", file.text);
            spans.push(item.span);
        }
    }
    assert_within(file, spans);
    let tokens = snapshot.list_semantic_tokens(document).unwrap();
    assert!(tokens.is_sorted_by(|a, b| a.span.end() <= b.span.start()), "{}", file.text);
    assert!(tokens.iter().all(|token| !file.text[token.span].contains('\n')), "{}", file.text);
}

fn run_with_small_budget(work: impl FnOnce(&mut Fixture) + Send + 'static) {
    let settings = Settings::new(Budget { positions: Some(30), ..create_settings().budget });
    spawn(move || work(&mut Fixture::with_host(Host::new(create_solvers(), settings), ""))).join().unwrap();
}

#[test]
fn every_prefix_of_every_example() {
    run_with_small_budget(|file| {
        for example in read_examples() {
            for (end, _) in example.char_indices() {
                file.set_text(example[..end].to_owned());
                request_at_cursor(file, file.get_full_span().end(), Stage::Full);
                // Prefixes that end in a comment, which are half of all, do not change the document-level results.
                if !file.text.rsplit('\n').next().unwrap().contains("# ") {
                    request_for_document(file, Stage::Full);
                }
            }
        }
    });
}

#[test]
fn every_offset_of_a_malformed_file() {
    const TEXT: &str = "\u{feff}# 🎲\r\ngame\u{a0}ойын\r\n\tstate ә[2] in {бос, X} = бос\r\n move м(k in 0..1) when ә[k] ≠ X: ә[k] = X\r\
        \nask \"№\": label(start) ) ] (\r\nposition → , 1\r\n, for let . \"open\r\ngame\r\nstrategy s: play (((\npool п\noutcome а: staked = 1%,";
    run_with_small_budget(|file| {
        file.set_text(TEXT.to_owned());
        request_for_document(file, Stage::Quick);
        for offset in 0..TEXT.len() as u32 + 2 {
            request_at_cursor(file, offset.into(), Stage::Quick);
        }
    });
}

#[test]
fn scrambled_examples() {
    run_with_small_budget(|file| {
        let mut random = fastrand::Rng::with_seed(1);
        for example in read_examples() {
            let code =
                example.lines().map(|line| format!("{}\n", line.split('#').next().unwrap().trim_end()));
            let code: String = code.collect();
            let pieces: Vec<_> =
                code.split_inclusive(|character: char| !character.is_alphanumeric()).collect();
            for _ in 0..30 {
                let (mut scrambled, offset) = (pieces.clone(), random.usize(..pieces.len()));
                scrambled[offset] = if random.bool() { "" } else { random.choice(&pieces).unwrap() };
                file.set_text(scrambled.concat());
                request_for_document(file, Stage::Quick);
                request_at_cursor(file, Offset::of(&scrambled[..=offset].concat()), Stage::Quick);
            }
        }
    });
}
