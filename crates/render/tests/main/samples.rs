//! Shapes to render.

use gamespec_plugin::localized::{
    Cell, CellStyle, Grid, Mark, MoveOption, MoveSequence, PlayState, Plot, PointLabel, Series, Shape, Table,
    Tree, TreeNode,
};

type Points = Vec<(f64, f64)>;

pub(crate) fn create_cell(text: &str, style: CellStyle) -> Cell {
    Cell { text: text.into(), style }
}

pub(crate) fn create_label(is_lost: bool) -> Cell {
    if is_lost { create_cell("L", CellStyle::Loss) } else { create_cell("W", CellStyle::Win) }
}

/// If `rows` is 0, returns a single row without a name.
pub(crate) fn create_grid(rows: usize, columns: usize, get_cell: impl Fn(usize, usize) -> Cell) -> Shape {
    let names = |count: usize| (0..count).map(|index| index.to_string()).collect();
    Shape::Grid(Grid {
        column_title: "x".into(),
        columns: names(columns),
        row_title: if rows == 0 { "" } else { "y" }.into(),
        rows: names(rows),
        cells: (0..rows.max(1) * columns).map(|index| get_cell(index / columns, index % columns)).collect(),
        legend: vec![(CellStyle::Win, "W: a win".into()), (CellStyle::Loss, "L: a loss".into())],
        ..Grid::default()
    })
}

pub(crate) fn is_lost_for_the_queen(x: usize, y: usize) -> bool {
    let gap = x.abs_diff(y);
    x.min(y) == (gap + (5 * gap * gap).isqrt()) / 2
}

pub(crate) fn create_node(parent: Option<usize>, played: &str, position: &str, label: Cell) -> TreeNode {
    TreeNode { parent, played: played.into(), position: position.into(), label, ..TreeNode::default() }
}

pub(crate) fn generate_tree(seed: u64, size: usize) -> Shape {
    let mut random = fastrand::Rng::with_seed(seed);
    let nodes = (0..size).map(|index| {
        let parent = (index > 0).then(|| random.usize(..index));
        let played = if index == 0 {
            String::new()
        } else {
            ["m", "ход", "棋"][index % 3].repeat(random.usize(1..6))
        };
        let position = format!("({})", "9".repeat(random.usize(1..12)));
        TreeNode {
            is_collapsed: random.u8(..5) == 0,
            ..create_node(parent, &played, &position, create_label(random.bool()))
        }
    });
    Shape::Tree(Tree { nodes: nodes.collect(), caption: None })
}

pub(crate) fn create_plot(same_scale: bool, series: Vec<(&str, Mark, Points)>) -> Shape {
    let series = series.into_iter().map(|(name, mark, points)| Series { name: name.into(), mark, points });
    Shape::Plot(Plot {
        title: "Title".into(),
        x_title: "x".into(),
        y_title: "y".into(),
        same_scale,
        series: series.collect(),
        labels: Vec::new(),
    })
}

/// Returns one shape of each kind, with `text` in every text field.
pub(crate) fn create_all_shapes(text: &str) -> Vec<Shape> {
    let copy_text = || text.to_owned();
    let grid = |side: usize| Grid {
        column_title: copy_text(),
        columns: vec![copy_text(); side],
        row_title: copy_text(),
        rows: vec![copy_text(); side],
        cells: vec![create_cell(text, CellStyle::Win); side * side],
        legend: vec![(CellStyle::Win, copy_text())],
        caption: Some(copy_text()),
        starts: vec![0],
        ..Grid::default()
    };
    let nodes = vec![create_node(None, "", text, text.into()), create_node(Some(0), text, "p", text.into())];
    let series = vec![Series { name: copy_text(), mark: Mark::Line, points: vec![(0.0, 0.0), (1.0, 1.0)] }];
    let option = MoveOption {
        title: copy_text(),
        position: copy_text(),
        result: text.into(),
        ..MoveOption::default()
    };
    vec![
        Shape::Heading(copy_text()),
        Shape::Paragraph(copy_text()),
        Shape::Bullets(vec![copy_text(), copy_text()]),
        Shape::Table(Table {
            header: vec![copy_text(); 2],
            rows: vec![vec![text.into(); 2]],
            caption: Some(copy_text()),
        }),
        Shape::Grid(grid(2)),
        Shape::PositionTable(
            Table { header: vec![copy_text()], rows: vec![vec![text.into()]], caption: None },
            vec![copy_text()],
        ),
        Shape::Grid(grid(90)),
        Shape::MoveSequence(MoveSequence {
            from: copy_text(),
            moves: vec![[copy_text(), copy_text(), "p".into()]],
            ending: copy_text(),
        }),
        Shape::Tree(Tree { nodes, caption: Some(copy_text()) }),
        Shape::Plot(Plot {
            title: copy_text(),
            x_title: copy_text(),
            y_title: copy_text(),
            same_scale: false,
            series,
            labels: vec![PointLabel { text: copy_text(), point: (0.0, 0.0) }],
        }),
        Shape::PlayState(Box::new(PlayState {
            position: copy_text(),
            verdict: text.into(),
            options: vec![option],
            ..PlayState::default()
        })),
    ]
}
