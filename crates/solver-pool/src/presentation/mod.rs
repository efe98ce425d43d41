//! Converts the results for a pool to a report, hovers and views.

mod facts;
mod messages;
mod outcome;
mod picture;
mod summary;

use std::cmp::Reverse;

use gamespec_diagnostic::message;
use gamespec_model::{Anchor, Fault};
use gamespec_plugin::{Cell, Finding, Hint, Note, QuickFix, Report, Shape, Table};
use itertools::Itertools;

use crate::kelly::Kelly;
use crate::plan::{AllocationError, Plan};
use crate::pool::Pool;
pub(crate) use facts::compute_total;
pub(crate) use messages::{compare_share_and_chance, create_allocation_fault, create_no_optimum_fault};
use messages::{format_amount, format_percent, format_rounded, format_share};

/// The number of outcomes in a summary, a hover or a worked solution.
const MAX_SUMMARY_ROWS: usize = 20;

pub(crate) struct PoolPresenter<'a> {
    pub name: &'a str,
    pub pool: &'a Pool,
    pub allocation: &'a Result<Plan, AllocationError>,
    /// `None` if the pool has no bankroll.
    pub kelly: Option<Result<&'a Kelly, Fault>>,
}

impl PoolPresenter<'_> {
    pub(crate) fn build_report(&self, poll: &dyn Fn()) -> Report {
        let summary = self.build_overview();
        let note = Note { text: self.format_headline(), details: summary.clone() };
        let mut hints = vec![Hint { anchor: Anchor::Header, note, offers: self.list_quick_fixes() }];
        hints.extend(
            (0..self.pool.outcomes.len()).inspect(|_| poll()).map(|index| self.build_outcome_hint(index)),
        );
        // `NoOptimum` is a result of the block. It is an error only in a question that needs the optimum.
        let findings = match self.allocation {
            Ok(_) | Err(AllocationError::NoOptimum(_)) => Vec::new(),
            Err(error) => vec![Finding::from(create_allocation_fault(self.pool, error))],
        };
        Report {
            complete: findings.is_empty(),
            facts: self.list_facts(),
            summary,
            hints,
            findings,
            ..Report::default()
        }
    }

    pub(crate) fn build_overview(&self) -> Vec<Shape> {
        let mut shapes = vec![Shape::Text(self.format_conclusion()), self.build_table(MAX_SUMMARY_ROWS)];
        shapes.extend(self.list_notes().map(Shape::Text));
        shapes
    }

    pub(crate) fn build_explanation(&self) -> Vec<Shape> {
        let pool = self.pool;
        let (total, payout) = (format_amount(&pool.total), format_percent(&pool.payout_ratio));
        let mut shapes = vec![
            Shape::Heading(message!("explanation-title", name = self.name)),
            Shape::Text(message!("explanation-setting", total, count = pool.outcomes.len(), payout)),
            Shape::Text(message!("explanation-single-bet")),
        ];
        for index in self.select_outcomes(MAX_SUMMARY_ROWS) {
            shapes.push(Shape::Heading(message!(
                "explanation-outcome-title",
                name = pool.outcomes[index].name
            )));
            shapes.extend(self.describe_outcome(index));
        }
        shapes.push(Shape::Heading(message!("explanation-allocation-title")));
        if !pool.stake_limits.is_fixed {
            shapes.push(Shape::Text(message!("explanation-allocation")));
        }
        shapes.extend(self.build_overview());
        shapes
    }

    pub(crate) fn build_table(&self, max_rows: usize) -> Shape {
        let (pool, plan) = (self.pool, self.allocation.as_ref().ok());
        let kelly = self.kelly.as_ref().and_then(|kelly| kelly.as_ref().ok());
        let mut header = vec![
            message!("column-outcome"),
            message!("column-staked"),
            message!("column-share"),
            message!("column-chance"),
            message!("column-underrated"),
        ];
        header.extend(plan.map(|_| message!("column-best-stake")));
        header.extend(kelly.map(|_| message!("column-kelly-stake")));
        let build_row = |index: usize| {
            let outcome = &pool.outcomes[index];
            let mut row: Vec<Cell> = vec![
                outcome.name.to_string().into(),
                format_amount(&outcome.staked).into(),
                format_share(pool, outcome).into(),
                format_percent(&outcome.chance).into(),
                if pool.is_underrated(outcome) { message!("cell-yes") } else { message!("cell-no") }.into(),
            ];
            row.extend(plan.map(|plan| format_amount(&plan.stakes[index]).into()));
            row.extend(kelly.map(|kelly| format_rounded(kelly.stakes[index]).into()));
            row
        };
        let rows = self.select_outcomes(max_rows).map(build_row).collect_vec();
        let omitted_count = pool.outcomes.len() - rows.len();
        let caption = (omitted_count > 0).then(|| message!("omitted-outcomes", count = omitted_count));
        Shape::Table(Table { header, rows, caption })
    }

    /// Returns the indices of up to `max_count` outcomes in ascending order. Outcomes with larger stakes are
    /// preferred, and then underrated ones.
    fn select_outcomes(&self, max_count: usize) -> impl Iterator<Item = usize> {
        let get_priority = |&index: &usize| {
            let stake = self.allocation.as_ref().ok().map(|plan| &plan.stakes[index]);
            Reverse((stake, self.pool.is_underrated(&self.pool.outcomes[index])))
        };
        (0..self.pool.outcomes.len()).sorted_by_cached_key(get_priority).take(max_count).sorted()
    }

    fn list_quick_fixes(&self) -> Vec<QuickFix> {
        let Err(AllocationError::NoOptimum(no_optimum)) = self.allocation else { return Vec::new() };
        let after = self.pool.outcomes.last().map(|outcome| Anchor::Statement(outcome.statement));
        let minimum_fix = no_optimum.needs_minimum.map(|_| {
            let (title, statement) = (message!("missing-minimum-fix"), "stake min = 1".into());
            match self.pool.stake_limits.statement {
                Some(index) => QuickFix::Replace { title, anchor: Anchor::Statement(index), statement },
                None => QuickFix::Add { title, after, statement },
            }
        });
        let budget_fix = no_optimum.needs_budget.then(|| QuickFix::Add {
            title: message!("missing-budget-fix"),
            after,
            statement: "budget 100".into(),
        });
        minimum_fix.into_iter().chain(budget_fix).collect()
    }
}
