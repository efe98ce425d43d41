//! The symbol index: declarations and references.

use expect_test::expect;
use gamespec_check::Referent;
use itertools::Itertools;

use crate::support::check_text;

/// Returns each declaration with the lines of its references, followed by the other references.
fn render_index(text: &str) -> String {
    let index = check_text(text).index;
    let line = |span: gamespec_diagnostic::Span| text[..span.start().into()].matches('\n').count() + 1;
    let declared = index.declarations.iter().enumerate().filter(|(_, declared)| !declared.span.is_empty());
    let declared =
        declared.sorted_by_key(|(_, declared)| declared.span.start()).map(|(declaration_index, declared)| {
            let uses = index
                .references
                .iter()
                .filter(|reference| reference.to == Referent::Declaration(declaration_index));
            let uses = uses.inspect(|reference| assert_eq!(text[reference.span], *declared.name));
            let details = [
                Some(format!("{} {}", declared.kind.get_noun(), &text[declared.span])),
                (!declared.parameters.is_empty()).then(|| format!("({})", declared.parameters.join(", "))),
                declared.ty.as_ref().map(|ty| format!(": {ty}")),
                declared.value.as_ref().map(|value| format!(" = {value}")),
                declared.scope.map(|scope| format!(" in «{}»", &text[scope])),
            ];
            format!(
                "{} {:?}\n",
                details.into_iter().flatten().join(""),
                uses.map(|reference| line(reference.span)).collect_vec()
            )
        });
    let others =
        index.references.iter().filter(|reference| !matches!(reference.to, Referent::Declaration(_)));
    format!(
        "{}{}\n",
        declared.collect::<String>(),
        others.map(|reference| format!("{:?}", reference.to)).join(" ")
    )
}

#[test]
fn a_valid_file_is_indexed() {
    let text = "game heap
const T = [1, 2]
state n
state last in {none, add} = none
def size(p) = p.n
move take(k in T): let rest = n - k; n = rest
move add: last = add
ask [size(p) for p in next(heap(n = 3)) if label(p) == W2] == [max(T)] or take(k = 1) in moves(1)
pool bets
outcome rain: staked = 1
ask profit(rain, 1) > 0 and verdict() == fair";
    expect![[r#"
        block heap(n, last) [8]
        constant T: list of whole numbers = [1, 2] [6, 8]
        field n: whole number [5, 6, 6, 8]
        field last: symbol = none [7]
        symbol none [4]
        function size(p): whole number [8]
        parameter p: position in «def size(p) = p.n» [5]
        move take(k in T) [8]
        parameter k: whole number in «): let rest = n - k; n = rest» [6, 8]
        variable rest: whole number in «; n = rest» [6]
        move add [4, 7]
        variable p: position in «[size(p) for p in next(heap(n = 3)) if label(p) == W2]» [8, 8]
        block bets []
        outcome rain [11]
        SolverFunction("next") SolverFunction("label") Builtin("W") Builtin("max") SolverFunction("moves") SolverStatement("outcome") SolverKey("outcome", "staked") SolverFunction("profit") SolverFunction("verdict") SolverSymbol("fair")
    "#]].assert_eq(&render_index(text));
}

#[test]
fn a_file_with_errors_is_indexed() {
    let text = "const T = 5
state n
def f(k) = oops(k) + n +* T
move when wrong(n, T) and n > f(: n -= 1
move step(k in 1..T) when nope(k): n -= k";
    expect![[r#"
        constant T: whole number = 5 [5]
        field n: whole number [5]
        function f []
        move step(k in 1..T) []
        parameter k: whole number in «) when nope(k): n -= k» [5, 5]

    "#]]
    .assert_eq(&render_index(text));
}
