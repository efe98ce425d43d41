//! Number formats and messages that several views share.

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Anchor, Fault};
use num_traits::Zero;

use crate::number::{Number, from_integer, to_float, to_value};
use crate::plan::AllocationError;
use crate::pool::{NoOptimum, Outcome, Pool};
use crate::search::MAX_STEP_COUNT;

/// Formats `amount` exactly if it has at most six decimals, and rounded otherwise.
pub(super) fn format_amount(amount: &Number) -> String {
    if (amount * from_integer(1_000_000)).is_integer() {
        to_value(amount).to_string()
    } else {
        format_rounded(to_float(amount))
    }
}

/// Formats `number` with at least two decimals and at least three significant digits.
pub(super) fn format_rounded(number: f64) -> String {
    if number == 0.0 {
        return "0".into();
    }
    let decimal_count = (2.0 - number.abs().log10().floor()).max(2.0) as usize;
    format!("{number:.decimal_count$}")
}

pub(super) fn format_percent(fraction: &Number) -> String {
    format!("{}%", format_amount(&(fraction * from_integer(100))))
}

pub(super) fn format_share(pool: &Pool, outcome: &Outcome) -> String {
    format_percent(&if pool.total.is_zero() { Number::zero() } else { &outcome.staked / &pool.total })
}

/// Returns a sentence, without a full stop, that compares the share of `outcome` in the pool with its chance.
pub(crate) fn compare_share_and_chance(pool: &Pool, outcome: &Outcome) -> Message {
    let (share, chance) = (format_share(pool, outcome), format_percent(&outcome.chance));
    if pool.has_take() {
        let net_chance = format_percent(&pool.compute_net_chance(outcome));
        message!("comparison-with-take", outcome = outcome.name, share, chance, net_chance)
    } else {
        message!("comparison", outcome = outcome.name, share, chance)
    }
}

/// Returns the value of the `$missing` selector in the catalog.
pub(super) fn get_missing_limits_selector(no_optimum: &NoOptimum) -> &'static str {
    match (no_optimum.needs_minimum, no_optimum.needs_budget) {
        (Some(_), true) => "both",
        (Some(_), false) => "minimum",
        (None, _) => "budget",
    }
}

pub(crate) fn create_allocation_fault(pool: &Pool, error: &AllocationError) -> Fault {
    let exponent = MAX_STEP_COUNT.log10().round() as u32;
    let (message, help) = match error {
        AllocationError::NoOptimum(no_optimum) => return create_no_optimum_fault(pool, no_optimum),
        AllocationError::StepTooSmall if pool.stake_limits.step.is_some() => {
            (message!("step-too-small", exponent), message!("step-too-small-help"))
        }
        AllocationError::StepTooSmall => {
            (message!("minimum-too-small", exponent), message!("minimum-too-small-help"))
        }
        AllocationError::WorkLimitExceeded => (message!("work-limit"), message!("work-limit-help")),
    };
    let anchor = pool.stake_limits.statement.map_or(Anchor::Header, Anchor::Statement);
    Fault::new(Code::TooLarge, message).with_help(help).at(anchor)
}

pub(crate) fn create_no_optimum_fault(pool: &Pool, no_optimum: &NoOptimum) -> Fault {
    let unbacked_name = no_optimum.needs_minimum.map(|index| &pool.outcomes[index].name);
    let message = match (unbacked_name, no_optimum.needs_budget) {
        (Some(outcome), true) => message!("missing-minimum-and-budget", outcome),
        (Some(outcome), false) => message!("missing-minimum", outcome),
        (None, _) => message!("missing-budget"),
    };
    let mut fault = Fault::new(Code::NoValue, message);
    fault.help.extend(unbacked_name.map(|_| message!("missing-minimum-help")));
    fault.help.extend(no_optimum.needs_budget.then(|| message!("missing-budget-help")));
    fault
}

/// Returns the message and the help of `fault` as sentences.
pub(super) fn format_fault_as_paragraph(fault: &Fault) -> Message {
    Message::join([&fault.message].into_iter().chain(&fault.help).map(Message::to_sentence), " ")
}
