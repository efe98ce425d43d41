//! The hint and the hover of one outcome.

use gamespec_diagnostic::{Message, message};
use gamespec_model::Anchor;
use gamespec_plugin::{Cell, CellStyle, Hint, Note, Shape, Table};
use num_traits::{Signed, Zero};

use super::PoolPresenter;
use super::messages::{
    compare_share_and_chance, create_no_optimum_fault, format_amount, format_fault_as_paragraph,
    format_percent, format_rounded, format_share, get_missing_limits_selector,
};
use crate::number::{sum, to_float};
use crate::pool::Outcome;
use crate::single_bet::{self, Bet};

impl PoolPresenter<'_> {
    pub(super) fn build_outcome_hint(&self, index: usize) -> Hint {
        let outcome = &self.pool.outcomes[index];
        let (share, chance) = (format_share(self.pool, outcome), format_percent(&outcome.chance));
        let text = message!("outcome-hint", share, chance, advice = self.format_advice(index));
        let note = Note { text, details: self.describe_outcome(index) };
        Hint { anchor: Anchor::Statement(outcome.statement), note, offers: Vec::new() }
    }

    /// Describes the bet on outcome `index` in the best plan, or the best single bet if there is no such plan.
    fn format_advice(&self, index: usize) -> Message {
        let pool = self.pool;
        let Ok(plan) = self.allocation else {
            return match single_bet::find_best_bet(pool, index) {
                Ok(bet) if bet.stake.is_zero() => message!("advice-single-no-bet"),
                Ok(bet) => {
                    let (stake, profit) = (format_amount(&bet.stake), format_amount(&bet.profit));
                    message!("advice-single-stake", stake, profit)
                }
                Err(no_optimum) => {
                    message!("advice-no-optimum", missing = get_missing_limits_selector(&no_optimum))
                }
            };
        };
        let stake = &plan.stakes[index];
        if stake.is_zero() {
            return message!("advice-no-bet");
        }
        // The payout includes the other stakes of the plan.
        let payout = &pool.payout_ratio * (&pool.total + &plan.total_stake);
        let profit = sum([payout * pool.outcomes[index].compute_payout_share(stake), -stake]);
        let (is_loss, stake, profit) = (profit.is_negative(), format_amount(stake), format_amount(&profit));
        if is_loss {
            message!("advice-losing-stake", stake, profit)
        } else {
            message!("advice-stake", stake, profit)
        }
    }

    pub(crate) fn describe_outcome(&self, index: usize) -> Vec<Shape> {
        let (pool, outcome) = (self.pool, &self.pool.outcomes[index]);
        let comparison = compare_share_and_chance(pool, outcome);
        let mut shapes = vec![Shape::Text(match pool.is_underrated(outcome) {
            true => message!("outcome-underrated", comparison),
            false => message!("outcome-not-underrated", comparison),
        })];
        let best_bet = single_bet::find_best_bet(pool, index);
        if let Err(no_optimum) = &best_bet {
            shapes.push(Shape::Text(format_fault_as_paragraph(&create_no_optimum_fault(pool, no_optimum))));
        }
        shapes.extend(self.build_single_bet_table(outcome, best_bet.as_ref().ok()));
        if let Ok(plan) = self.allocation
            && !best_bet.is_ok_and(|bet| to_float(&bet.stake) == to_float(&plan.stakes[index]))
        {
            shapes.push(Shape::Text(message!("stake-in-plan", stake = format_amount(&plan.stakes[index]))));
        }
        shapes.extend(self.describe_dead_zone(outcome).map(Shape::Text));
        shapes
    }

    /// Compares `best_bet` with the notable points of the profit curve. Returns `None` if the table has no rows.
    fn build_single_bet_table(&self, outcome: &Outcome, best_bet: Option<&Bet>) -> Option<Shape> {
        let build_row = |title: Message, bet: &Bet| {
            let style = if bet.profit.is_positive() { CellStyle::Win } else { CellStyle::Plain };
            vec![
                title.into(),
                format_amount(&bet.stake).into(),
                Cell { text: format_amount(&bet.profit).into(), style },
            ]
        };
        let underrated_bet = best_bet.filter(|_| self.pool.is_underrated(outcome));
        let mut rows = Vec::from_iter(underrated_bet.map(|bet| build_row(message!("row-best-allowed"), bet)));
        let mut caption = None;
        if let Some(curve) = single_bet::compute_profit_curve(self.pool, outcome) {
            if best_bet == Some(&curve.peak) {
                rows = vec![build_row(message!("row-best"), &curve.peak)];
            } else {
                rows.push(build_row(message!("row-best-without-limits"), &curve.peak));
            }
            rows.push(build_row(message!("row-heuristic"), &curve.heuristic_bet));
            rows.push(build_row(
                message!("row-break-even"),
                &Bet { stake: curve.break_even, ..Bet::default() },
            ));
            let (max_profit, loss) = (&curve.peak.profit, &curve.peak.profit - &curve.heuristic_bet.profit);
            caption = max_profit.is_positive().then(|| {
                let percent = format_rounded(100.0 * to_float(&loss) / to_float(max_profit));
                message!("heuristic-loss", loss = format_amount(&loss), percent)
            });
        }
        let header =
            vec![message!("column-single-bet"), message!("column-stake"), message!("column-expected-profit")];
        (!rows.is_empty()).then_some(Shape::Table(Table { header, rows, caption }))
    }

    pub(super) fn describe_dead_zone(&self, outcome: &Outcome) -> Option<Message> {
        let (low, high) = self.pool.find_dead_zone(outcome)?;
        let (low, high) = (format_percent(&low), format_percent(&high));
        let stake = format_amount(&self.pool.stake_limits.min_stake);
        Some(message!("dead-zone", stake, outcome = outcome.name, low, high))
    }
}
