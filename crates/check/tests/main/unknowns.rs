//! Three-valued logic: a known answer is the same for every assignment of the unknown values.

use gamespec_model::{Evaluator, Host, Label, Position, Stop, UnknownReason, Value};

use crate::support::compile_question;

/// Position 0 loses and 1 wins. The others win as the bits of the mask say, or else are unknown.
struct PartialHost(Option<u32>);

impl PartialHost {
    fn is_winning(&self, position: &Position) -> Result<bool, Stop> {
        let n = position.state().cells[0];
        let unknown = || {
            UnknownReason { message: format!("{n} is open").into(), help: Vec::new(), is_reported: false }
                .into()
        };
        if n < 2 { Ok(n == 1) } else { self.0.map(|mask| mask >> (n - 2) & 1 == 1).ok_or_else(unknown) }
    }
}

impl Host for PartialHost {
    fn call(&self, function: &'static str, arguments: &[Value]) -> Result<Value, Stop> {
        let position = &arguments[0].as_parts()?[0];
        match function {
            "label" => Ok(Value::LabelOf(position.clone())),
            "plies" => self.is_winning(position).map(|wins| Value::Int(wins.into())),
            _ => self.is_winning(position).map(Value::Bool),
        }
    }

    fn resolve_label(&self, position: &Position, against: Option<Label>) -> Result<Value, Stop> {
        let label =
            if self.is_winning(position)? { Label::from_win_plies(1) } else { Label::from_loss_plies(0) };
        Ok(against.map_or(Value::Label(label), |other| Value::Bool(label.matches(other))))
    }

    fn explain_call(&self, _: &'static str, _: &[Value]) -> Vec<gamespec_diagnostic::Message> {
        Vec::new()
    }

    fn poll(&self) {}
}

fn make_evaluator(expr: &str) -> impl Fn(Option<u32>) -> String + use<> {
    let question =
        compile_question(&format!("state n\nmove go(xs in [[1]]): n = 0\ndef second(a, b) = b\nask {expr}"));
    move |mask| match Evaluator::run(&question.program, &PartialHost(mask), 100_000) {
        Ok(value) => value.to_string(),
        Err(Stop::Unknown(_)) => "?".into(),
        Err(Stop::Fault(fault)) => fault.code.to_string(),
    }
}

#[test]
fn a_known_operand_can_determine_the_result() {
    for (expr, expected) in [
        ("winning(2) or winning(1)", "true"),
        ("winning(2) and winning(0)", "false"),
        ("winning(2) and winning(1)", "?"),
        ("not winning(2)", "?"),
        ("any(winning(k) for k in [2, 1])", "true"),
        ("all(winning(k) for k in [2, 0])", "false"),
        ("all(k > 0 for k in 1..3 if winning(k))", "true"),
        ("any(k > 1 for k in 1..3 if winning(k))", "?"),
        ("min(k for k in 0..3 if winning(k))", "1"),
        ("max(k for k in 0..3 if winning(k))", "?"),
        ("count(winning(k) for k in 0..2)", "?"),
        ("[k for k in 0..2 if winning(k)]", "?"),
        ("[label(k) for k in 0..2]", "[L0, W1, ?]"),
        ("len([winning(k) for k in 0..2])", "3"),
        ("[plies(2), 1] == [0, 2]", "false"),
        ("label(1) in {label(2), W}", "true"),
        ("true > winning(2)", "?"),
        ("go([plies(2)])", "?"),
        ("second(plies(2), 5)", "5"),
        ("winning(2) or 1 // 0 == 0", "?"),
        ("winning(0) or 1 // 0 == 0", "division-by-zero"),
    ] {
        assert_eq!(make_evaluator(expr)(None), expected, "{expr}");
    }
}

fn generate_number(random: &mut fastrand::Rng, depth: u32) -> String {
    match random.u32(..if depth == 0 { 3 } else { 9 }) {
        0 => random.u32(..4).to_string(),
        1 => "k".into(),
        2 => format!("plies({})", random.u32(..4)),
        3 => format!("({} + {})", generate_number(random, depth - 1), generate_number(random, depth - 1)),
        4 => format!(
            "({} if {} else 1)",
            generate_number(random, depth - 1),
            generate_condition(random, depth - 1)
        ),
        5 => {
            format!("second({}, {})", generate_number(random, depth - 1), generate_number(random, depth - 1))
        }
        6 => format!("sorted({})[0]", generate_list(random, depth - 1)),
        _ => format!(
            "{}({})",
            random.choice(["min", "max", "sum", "len"]).unwrap(),
            generate_list(random, depth - 1)
        ),
    }
}

fn generate_list(random: &mut fastrand::Rng, depth: u32) -> String {
    match random.u32(..3) {
        0 => format!("[{}, {}]", generate_number(random, depth), generate_number(random, depth)),
        1 => format!(
            "[{} for k in 0..3 if k == 1 or {}]",
            generate_number(random, depth),
            generate_condition(random, depth)
        ),
        _ => format!(
            "({} for k in 0..3 if k == 1 or {})",
            generate_number(random, depth),
            generate_condition(random, depth)
        ),
    }
}

fn generate_condition(random: &mut fastrand::Rng, depth: u32) -> String {
    let inner = depth.saturating_sub(1);
    match random.u32(..if depth == 0 { 3 } else { 9 }) {
        0 => "winning(k)".into(),
        1 => format!("(label({}) == W)", random.u32(..4)),
        2 => "(k < 2)".into(),
        3 => format!("(not {})", generate_condition(random, inner)),
        4 => format!(
            "({} {} {})",
            generate_condition(random, inner),
            random.choice(["and", "or"]).unwrap(),
            generate_condition(random, inner)
        ),
        5 => format!(
            "({} <= {} < {})",
            generate_number(random, inner),
            generate_number(random, inner),
            generate_number(random, inner)
        ),
        6 => format!("({} in {})", generate_number(random, inner), generate_list(random, inner)),
        7 => format!(
            "({} {} {})",
            generate_list(random, inner),
            random.choice(["==", "<"]).unwrap(),
            generate_list(random, inner)
        ),
        _ => {
            let (item, filter) = (generate_condition(random, inner), generate_condition(random, inner));
            format!("{}({item} for k in 0..3 if {filter})", random.choice(["any", "all"]).unwrap())
        }
    }
}

#[test]
fn a_known_answer_holds_for_every_assignment_of_unknowns() {
    let mut known = 0;
    for seed in 0..1500 {
        let expr =
            format!("[{} for k in [2]][0]", generate_condition(&mut fastrand::Rng::with_seed(seed), 3));
        let answer = make_evaluator(&expr);
        let partial = answer(None);
        if partial != "?" {
            known += 1;
            (0..4).for_each(|mask| assert_eq!(answer(Some(mask)), partial, "seed {seed}: {expr}"));
        }
    }
    assert!(known > 300, "only {known} were known");
}
