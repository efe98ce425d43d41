//! The report on a block: counts, starts, hints and findings.

mod compilation;
mod findings;
mod hints;
mod label_groups;
mod starts;

use gamespec_diagnostic::{Message, message};
use gamespec_engine::OutcomeCounts;
use gamespec_model::{Anchor, Host, Stop, Value};
use gamespec_plugin::{Hint, Note, Report, Shape};

use self::compilation::report_interpreted_rules;
use self::findings::report_unknown_start;
use crate::present::messages::format_outcome_counts;
use crate::present::pattern::build_pattern_hint;
use crate::present::session::GameSession;
use crate::query::analyzer::Reachability;

impl GameSession<'_> {
    pub(super) fn build_report(&self, host: &dyn Host) -> Report {
        let mut report = Report::default();
        match self.fill_report(&mut report, host) {
            Ok(()) => self.evaluator.extend_report(&mut report),
            Err(Stop::Fault(fault)) => {
                return Report { findings: vec![(*fault).into()], ..Report::default() };
            }
            Err(Stop::Unknown(reason)) => report.findings.extend(report_unknown_start(&reason, 0)),
        }
        report
    }

    fn fill_report(&self, report: &mut Report, host: &dyn Host) -> Result<(), Stop> {
        let roots = self.get_start_roots();
        report.findings.extend(self.report_undeclared_nodes());
        let Some(reachability) = self.get_reachability(self.context.block)? else {
            report.complete = report.findings.is_empty();
            report.findings.extend(self.report_missing_start());
            return self.add_node_hints(report);
        };
        let reachable_set = &*reachability.reachable_set;
        report.positions = Some(reachable_set.count_states());
        report.complete = reachability.require_complete().is_ok();
        if let Some(OutcomeCounts { won, lost, drawn, unknown }) = reachable_set.get_outcome_counts() {
            let counts = [("won", won), ("lost", lost), ("drawn", drawn), ("unknown", unknown)];
            report.facts.extend(counts.map(|(name, count)| (name, Value::Int(count as i64))));
        }
        self.report_starts(report, reachable_set)?;
        add_summarized_hint(report, build_header_hint(&reachability));
        if reachable_set.truncation().is_none() {
            report.findings.extend(self.report_unreached_nodes(reachable_set, report.complete));
        }
        if report.complete {
            report.findings.extend(self.report_unused_rules(reachable_set));
        }
        report.findings.extend(self.report_no_op_moves(reachable_set));
        report.findings.extend(report_interpreted_rules(self.context, roots.get_game(), reachable_set));
        self.add_node_hints(report)?;
        if let Some(pattern) = self.find_pattern(&reachability)? {
            add_summarized_hint(report, build_pattern_hint(roots.get_game(), &pattern));
        }
        for (hint, strategy) in self.build_strategy_hints(host)?.into_iter().zip(&roots.get_game().strategies)
        {
            let summary = message!("strategy-summary", strategy = strategy.name, result = hint.note.text);
            report.summary.push(Shape::Text(summary));
            report.hints.push(hint);
        }
        Ok(())
    }
}

/// Adds `hint` to `report`, and its details to the summary.
fn add_summarized_hint(report: &mut Report, hint: Hint) {
    report.summary.extend(hint.note.details.clone());
    report.hints.push(hint);
}

fn build_header_hint(reachability: &Reachability) -> Hint {
    let (count, is_exact) =
        (reachability.reachable_set.count_states(), reachability.require_complete().is_ok());
    let outcomes = reachability.reachable_set.get_outcome_counts().map(format_outcome_counts);
    let sentences = [message!("reachable-count", count, is_exact)]
        .into_iter()
        .chain(outcomes.iter().map(|outcomes| message!("reachable-outcomes", outcomes)));
    let details = vec![Shape::Text(Message::join(sentences, " "))];
    let text = Message::join([message!("position-count", count, is_exact)].into_iter().chain(outcomes), ": ");
    Hint { anchor: Anchor::Header, note: Note { text, details }, offers: Vec::new() }
}
