//! The named results of one pool, and their totals over the pools of a file.

use gamespec_diagnostic::message;
use gamespec_model::{Real, UnknownReason, Value};
use gamespec_plugin::{NamedReport, Report, Shape, Total};

use super::PoolPresenter;
use super::messages::format_amount;
use crate::description::KIND;
use crate::number::{Number, sum, to_value};
use crate::plan::Plan;

const PROFIT_FACT: &str = "best_profit";
const STAKE_FACT: &str = "total_stake";

impl PoolPresenter<'_> {
    pub(super) fn list_facts(&self) -> Vec<(&'static str, Value)> {
        let outcomes = &self.pool.outcomes;
        let read_plan =
            |read: fn(&Plan) -> Value| self.allocation.as_ref().map_or_else(|_| create_unknown_value(), read);
        let mut facts = vec![
            ("outcomes", Value::list(outcomes.iter().map(|outcome| Value::Symbol(outcome.name.clone())))),
            (
                "underrated",
                Value::list(outcomes.iter().map(|outcome| Value::Bool(self.pool.is_underrated(outcome)))),
            ),
            ("best_stakes", read_plan(|plan| Value::list(plan.stakes.iter().map(to_value)))),
            (STAKE_FACT, read_plan(|plan| to_value(&plan.total_stake))),
            (PROFIT_FACT, read_plan(|plan| to_value(&plan.profit))),
        ];
        if let Some(kelly) = &self.kelly {
            let [stakes, growth] = match kelly {
                Ok(kelly) => [kelly.convert_stakes_to_value(), Value::Real(Real::Approximate(kelly.growth))],
                Err(_) => [create_unknown_value(), create_unknown_value()],
            };
            facts.extend([("kelly_stakes", stakes), ("kelly_log_growth", growth)]);
        }
        facts
    }
}

/// Sums the stakes and expected profits of `blocks` as independent events. Returns `None` for fewer than two.
pub(crate) fn compute_total(blocks: &[NamedReport<'_>]) -> Option<Total> {
    let count @ 2.. = blocks.len() else { return None };
    let sum_fact = |key| {
        let terms = blocks
            .iter()
            .map(|&(name, report)| report.and_then(|report| get_numeric_fact(report, key)).ok_or(name));
        terms.collect::<Result<Vec<_>, _>>().map(sum)
    };
    let (values, text) = match sum_fact(STAKE_FACT).and_then(|stake| Ok((stake, sum_fact(PROFIT_FACT)?))) {
        Ok((stake, profit)) => (
            [to_value(&stake), to_value(&profit)],
            message!("total", count, stake = format_amount(&stake), profit = format_amount(&profit)),
        ),
        Err(name) => {
            ([create_unknown_value(), create_unknown_value()], message!("total-unknown", count, name))
        }
    };
    let facts = [STAKE_FACT, PROFIT_FACT].into_iter().zip(values).collect();
    Some(Total { kind: KIND.word, facts, summary: vec![Shape::Text(text)] })
}

fn get_numeric_fact(report: &Report, key: &str) -> Option<Number> {
    let (_, value) = report.facts.iter().find(|(name, _)| *name == key)?;
    Some(value.as_real().ok()?.to_rational())
}

fn create_unknown_value() -> Value {
    Value::Unknown(
        UnknownReason { message: message!("no-best-stakes"), help: Vec::new(), is_reported: true }.into(),
    )
}
