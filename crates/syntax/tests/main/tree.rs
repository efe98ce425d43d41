use std::fmt::Write;

use expect_test::{expect, expect_file};
use gamespec_syntax::{Action, Decimal, Expr, ExprKind, MoveName, StatementKind, parse_expr};

use crate::support::{TOUR, format_without_spans, list_statements, parse};

/// Returns the tree of the expression `text` as an S-expression.
fn format_as_s_expression(text: &str) -> String {
    fn format_node(expr: &Expr, text: &str) -> String {
        let children: Vec<_> =
            expr.list_children().into_iter().map(|child| format_node(child, text)).collect();
        let head = match &expr.kind {
            ExprKind::Binary(op, ..) => op.get_symbol().to_owned(),
            ExprKind::Compare(_, steps) => {
                steps.iter().map(|(op, _)| op.get_symbol()).collect::<Vec<_>>().join(",")
            }
            ExprKind::Unary(op, _) => format!("{op:?}"),
            _ if children.is_empty() => return text[expr.span].to_owned(),
            kind => format!("{kind:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
        };
        format!("({head} {})", children.join(" "))
    }
    format_node(&parse_expr(text).unwrap(), text)
}

#[test]
fn operators_group_as_in_python() {
    for (text, tree) in [
        ("a - b - c", "(- (- a b) c)"),
        ("a + b * c // d % e", "(+ a (% (// (* b c) d) e))"),
        ("-2 ** -x ** 2 * 3", "(* (Negate (** 2 (Negate (** x 2)))) 3)"),
        ("a | b & c << d + e", "(| a (& b (<< c (+ d e))))"),
        ("x >> 1 & 1 == 0", "(== (& (>> x 1) 1) 0)"),
        ("k in 1..n - 1", "(in k (Range 1 (- n 1)))"),
        ("a < b <= c not in d", "(<,<=,not in a b c d)"),
        ("(a < b) == c", "(== (< a b) c)"),
        ("not a == b and c or d and not e", "(or (and (Not (== a b)) c) (and d (Not e)))"),
        ("a if p else b if q else c", "(If a p (If b q c))"),
        ("-p.row[1][2:]", "(Negate (Slice (Index (Field p) 1) 2))"),
        ("(a), (b,), ()", "(Tuple a (Tuple b) ())"),
        ("f(x if p else y for x in xs if q)", "(Call (Generator (If x p y) xs q))"),
        ("10%3 + 10% n + 10%(2) + 10 % -3", "(+ (+ (+ (% 10 3) (% 10 n)) (% 10 2)) (% 10 (Negate 3)))"),
        ("10% - 3% if p else 1%", "(If (- 10% 3%) p 1%)"),
    ] {
        assert_eq!(format_as_s_expression(text), tree, "{text}");
    }
}

#[test]
fn numbers_are_exact() {
    let decimal = |digits, scale, is_percent| ExprKind::Decimal(Decimal { digits, scale, is_percent });
    for (text, kind) in [
        ("9_223_372_036_854_775_807", ExprKind::Int(i64::MAX)),
        ("-9223372036854775808", ExprKind::Int(i64::MIN)),
        ("0.10", decimal(10, 2, false)),
        ("12.5%", decimal(125, 3, true)),
        ("0.1234567890123456789012", decimal(1_234_567_890_123_456_789_012, 22, false)),
    ] {
        assert_eq!(parse_expr(text).unwrap().kind, kind, "{text}");
    }
    assert_eq!(parse_expr("-9223372036854775808 ** 1").unwrap_err().code.name(), "overflow");
}

#[test]
fn spans_hold_inner_brackets_and_no_outer_ones() {
    let text = " ((a + b) * (c).d)  # note";
    let expr = parse_expr(text).unwrap();
    let spans: Vec<_> = expr.list_descendants().map(|expr| &text[expr.span]).collect();
    assert_eq!(spans, ["(a + b) * (c).d", "a + b", "a", "b", "(c).d", "c"]);
}

#[test]
fn an_incomplete_standalone_expression_is_an_error() {
    let messages = ["", "7 +", "7 <"].map(|text| parse_expr(text).unwrap_err().message);
    expect!["a value is missing; a value is missing after `+`; a value is missing after `<`"]
        .assert_eq(&messages.map(|message| message.to_string()).join("; "));
}

#[test]
fn an_unnamed_move_is_displayed_as_its_action() {
    let file = parse("move when n>1:\n  n−=2 ; # two\n  b[ 0 ]=-1\nmove pass");
    let moves: Vec<_> = list_statements(&file).map(|statement| &statement.kind).collect();
    let [StatementKind::Move(nameless), StatementKind::Move(pass)] = moves[..] else { panic!("{file:?}") };
    assert_eq!(nameless.name, MoveName::Unnamed("n -= 2; b[0] = -1".into()));
    assert_eq!(pass.action, Action::Effects(Vec::new()));
}

#[test]
fn every_form_has_its_tree() {
    assert_eq!(parse(TOUR).diagnostics, []);
    let mut report = String::new();
    for block in parse(TOUR).blocks {
        writeln!(report, "== {} {}\n", block.get_kind(), block.get_name().unwrap()).unwrap();
        for statement in &block.statements {
            let text = &TOUR[statement.span];
            let tree =
                format_without_spans(&parse(text)).replace(", span:  }", " }").replace("Expr { kind: ", "{ ");
            let tree =
                tree.split_once("Statement { kind: ").unwrap().1.split_once(", keyword_span").unwrap().0;
            writeln!(report, "{text}\n  ⇒ {tree}\n").unwrap();
        }
    }
    expect_file!["data/tour.expected"].assert_eq(&report);
}

#[test]
fn commas_between_values_are_not_taken_for_decimal_ones() {
    let text =
        "start 7,10\nconst A = 1,2,100\nconst B = 0, 5\nconst C = (0,5)\nmove a, b = 0,5\nposition 1 -> 2,4";
    assert_eq!(parse(text).diagnostics, []);
}
