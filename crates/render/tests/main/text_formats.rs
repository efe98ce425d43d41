//! The exact output of the text formats.

use expect_test::expect;
use gamespec_diagnostic::Locale;
use gamespec_plugin::localized::{CellStyle, Mark, MoveSequence, Shape, Table, Tree, TreeNode};
use gamespec_render::{Terminal, render_csv, render_dot, render_markdown};

use crate::samples::{create_cell, create_grid, create_label, create_node, create_plot};

fn create_shapes() -> Vec<Shape> {
    let rows = vec![
        vec![
            "取る".into(),
            "7".into(),
            create_cell("wins, but only after a long and careful fight", CellStyle::Win),
        ],
        vec!["взять".into(), "-12".into(), create_cell("loses", CellStyle::Loss)],
    ];
    let moves = [["Ann", "take(1)", "(3)"], ["Robert", "take(2)", "(1)"]].map(|step| step.map(String::from));
    let nodes = vec![
        create_node(None, "", "(2)", create_label(false)),
        create_node(Some(0), "take(1)", "(1)", create_label(false)),
        TreeNode { is_collapsed: true, ..create_node(Some(0), "B", "B", create_label(true)) },
        create_node(Some(1), "take(1)", "(0)", create_label(true)),
    ];
    vec![
        Shape::Heading("Stones".into()),
        Shape::Paragraph("The winner is the one who plays `n *= 2 + k` first.".into()),
        Shape::Bullets(vec!["A point that is too long to fit on one line.".into()]),
        Shape::Table(Table {
            header: ["move", "n", "result"].map(String::from).into(),
            rows,
            caption: Some("Two of many.".into()),
        }),
        create_grid(0, 17, |_, x| create_label(x % 3 == 0)),
        create_grid(2, 3, |y, x| create_label(x == y)),
        Shape::MoveSequence(MoveSequence {
            from: "(4)".into(),
            moves: moves.into(),
            ending: "And so on.".into(),
        }),
        Shape::Tree(Tree { nodes, caption: None }),
    ]
}

#[test]
fn shapes_as_text() {
    expect![[r#"
        Stones
        ──────

        The winner is the one who plays
        `n *= 2 + k` first.

        - A point that is too long to fit on one
          line.

        move     n  result
        取る     7  wins, but only after a long
                    and careful fight
        взять  -12  loses

        Two of many.

        x │  0  1  2  3  4  5  6  7  8  9
          │  L  W  W  L  W  W  L  W  W  L

        x │ 10 11 12 13 14 15 16
          │  W  W  L  W  W  L  W

        W: a win
        L: a loss

        y \ x │ 0 1 2
            0 │ L W W
            1 │ W L W

        W: a win
        L: a loss

                               (4)
        1.  Ann     take(1)  → (3)
        2.  Robert  take(2)  → (1)
        And so on.

        (2)  W
        ├─ take(1) → (1)  W
        │  └─ take(1) → (0)  L
        └─ B  L …
    "#]]
    .assert_eq(
        &Terminal { columns: 40, colour: false, locale: Locale::English }.render_shapes(&create_shapes()),
    );
}

#[test]
fn colour_changes_no_alignment() {
    let [plain, coloured] = [false, true].map(|colour| {
        Terminal { columns: 40, colour, locale: Locale::English }.render_shapes(&create_shapes()[2..])
    });
    let mut pieces = coloured.split('\u{1b}');
    let first = pieces.next().unwrap().to_owned();
    assert_ne!(coloured, plain);
    assert_eq!(pieces.fold(first, |text, piece| text + piece.split_once('m').unwrap().1), plain);
}

#[test]
fn a_plot_as_text() {
    let curve = (0..=10).map(|x| (f64::from(x), f64::from(x * (8 - x)))).collect();
    let shape =
        create_plot(false, vec![("profit", Mark::Line, curve), ("best", Mark::Markers, vec![(4.0, 16.0)])]);
    expect![[r#"
        Title
        y
         20 ┤
            │
            │           *****o*****
            │        ***           ***
         10 ┤      **                 **
            │    **                     **
            │   *                         *
            │ **                           **
          0 ┤*                               *
            │                                 *
            │                                  *
            │                                   *
        -10 ┤                                    **
            │                                      *
            │                                      *
            │                                       *
        -20 ┤                                        *
            └┬───────┬───────┬───────┬───────┬───────┬ x
             0       2       4       6       8      10
        * profit
        o best
    "#]]
    .assert_eq(&Terminal { columns: 57, colour: false, locale: Locale::English }.render_shapes(&[shape]));
}

#[test]
fn shapes_as_markdown() {
    expect![[r#"
        ### Stones

        The winner is the one who plays `n *= 2 + k` first.

        - A point that is too long to fit on one line.

        | move | n | result |
        | :-- | --: | :-- |
        | 取る | 7 | wins, but only after a long and careful fight |
        | взять | -12 | loses |

        Two of many.

        | x | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 |
        | --: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: | :-: |
        |  | **L** | W | W | **L** | W | W | **L** | W | W | **L** | W | W | **L** | W | W |

        | x | 15 | 16 |
        | --: | :-: | :-: |
        |  | **L** | W |

        - W: a win
        - L: a loss

        | y \\ x | 0 | 1 | 2 |
        | --: | :-: | :-: | :-: |
        | 0 | **L** | W | W |
        | 1 | W | **L** | W |

        - W: a win
        - L: a loss

        1. Ann: `take(1)`, `(4)` → `(3)`
        2. Robert: `take(2)`, `(3)` → `(1)`

        And so on.

        - `(2)` W
          - `take(1)` → `(1)` W
            - `take(1)` → `(0)` L
          - `B` L …
    "#]]
    .assert_eq(&render_markdown(&create_shapes(), Locale::English));
}

#[test]
fn shapes_as_csv() {
    expect![[r#"
        move,n,result
        取る,7,"wins, but only after a long and careful fight"
        взять,-12,loses

        x,value
        0,L
        1,W

        y \ x,0,1,2
        0,L,W,W
        1,W,L,W

        player,move,position
        ,,(4)
        Ann,take(1),(3)
        Robert,take(2),(1)

        node,parent,move,position,label
        0,,,(2),W
        1,0,take(1),(1),W
        2,0,B,B,L
        3,1,take(1),(0),L
    "#]]
    .assert_eq(&render_csv(
        &[&create_shapes()[..4], &[create_grid(0, 2, |_, x| create_label(x == 0))], &create_shapes()[5..]]
            .concat(),
        Locale::English,
    ));
}

#[test]
fn shapes_as_dot() {
    expect![[r##"
        digraph game {
          rankdir=LR;
          node [shape=box, style="rounded,filled"];
          n0 [label="(2)\nW", fillcolor="#d9ebfb"];
          n1 [label="(1)\nW", fillcolor="#d9ebfb"];
          n0 -> n1 [label="take(1)"];
          n2 [label="B\nL …", fillcolor="#ffc7a1", penwidth=2];
          n0 -> n2 [label=""];
          n3 [label="(0)\nL", fillcolor="#ffc7a1", penwidth=2];
          n1 -> n3 [label="take(1)"];
        }
    "##]]
    .assert_eq(&render_dot(&create_shapes()));
}

#[test]
fn a_band_omits_its_blank_rows() {
    let triangle = create_grid(3, 4, |y, x| if x + y < 3 { create_label(x == y) } else { "".into() });
    let text = Terminal { columns: 11, colour: false, locale: Locale::English }.render_shapes(&[triangle]);
    expect![[r#"
        y \ x │ 0 1
            0 │ L W
            1 │ W L
            2 │ W

        y \ x │ 2 3
            0 │ W

        W: a win
        L: a loss
    "#]]
    .assert_eq(&text);
}

#[test]
fn headers_follow_the_locale() {
    let csv = render_csv(&[create_grid(0, 1, |_, _| create_label(true))], Locale::Russian);
    assert_eq!(csv, "x,значение\n0,L\n");
}
