use gamespec_model::Type;
use gamespec_plugin::Function;

/// Returns the functions that [`GameSession`](crate::GameSession) evaluates, for the description of every game solver.
/// Each `doc` is an id in the catalog of [`get_catalog`](crate::get_catalog).
pub fn list_functions() -> Vec<Function> {
    let describe = |name, result, doc, example| Function {
        name,
        parameters: vec![("position", Type::Position)],
        result,
        doc,
        example,
    };
    let prepend = |parameter, ty, mut function: Function| {
        function.parameters.insert(0, (parameter, ty));
        function
    };
    vec![
        describe("label", Type::Label, "doc-label", "ask [s for s in 1..20 if label(s) == W2]"),
        describe("plies", Type::Int, "doc-plies", "ask plies(7)"),
        describe("winner", Type::Player, "doc-winner", "assert winner(7) == First"),
        describe("winning", Type::Bool, "doc-winning", "assert winning(7)"),
        describe("losing", Type::Bool, "doc-losing", "ask [s for s in 0..10 if losing(s)]"),
        describe("drawn", Type::Bool, "doc-drawn", "assert not drawn(7)"),
        describe("over", Type::Bool, "doc-over", "assert over(0)"),
        describe("moves", Type::list(Type::Move), "doc-moves", "ask moves(7)"),
        describe(
            "winning_moves",
            Type::list(Type::Move),
            "doc-winning-moves",
            "assert winning_moves(7) == [take(1)]",
        ),
        prepend(
            "move",
            Type::Move,
            describe("after", Type::Position, "doc-after", "assert losing(after(take(1), 7))"),
        ),
        describe("next", Type::list(Type::Position), "doc-next", "assert any(losing(p) for p in next(7))"),
        Function {
            parameters: Vec::new(),
            ..describe(
                "positions",
                Type::list(Type::Position),
                "doc-positions",
                "ask count(losing(p) for p in positions())",
            )
        },
        describe("reachable", Type::Bool, "doc-reachable", "assert reachable(3)"),
        prepend(
            "strategy",
            Type::Strategy,
            describe("wins_with", Type::Bool, "doc-wins-with", "assert wins_with(threes, 7)"),
        ),
        prepend(
            "strategy",
            Type::Strategy,
            describe(
                "second_wins_with",
                Type::Bool,
                "doc-second-wins-with",
                "assert second_wins_with(threes, 6)",
            ),
        ),
    ]
}
