//! The geometry of SVG pictures.

use std::collections::BTreeSet;

use gamespec_plugin::localized::{Cell, Grid, Mark, Plot, PointLabel, Shape};
use gamespec_render::{SvgOptions, Theme, render_svg};
use itertools::Itertools;
use roxmltree::{Document, Node};
use unicode_width::UnicodeWidthStr;

use crate::samples::{
    create_all_shapes, create_grid, create_label, create_plot, generate_tree, is_lost_for_the_queen,
};

fn render_shape(shape: Shape) -> String {
    render_svg(&[shape], SvgOptions::default())
}

fn parse_attribute(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// Asserts that no two texts overlap and that all lie within the picture, for a character width of 0.6 em.
#[track_caller]
fn assert_legible(picture: &str) {
    let document = Document::parse(picture).unwrap();
    let (width, height) = (
        parse_attribute(document.root_element(), "width"),
        parse_attribute(document.root_element(), "height"),
    );
    let margin = if picture.contains("translate(16 16)") { 16.0 } else { 4.0 };
    let texts = document.descendants().filter(|node| node.has_tag_name("text")).map(|node| {
        let length = node.text().unwrap().width() as f64 * 7.8;
        let before = match node.attribute("text-anchor") {
            Some("middle") => length / 2.0,
            Some("end") => length,
            _ => 0.0,
        };
        let left = margin + parse_attribute(node, "x") - before;
        (node.text().unwrap(), left, left + length, margin + parse_attribute(node, "y"))
    });
    let texts = texts.collect_vec();
    for &(text, left, right, baseline) in &texts {
        assert!(left >= 0.0 && right <= width && (10.0..height).contains(&baseline), "{text} is outside");
    }
    for [a, b] in texts.iter().array_combinations() {
        assert!(a.2 <= b.1 || b.2 <= a.1 || (a.3 - b.3).abs() >= 13.0, "{a:?} overlaps {b:?}");
    }
}

#[test]
fn no_labels_overlap() {
    for seed in 0..30 {
        assert_legible(&render_shape(generate_tree(seed, 1 + 4 * seed as usize)));
    }
    for (rows, columns) in [(0, 7), (0, 130), (0, 5000), (3, 3), (3, 900), (900, 3), (200, 200)] {
        assert_legible(&render_shape(create_grid(rows, columns, |y, x| create_label((x + y) % 3 == 0))));
    }
    for text in ["x", "a rather long name, по-русски"] {
        assert_legible(&render_svg(&create_all_shapes(text), SvgOptions::default()));
    }
}

#[test]
fn plots_of_any_scale_have_legible_axes() {
    for max_value in [0.0, 1e-12, 0.003, 1.0, -77.0, 123_456_789.0, 1e18, 1e300, f64::NAN, f64::INFINITY] {
        for (same_scale, min_value) in [(false, 0.0), (true, 0.0), (false, max_value), (true, max_value)] {
            let picture = render_shape(create_plot(
                same_scale,
                vec![("s", Mark::Line, vec![(min_value, min_value), (max_value, max_value)])],
            ));
            assert!(!picture.contains("NaN") && !picture.contains("inf"), "{max_value}");
            assert_legible(&picture);
        }
    }
}

#[test]
fn ticks_are_round() {
    let picture = render_shape(create_plot(false, vec![("", Mark::Dots, vec![(3.0, -0.12), (97.0, 0.31)])]));
    let document = Document::parse(&picture).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .join(" ");
    assert_eq!(texts, "Title y 0 20 40 60 80 100 -0.2 -0.1 0 0.1 0.2 0.3 0.4 x");
}

#[test]
fn tree_nodes_can_be_found_by_a_page() {
    let Shape::Tree(tree) = generate_tree(5, 40) else { unreachable!() };
    let picture = render_shape(Shape::Tree(tree.clone()));
    let document = Document::parse(&picture).unwrap();
    let groups = document.descendants().filter(|node| node.has_attribute("data-node")).collect_vec();
    assert_eq!(groups.len(), 40);
    for group in groups {
        let node = &tree.nodes[parse_attribute(group, "data-node") as usize];
        assert_eq!(group.attribute("data-parent").map(|parent| parent.parse().unwrap()), node.parent);
        assert_eq!(group.attribute("data-position"), Some(node.position.as_str()));
        assert_eq!(
            (group.has_attribute("data-folded"), group.attribute("tabindex")),
            (node.is_collapsed, Some("0"))
        );
    }
}

/// Returns the coordinates of the squares of `size` pixels that a heat map paints as lost.
fn find_lost_squares(picture: &str, size: i64) -> BTreeSet<(usize, usize)> {
    let document = Document::parse(picture).unwrap();
    let paths = document
        .descendants()
        .filter(|node| node.has_tag_name("path") && node.attribute("fill") == Some("#a3320b"));
    let mut squares = BTreeSet::new();
    for path in paths {
        let (mut x, mut y) = (0, 0);
        for run in path.attribute("d").unwrap().split_terminator('z') {
            let numbers = run[1..]
                .split([' ', 'h', 'v'])
                .map(|number| number.parse::<i64>().unwrap() / size)
                .collect_vec();
            (x, y) = (x + numbers[0], y + numbers[1]);
            squares.extend((x..x + numbers[2]).map(|x| (x as usize, y as usize)));
        }
    }
    squares
}

#[test]
fn a_heat_map_shows_every_lost_cell_and_no_other() {
    for (side, block, size) in [(200, 1, 3), (1000, 4, 2)] {
        let picture = render_shape(create_grid(side, side, |y, x| create_label(is_lost_for_the_queen(x, y))));
        let lost = (0..side).cartesian_product(0..side).filter(|&(x, y)| is_lost_for_the_queen(x, y));
        assert_eq!(find_lost_squares(&picture, size), lost.map(|(x, y)| (x / block, y / block)).collect());
        assert_eq!(picture.contains("only some of the 4 × 4 cells"), block > 1);
        assert!(picture.len() < 40_000, "{}", picture.len());
    }
}

#[test]
fn pictures_of_many_points_stay_small() {
    let checkered = render_shape(create_grid(300, 300, |y, x| create_label((x + y) % 2 == 0)));
    assert!(checkered.len() < 1_300_000, "{}", checkered.len());
    let points = (0..200_000).map(|n| (f64::from(n), f64::from(n % 7))).collect();
    assert!(render_shape(create_plot(false, vec![("", Mark::Dots, points)])).len() < 100_000);
}

#[test]
fn each_theme_sets_the_colours() {
    let find_background_rules = |theme| {
        let picture = render_svg(&[], SvgOptions { theme, ..SvgOptions::default() });
        ["var(--gamespec-paper,#ffffff)", "var(--gamespec-paper,#1e1e1e)", "@media"]
            .map(|part| picture.contains(part))
    };
    assert_eq!(
        [Theme::Light, Theme::Dark, Theme::System].map(find_background_rules),
        [[true, false, false], [false, true, false], [true; 3]]
    );
}

fn create_grid_with_starts(size: usize, starts: Vec<usize>) -> Shape {
    let Shape::Grid(grid) = create_grid(size, size, |y, x| Cell::from(format!("{y}:{x}"))) else {
        unreachable!()
    };
    Shape::Grid(Grid { starts, ..grid })
}

/// Returns the text of each labelled cell, and whether the cell is outlined. Asserts that it is in the right row and
/// column.
fn list_labelled_cells(picture: &str) -> Vec<(String, bool)> {
    let document = Document::parse(picture).unwrap();
    let cells = document.descendants().filter(|node| node.has_attribute("data-row")).map(|cell| {
        let text = cell.last_element_child().unwrap().text().unwrap();
        assert_eq!(text, ["data-row", "data-column"].map(|name| cell.attribute(name).unwrap()).join(":"));
        (text.to_owned(), cell.first_element_child().unwrap().has_attribute("stroke"))
    });
    cells.collect()
}

#[test]
fn a_grid_of_exam_size_labels_every_cell_and_outlines_its_starts() {
    let cells = list_labelled_cells(&render_shape(create_grid_with_starts(70, vec![30, 69, 70])));
    assert_eq!(cells.iter().map(|(text, _)| text).unique().count(), 70 * 70);
    let outlined = cells.iter().filter(|(_, is_outlined)| *is_outlined).map(|(text, _)| text);
    assert_eq!(outlined.sorted().join(" "), "0:30 0:69 1:0");
}

#[test]
fn a_heat_map_labels_its_starts() {
    let picture = render_shape(create_grid_with_starts(300, (2 * 300 + 5..2 * 300 + 250).collect()));
    assert_eq!(list_labelled_cells(&picture), (5..250).map(|x| (format!("2:{x}"), true)).collect_vec());
    assert_legible(&picture);
}

#[test]
fn a_plot_keeps_to_a_given_width_and_names_every_point() {
    let mut random = fastrand::Rng::with_seed(3);
    for (width, point_count) in [(300, 4), (300, 40), (900, 40)] {
        let points = (0..point_count).map(|_| (random.f64() * 9.0, random.f64() * 9.0)).collect_vec();
        let labels =
            points.iter().zip(10..).map(|(&point, number)| PointLabel { text: format!("p{number}"), point });
        let Shape::Plot(plot) = create_plot(true, vec![("bodies", Mark::Markers, points.clone())]) else {
            unreachable!()
        };
        let plot = Plot { title: "A title of many words. ".repeat(5), labels: labels.collect(), ..plot };
        let picture =
            render_svg(&[Shape::Plot(plot)], SvgOptions { width: Some(width), ..SvgOptions::default() });
        assert_legible(&picture);
        assert!(parse_attribute(Document::parse(&picture).unwrap().root_element(), "width") <= width.into());
        assert!((10..10 + point_count).all(|number| picture.matches(&format!("p{number}")).count() == 1));
        assert!(picture.contains("paint-order"), "no label is beside its point");
    }
}
