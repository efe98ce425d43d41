//! The statements and functions of `pool` blocks. Each `doc` is an id in `locales/*/documentation.ftl`.

use gamespec_model::Type;
use gamespec_plugin::{Description, Function, ItemForm, Kind, StatementForm};

pub(crate) const KIND: Kind = Kind { word: "pool", doc: "doc-pool", fractions: true };

pub(crate) fn create_description() -> Description {
    Description {
        name: "pool",
        summary: "doc-pool-solver",
        kind: KIND,
        statements: list_statements(),
        functions: list_functions(),
        symbols: Vec::new(),
    }
}

fn list_statements() -> Vec<StatementForm> {
    let create_item = |key, required, doc| ItemForm { key, ty: Type::Real, required, doc };
    let create_statement = |word, items, doc, example| StatementForm {
        word,
        named: false,
        items,
        doc,
        example,
        expansion: None,
    };
    let outcome_items = vec![
        create_item(Some("staked"), true, "doc-outcome-staked"),
        create_item(Some("chance"), false, "doc-outcome-chance"),
    ];
    let stake_items = vec![
        create_item(Some("min"), false, "doc-stake-min"),
        create_item(Some("step"), false, "doc-stake-step"),
        create_item(Some("fixed"), false, "doc-stake-fixed"),
    ];
    let outcome_example = "outcome outsider: staked = 10, chance = 40%";
    vec![
        StatementForm {
            named: true,
            ..create_statement("outcome", outcome_items, "doc-pool-outcome", outcome_example)
        },
        create_statement("take", vec![create_item(None, true, "doc-take-value")], "doc-take", "take 15%"),
        create_statement(
            "budget",
            vec![create_item(None, true, "doc-budget-value")],
            "doc-budget",
            "budget 20",
        ),
        create_statement("stake", stake_items, "doc-stake", "stake min = 2, step = 1"),
        create_statement(
            "bankroll",
            vec![create_item(None, true, "doc-bankroll-value")],
            "doc-bankroll",
            "bankroll 100",
        ),
    ]
}

fn list_functions() -> Vec<Function> {
    const OUTCOME: (&str, Type) = ("outcome", Type::Declared("outcome"));
    let create_function =
        |name, parameters, result, doc, example| Function { name, parameters, result, doc, example };
    let (real_list, real_pair) = (Type::list(Type::Real), Type::Tuple(vec![Type::Real, Type::Real]));
    vec![
        create_function(
            "profit",
            vec![OUTCOME, ("stake", Type::Real)],
            Type::Real,
            "doc-profit",
            "ask profit(outsider, 20)",
        ),
        create_function(
            "best_stake",
            vec![OUTCOME],
            Type::Real,
            "doc-best-stake",
            "ask best_stake(outsider)",
        ),
        create_function("best_stakes", vec![], real_list.clone(), "doc-best-stakes", "ask best_stakes()"),
        create_function("best_profit", vec![], Type::Real, "doc-best-profit", "ask best_profit()"),
        create_function("kelly_stakes", vec![], real_list, "doc-kelly-stakes", "ask kelly_stakes()"),
        create_function(
            "underrated",
            vec![OUTCOME],
            Type::Bool,
            "doc-underrated",
            "ask underrated(outsider)",
        ),
        create_function("dead_zone", vec![OUTCOME], real_pair, "doc-dead-zone", "ask dead_zone(outsider)"),
    ]
}
