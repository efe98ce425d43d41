//! HTML and DOCX. Their tables are read back by an XML parser.

use std::collections::BTreeSet;
use std::io::{Cursor, read_to_string};

use gamespec_diagnostic::Locale;
use gamespec_plugin::localized::{Cell, Shape, Table, Tree};
use gamespec_render::{Pagination, Section, render_docx, render_html};
use itertools::Itertools;
use roxmltree::{Document, Node};

use crate::samples::{create_all_shapes, create_grid, create_label, create_node, generate_tree};

/// The width of A4 between the margins, in points.
const CONTENT_WIDTH: f64 = 495.0;

fn create_sections(shapes: &[Shape]) -> [Section; 1] {
    [Section { shapes: shapes.to_vec(), ..Section::default() }]
}

/// Returns the page without its document type, which leaves well-formed XML.
pub(crate) fn render_html_page(shapes: &[Shape]) -> String {
    render_html("</title>", &create_sections(shapes), Locale::default()).replacen("<!DOCTYPE html>", "", 1)
}

pub(crate) fn read_docx_body(shapes: &[Shape]) -> String {
    extract_body(render_docx(&create_sections(shapes), Locale::default()).unwrap())
}

fn extract_body(docx: Vec<u8>) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(docx)).unwrap();
    read_to_string(archive.by_name("word/document.xml").unwrap()).unwrap()
}

fn find_elements<'a, 'input>(node: Node<'a, 'input>, names: &[&str]) -> Vec<Node<'a, 'input>> {
    node.descendants().filter(|node| names.contains(&node.tag_name().name())).collect()
}

fn get_attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

fn collect_text(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|node| node.text()).join("|")
}

/// Returns the non-empty texts in each row of each table. Asserts that both formats agree and fit the page's width.
fn read_tables(shape: Shape) -> Vec<Vec<Vec<String>>> {
    let shapes = [shape];
    let [html, docx] = [render_html_page(&shapes), read_docx_body(&shapes)].map(|markup| {
        let read_width = |column: Node<'_, '_>| match get_attribute(column, "style") {
            Some(style) => style.trim_start_matches("width:").trim_end_matches("pt").parse::<f64>().unwrap(),
            None => get_attribute(column, "w").unwrap().parse::<f64>().unwrap() / 20.0,
        };
        let read_row = |row: Node<'_, '_>| {
            let texts = find_elements(row, &["th", "td", "tc"]).into_iter().map(collect_text);
            texts.filter(|text| !text.is_empty()).collect_vec()
        };
        let read_table = |table: Node<'_, '_>| {
            let width: f64 = find_elements(table, &["col", "gridCol"]).into_iter().map(read_width).sum();
            assert!(width > 0.0 && width <= CONTENT_WIDTH, "{width}");
            find_elements(table, &["tr"]).into_iter().map(read_row).collect_vec()
        };
        let document = Document::parse(&markup).unwrap();
        find_elements(document.root(), &["table", "tbl"]).into_iter().map(read_table).collect_vec()
    });
    assert_eq!(html, docx);
    html
}

#[test]
fn a_large_grid_is_split_and_each_cell_stays_under_its_names() {
    let tables = read_tables(create_grid(60, 25, |y, x| format!("{y}:{x}").into()));
    assert!(tables.len() >= 4 && tables.iter().all(|rows| rows.len() <= 45), "{}", tables.len());
    let mut cell_count = 0;
    for rows in &tables {
        for row in &rows[1..] {
            assert_eq!(row[1..], rows[0][1..].iter().map(|x| format!("{}:{x}", row[0])).collect_vec());
            cell_count += row.len() - 1;
        }
    }
    assert_eq!(cell_count, 60 * 25);
}

#[test]
fn a_grid_that_is_too_large_shows_its_starts_and_says_so() {
    let Shape::Grid(mut grid) = create_grid(100, 100, |y, x| create_label(x == y)) else { unreachable!() };
    grid.starts = vec![7070, 7071];
    let shapes = [Shape::Grid(grid)];
    assert_eq!(read_tables(shapes[0].clone()), [[["y \\ x", "70", "71"], ["70", "L", "W"]]]);
    assert!(render_html_page(&shapes).contains("src=\"data:image/svg+xml;base64,"));
    assert!(read_docx_body(&shapes).contains("too large for labels"));
}

#[test]
fn a_wide_table_repeats_its_first_column() {
    let header = (0..30).map(|column| format!("column{column}")).collect_vec();
    let row = (0..30).map(|column| Cell::from(column.to_string())).collect();
    let tables = read_tables(Shape::Table(Table { header, rows: vec![row], caption: None }));
    assert!(tables.len() > 1 && tables.iter().all(|rows| rows[0][0] == "column0" && rows[1][0] == "0"));
    let values = tables.iter().flat_map(|rows| &rows[1][1..]).cloned().collect_vec();
    assert_eq!(values, (1..30).map(|column| column.to_string()).collect_vec());
}

#[test]
fn a_node_spans_the_rows_of_its_descendants() {
    let nodes = vec![
        create_node(None, "", "(3)", create_label(true)),
        create_node(Some(0), "take 1", "(2)", create_label(false)),
        create_node(Some(0), "take 2", "(1)", create_label(false)),
        create_node(Some(1), "take 2", "(0)", create_label(true)),
    ];
    let shapes = [Shape::Tree(Tree { nodes, caption: None })];
    let expected = [vec![vec!["(3) L", "take 1|(2) W", "take 2|(0) L"], vec!["take 2|(1) W"]]];
    assert_eq!(read_tables(shapes[0].clone()), expected);
    assert!(render_html_page(&shapes).contains("rowspan=\"2\">(3) L<"));
    let body = read_docx_body(&shapes);
    let document = Document::parse(&body).unwrap();
    let merges =
        find_elements(document.root(), &["vMerge"]).into_iter().map(|node| get_attribute(node, "val"));
    assert_eq!(merges.collect_vec(), [Some("restart"), Some("continue")]);
}

/// Reads the edges back from the spans of the cells, through every split by width and by height.
#[test]
fn a_large_tree_keeps_every_edge() {
    for seed in 0..4 {
        let Shape::Tree(mut tree) = generate_tree(seed, 300) else { unreachable!() };
        for (index, node) in tree.nodes.iter_mut().enumerate() {
            node.position = format!("<{index}>");
        }
        let edges = tree.nodes.iter().enumerate().filter_map(|(index, node)| Some((node.parent?, index)));
        let expected: BTreeSet<_> = edges.collect();
        let shapes = [Shape::Tree(tree)];
        assert!(read_tables(shapes[0].clone()).iter().all(|rows| rows.len() <= 25));
        let page = render_html_page(&shapes);
        assert!(page.contains("see continuation 1<") && page.contains(">Continuation 1:<"));
        let (mut actual, mut path) = (BTreeSet::new(), Vec::<(usize, usize)>::new());
        for row in find_elements(Document::parse(&page).unwrap().root(), &["tr"]) {
            path =
                path.into_iter().filter(|&(_, span)| span > 1).map(|(node, span)| (node, span - 1)).collect();
            for cell in find_elements(row, &["td"]) {
                let node = collect_text(cell).split(['<', '>']).nth(1).unwrap().parse().unwrap();
                actual.extend(path.last().map(|&(parent, _)| (parent, node)));
                path.push((node, get_attribute(cell, "rowspan").map_or(1, |span| span.parse().unwrap())));
            }
        }
        assert_eq!(actual, expected, "seed {seed}");
    }
}

#[test]
fn sections_control_page_breaks() {
    let sections =
        [("a", Pagination::KeepTogether), ("b", Pagination::NewPage)].map(|(title, pagination)| {
            let shapes = [1, 2].map(|number| Shape::Paragraph(format!("{title}{number}"))).into();
            Section { title: Some(title.into()), pagination, shapes }
        });
    let page = render_html("", &sections, Locale::default());
    let expected = "<h1 class=\"keep-with-next\">a</h1>\n<p class=\"keep-with-next\">a1</p>\n<p>a2</p>\n\
                    <h1 class=\"new-page keep-with-next\">b</h1>\n<p>b1</p>\n<p>b2</p>";
    assert!(page.contains(expected), "{page}");
    let body = extract_body(render_docx(&sections, Locale::default()).unwrap());
    let document = Document::parse(&body).unwrap();
    let list_paragraphs = |property: &str| {
        let elements = find_elements(document.root(), &[property]).into_iter();
        elements.map(|node| collect_text(node.ancestors().nth(2).unwrap())).collect_vec()
    };
    assert_eq!(list_paragraphs("keepNext"), ["a", "a1", "b"]);
    assert_eq!(list_paragraphs("pageBreakBefore"), ["b"]);
}

#[test]
fn html_has_no_external_references() {
    let page = render_html_page(&create_all_shapes("x"));
    let document = Document::parse(&page).unwrap();
    let sources = document.descendants().filter_map(|node| node.attribute("src").or(node.attribute("href")));
    assert_eq!(sources.map(|source| source.split(':').next()).collect_vec(), [Some("data"); 2]);
    assert!(!page.contains("url(") && !page.contains("<script"));
}

#[test]
fn docx_rejects_too_many_cells() {
    let table = Table { header: Vec::new(), rows: vec![vec!["1".into(); 10]; 20_001], caption: None };
    let error = render_docx(&create_sections(&[Shape::Table(table)]), Locale::default()).unwrap_err();
    assert!(error.to_string().contains("is 200,010, and the format `docx` allows 200,000"), "{error}");
}
