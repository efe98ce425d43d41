//! User text never becomes markup. Each format is read back by a third-party parser.

use gamespec_diagnostic::Locale;
use gamespec_plugin::localized::{Grid, MoveSequence, Plot, Shape, Table, Tree};
use gamespec_render::{
    SvgOptions, Terminal, escape_controls, render_csv, render_dot, render_markdown, render_markdown_line,
    render_svg,
};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::printing::{read_docx_body, render_html_page};
use crate::samples::create_all_shapes;

const SPECIAL_TEXTS: &[&str] = &[
    "<script>alert(1)</script>",
    "\"/><a href=\"x\">]]>",
    "[link](command:run) ![](x) <b> &amp; [^1]",
    "**bold** _slanted_ ~~gone~~ $x$ a_b_c",
    "a | b \\| c \\",
    "# title #",
    "- item",
    "12. item",
    "---",
    "> quote",
    "    indented",
    "=1+1",
    "@SUM(A1)",
    "-2+3",
    "\t=cmd",
    "one\ntwo\r\n\n# three",
    "\u{1b}[31m\u{9b}\u{0}\u{202e}\u{ffff}",
    "a ` b",
    "``` ` `` <i>",
    "\\N \"; n9 [label=x]",
];

fn generate_special_texts() -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let characters: Vec<char> = "`*_[]()<>!&#|\\~-+=.:1a \"'\n".chars().collect();
    let random_texts = (0..150)
        .map(|_| format!("{}x", (0..8).map(|_| random.choice(&characters).unwrap()).collect::<String>()));
    SPECIAL_TEXTS.iter().map(|text| text.to_string()).chain(random_texts).collect()
}

#[test]
fn svg_keeps_its_structure() {
    let elements = |text: &str| {
        let picture = render_svg(&create_all_shapes(text), SvgOptions::default());
        let document =
            roxmltree::Document::parse(&picture).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let names = document.descendants().filter(|node| node.is_element()).flat_map(|node| {
            node.attributes().map(move |attribute| format!("{} {}", node.tag_name().name(), attribute.name()))
        });
        names.collect::<std::collections::BTreeSet<_>>()
    };
    let expected = elements("x");
    for text in SPECIAL_TEXTS {
        assert_eq!(elements(text), expected, "{text:?}");
    }
    let picture = render_svg(&[Shape::Paragraph(SPECIAL_TEXTS[0].into())], SvgOptions::default());
    assert!(
        roxmltree::Document::parse(&picture)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some(SPECIAL_TEXTS[0]))
    );
}

#[test]
fn html_and_docx_keep_their_structure_and_the_text() {
    for render in [render_html_page, read_docx_body] {
        let parse = |text: &str| {
            // The large grid has the same elements as the small one.
            let mut shapes = create_all_shapes(text);
            shapes.retain(|shape| !matches!(shape, Shape::Grid(grid) if grid.columns.len() > 2));
            let markup = render(&shapes);
            let document =
                roxmltree::Document::parse(&markup).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            let names = document.descendants().map(|node| node.tag_name().name().to_owned());
            let has_text = document.descendants().any(|node| node.text() == Some(&escape_controls(text)));
            (names.collect::<std::collections::BTreeSet<_>>(), has_text)
        };
        let expected = parse("x `y`");
        for text in SPECIAL_TEXTS {
            let (names, has_text) = parse(text);
            assert!(has_text && names.is_subset(&expected.0), "{text:?}: {names:?}");
        }
    }
}

/// Returns the parser events of `markdown` other than text and code.
fn extract_markup(markdown: &str) -> Vec<String> {
    let events = Parser::new_ext(markdown, Options::all()).filter_map(|event| match event {
        Event::Text(_) | Event::Code(_) => None,
        Event::Start(Tag::Image { dest_url, .. }) => dest_url.split(',').next().map(String::from),
        other => Some(format!("{other:?}")),
    });
    events.collect()
}

#[test]
fn markdown_keeps_its_structure() {
    let expected = extract_markup(&render_markdown(&create_all_shapes("x"), Locale::English));
    for text in generate_special_texts() {
        assert_eq!(
            extract_markup(&render_markdown(&create_all_shapes(&text), Locale::English)),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn markdown_reads_back_as_written() {
    for text in generate_special_texts()
        .iter()
        .filter(|text| !text.contains(|character: char| character == '`' || character.is_control()))
    {
        let line = render_markdown_line(text);
        let texts = Parser::new(&line)
            .filter_map(|event| if let Event::Text(texts) = event { Some(texts.to_string()) } else { None });
        assert_eq!(texts.collect::<String>(), text.trim());
    }
    assert_eq!(
        render_markdown_line("`a * b` at https://x.y or www.x.y"),
        "`a * b` at https\\://x.y or www\\.x.y"
    );
}

#[test]
fn csv_has_no_formulas() {
    for text in SPECIAL_TEXTS {
        for shape in create_all_shapes(text) {
            let output = render_csv(&[shape], Locale::English);
            let reader =
                csv::ReaderBuilder::new().flexible(true).has_headers(false).from_reader(output.as_bytes());
            for record in reader.into_records() {
                assert!(
                    record.unwrap().iter().all(|field| !field.trim_start().starts_with(['=', '+', '-', '@'])),
                    "{output}"
                );
            }
        }
    }
    assert_eq!(
        render_csv(&[Shape::Bullets(vec!["-1.5".into(), "-x".into()])], Locale::English),
        "-1.5\n'-x\n"
    );
}

#[test]
fn dot_keeps_text_inside_its_quotes() {
    let strip_quoted_text = |text: &str| {
        let graph = render_dot(&create_all_shapes(text)).replace("\\\\", "").replace("\\\"", "");
        assert!(!graph.contains("\\N"));
        graph.split('"').step_by(2).collect::<String>()
    };
    for text in generate_special_texts() {
        assert_eq!(strip_quoted_text(&text), strip_quoted_text("x"), "{text:?}");
    }
}

#[test]
fn terminal_text_has_no_control_characters() {
    for text in SPECIAL_TEXTS {
        let output = Terminal { columns: 80, colour: false, locale: Locale::English }
            .render_shapes(&create_all_shapes(text));
        assert!(
            !output
                .contains(|character: char| (character.is_control() && character != '\n')
                    || character == '\u{202e}'),
            "{text:?}"
        );
    }
}

#[test]
fn empty_shapes_and_narrow_terminals_are_rendered() {
    let mut shapes = create_all_shapes("");
    shapes.extend([
        Shape::Table(Table::default()),
        Shape::Grid(Grid::default()),
        Shape::MoveSequence(MoveSequence::default()),
        Shape::Tree(Tree::default()),
        Shape::Plot(Plot::default()),
        Shape::PlayState(Box::default()),
        Shape::Paragraph("end".into()),
    ]);
    assert!(
        Terminal { columns: 0, colour: true, locale: Locale::English }
            .render_shapes(&shapes)
            .ends_with("end\n")
    );
    assert!(render_markdown(&shapes, Locale::English).ends_with("end\n"));
    assert!(
        render_csv(&shapes, Locale::English).contains("node,parent")
            && render_dot(&shapes).contains("digraph")
    );
    roxmltree::Document::parse(&render_svg(&shapes, SvgOptions::default())).unwrap();
}
