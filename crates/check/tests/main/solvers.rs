//! Descriptions of mock solvers, with every kind of statement, function and symbol.

use gamespec_diagnostic::Code;
use gamespec_model::{Anchor, Fault, Statement, Type, Value};
use gamespec_plugin::{Description, Function, ItemForm, Kind, StatementForm, SymbolForm};

fn make_function(name: &'static str, parameters: &[(&'static str, Type)], result: Type) -> Function {
    Function { name, parameters: parameters.to_vec(), result, doc: "", example: "ask label(7)" }
}

fn make_statement_form(example: &'static str, items: &[(&'static str, Type, bool)]) -> StatementForm {
    let item = |&(key, ref ty, required): &(&'static str, Type, bool)| ItemForm {
        key: Some(key).filter(|key| !key.is_empty()),
        ty: ty.clone(),
        required,
        doc: "",
    };
    let word = example.split(' ').next().unwrap();
    let items = items.iter().map(item).collect();
    StatementForm { word, named: example.contains(':'), items, doc: "", example, expansion: None }
}

/// Expands `takes "13"` to a heap from which one or three may be taken.
fn expand_takes(_: &str, statement: &Statement) -> Result<String, Fault> {
    let Some((index, Value::Text(digits))) = statement.item(None) else {
        unreachable!("the item is required")
    };
    if !digits.chars().all(|digit| digit.is_ascii_digit()) {
        return Err(Fault::new(Code::InvalidValue, "only digits can stand here").at(Anchor::Item(0, index)));
    }
    Ok(digits.chars().fold("state n\n".into(), |text, k| text + &format!("move when n >= {k}: n -= {k}\n")))
}

fn describe_game_solver() -> Description {
    let p = || ("p", Type::Position);
    let on_position = [
        ("label", Type::Label),
        ("plies", Type::Int),
        ("grundy", Type::Int),
        ("winner", Type::Player),
        ("winning", Type::Bool),
        ("losing", Type::Bool),
        ("drawn", Type::Bool),
        ("over", Type::Bool),
        ("reachable", Type::Bool),
        ("moves", Type::list(Type::Move)),
        ("winning_moves", Type::list(Type::Move)),
        ("next", Type::list(Type::Position)),
        ("sure_winners", Type::list(Type::Player)),
    ];
    let mut functions = Vec::from(on_position.map(|(name, result)| make_function(name, &[p()], result)));
    functions.extend([
        make_function("positions", &[], Type::list(Type::Position)),
        make_function("period", &[], Type::Tuple(vec![Type::Int, Type::Int])),
        make_function("after", &[("m", Type::Move), p()], Type::Position),
        make_function("wins_with", &[("strategy", Type::Strategy), p()], Type::Bool),
        make_function(
            "can_make_win",
            &[("team", Type::list(Type::Player)), ("x", Type::Player), p()],
            Type::Bool,
        ),
    ]);
    let takes = StatementForm {
        expansion: Some(expand_takes),
        ..make_statement_form("takes \"13\"", &[("", Type::Text, true)])
    };
    Description {
        name: "games",
        summary: "",
        kind: Kind::GAME,
        statements: vec![takes],
        functions,
        symbols: Vec::new(),
    }
}

fn describe_pool_solver() -> Description {
    Description {
        name: "pools",
        summary: "",
        kind: Kind { word: "pool", doc: "", fractions: true },
        statements: vec![
            make_statement_form(
                "outcome rain: staked = 10",
                &[("staked", Type::Real, true), ("chance", Type::Real, false)],
            ),
            make_statement_form("take 15%", &[("", Type::Real, true)]),
            make_statement_form(
                "stake step = 1",
                &[("step", Type::Int, false), ("fixed", Type::Real, false)],
            ),
            make_statement_form("flag red: (0, 0)", &[("", Type::Point, true)]),
        ],
        functions: vec![
            make_function("profit", &[("outcome", Type::Declared("outcome")), ("n", Type::Real)], Type::Real),
            make_function("verdict", &[], Type::Symbol),
            make_function("direction", &[], Type::Point),
        ],
        symbols: vec![SymbolForm { name: "fair", doc: "" }],
    }
}

pub(crate) fn list_descriptions() -> Vec<Description> {
    vec![describe_game_solver(), describe_pool_solver()]
}
