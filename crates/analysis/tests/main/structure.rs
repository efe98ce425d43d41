use gamespec_analysis::{LensKind, SymbolKind};

use crate::fixture::Fixture;

#[test]
fn the_outline_includes_broken_statements() {
    let file =
        Fixture::new("state a, b\nmove a += 1  # up\nconst T = (\ngame второй\nask \"19\": 1 +\n  2\n");
    let outline = file.snapshot().build_outline(file.document).unwrap();
    let items = || outline.iter().flat_map(|block| std::iter::once(block).chain(&block.children));
    let listed: Vec<_> = items().map(|item| (&*item.name, item.kind)).collect();
    let expected = [
        ("main", SymbolKind::Block),
        ("a", SymbolKind::Field),
        ("b", SymbolKind::Field),
        ("move a += 1", SymbolKind::Move),
        ("T", SymbolKind::Constant),
        ("второй", SymbolKind::Block),
        ("ask \"19\": 1 + 2", SymbolKind::Statement),
    ];
    assert_eq!(listed, expected);
    assert!(items().all(|item| item.span.contains_range(item.name_span)));
}

#[test]
fn blocks_long_statements_and_runs_of_comments_fold() {
    let file = Fixture::new("# one\r\n# two\r\ngame a\r\nask [1,  # not\r\n  2]  # these\r\ngame b\r\n");
    let folds = file.snapshot().list_folds(file.document).unwrap();
    let lines: Vec<_> = folds
        .iter()
        .map(|fold| {
            (file.get_line_number(fold.span.start()), file.get_line_number(fold.span.end()), fold.is_comment)
        })
        .collect();
    assert_eq!(lines, [(1, 2, true), (3, 5, false), (4, 5, false)]);
}

#[test]
fn semantic_tokens_have_the_kind_of_their_referent() {
    let file = Fixture::new("game g\nstate sum\nstrategy s: leave sum == 0\nask label(start) == W1 and (");
    let tokens = file.snapshot().list_semantic_tokens(file.document).unwrap();
    let described = tokens.iter().map(|token| {
        let marks = if token.is_declaration {
            "+"
        } else if token.is_built_in {
            "*"
        } else {
            ""
        };
        format!("{}:{:?}{marks}", &file.text[token.span], token.kind)
    });
    let expected = "game:Keyword g:Block+ state:Keyword sum:Field+ strategy:Keyword s:Strategy+ leave:Keyword sum:Field \
        ask:Keyword label:Function* start:Variable* W1:Label* and:Keyword";
    assert_eq!(described.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn formatting_edits_give_the_formatted_text() {
    let file = Fixture::new("state   ә  # 🎲\r\nmove ә−=1\r\n\r\n\r\n\r\nask (");
    let snapshot = file.snapshot();
    let (edits, formatted) = (
        snapshot.list_formatting_edits(file.document).unwrap(),
        snapshot.format_document(file.document).unwrap(),
    );
    assert_eq!(file.apply_edits(&edits), formatted);
    assert!(edits.len() > 1 && formatted.contains("move ә -= 1"));
    let clean = Fixture::new(&formatted);
    assert_eq!(clean.snapshot().list_formatting_edits(clean.document).unwrap(), []);
}

#[test]
fn lenses_are_at_starts_and_at_other_headers() {
    let file =
        Fixture::new("game g\nstate n\nstart 7\nstart s for s in 1..3\ngame bad\nstate n\nstart (\npool p\n");
    let lenses = file.snapshot().list_code_lenses(file.document).unwrap();
    let shown = lenses.iter().filter(|lens| matches!(lens.kind, LensKind::Tree | LensKind::Picture));
    let shown: Vec<_> = shown
        .map(|lens| (file.get_line_number(lens.span.start()), &*lens.block, lens.position.as_deref()))
        .collect();
    assert_eq!(shown, [(3, "g", Some("g(7)")), (4, "g", None), (7, "bad", None), (8, "p", None)]);
    assert_eq!(file.host.get_job_cache().get_job_count(), 0);
}

#[test]
fn a_game_without_a_start_has_lenses_at_its_first_field_or_position() {
    let file = Fixture::new(
        "players A, B\nstate m\nstate n\ngame graph\nposition P\nposition Q\ngame bad\nstate (\ngame empty\n",
    );
    let lenses = file.snapshot().list_code_lenses(file.document).unwrap();
    let tables = lenses.iter().filter(|lens| lens.kind == LensKind::Table);
    assert_eq!(tables.map(|lens| file.get_line_number(lens.span.start())).collect::<Vec<_>>(), [2, 5, 8]);
}
