//! The statements, functions and symbols of `pursuit` blocks. Each `doc` is an id in `locales/*/documentation.ftl`.

use gamespec_model::Type;
use gamespec_plugin::{Description, Function, ItemForm, Kind, StatementForm, SymbolForm};

pub(crate) fn create_description() -> Description {
    let create_agent_statement = |word, doc, example| StatementForm {
        word,
        named: true,
        items: vec![ItemForm { key: None, ty: Type::Point, required: true, doc: "doc-start-point" }],
        doc,
        example,
        expansion: None,
    };
    let create_option = |key, ty, doc| ItemForm { key: Some(key), ty, required: false, doc };
    let create_function =
        |name, result, doc, example| Function { name, parameters: Vec::new(), result, doc, example };
    Description {
        name: "pursuit",
        summary: "doc-pursuit-solver",
        kind: Kind { word: "pursuit", doc: "doc-pursuit", fractions: true },
        statements: vec![
            create_agent_statement("pursuer", "doc-pursuer", "pursuer p1: (2, 0)"),
            create_agent_statement("evader", "doc-evader", "evader e: (0, 0)"),
            StatementForm {
                word: "goal",
                named: false,
                items: vec![
                    create_option("captures", Type::Int, "doc-goal-captures"),
                    create_option("distinct", Type::Bool, "doc-goal-distinct"),
                ],
                doc: "doc-goal",
                example: "goal captures = 2, distinct = true",
                expansion: None,
            },
        ],
        functions: vec![
            create_function("verdict", Type::Symbol, "doc-pursuit-verdict", "ask verdict()"),
            create_function("delta", Type::Real, "doc-delta", "ask delta()"),
            create_function("time_bound", Type::Real, "doc-time-bound", "ask time_bound()"),
            create_function(
                "escape_direction",
                Type::Point,
                "doc-escape-direction",
                "ask escape_direction()",
            ),
        ],
        symbols: vec![
            SymbolForm { name: "capture", doc: "doc-capture" },
            SymbolForm { name: "escape", doc: "doc-escape" },
            SymbolForm { name: "undecided", doc: "doc-pursuit-undecided" },
        ],
    }
}
