//! Converts a solution to a report, hovers and views.

mod messages;
mod number_format;
mod picture;

use gamespec_diagnostic::{Message, message};
use gamespec_model::Anchor;
use gamespec_plugin::{Cell, Hint, Note, Report, Shape, Table};
use itertools::Itertools;

use crate::problem::Agent;
use crate::solution::Solution;
use crate::trials::Trial;
use messages::{MAX_LISTED_NAMES, quote_name};
use number_format::format_rounded;

impl Solution {
    pub(crate) fn build_report(&self) -> Report {
        let summary = self.build_overview();
        let create_hint =
            |anchor, text, details| Hint { anchor, note: Note { text, details }, offers: Vec::new() };
        let mut hints = vec![create_hint(Anchor::Header, self.format_headline(), summary.clone())];
        for (index, &Agent { statement, .. }) in self.problem.pursuers.iter().enumerate() {
            if let Some(role) = self.describe_role(index, str::to_owned) {
                hints.push(create_hint(
                    Anchor::Statement(statement),
                    role,
                    self.describe_statement(statement),
                ));
            }
        }
        Report { complete: true, facts: self.list_facts(), summary, hints, ..Report::default() }
    }

    pub(crate) fn build_overview(&self) -> Vec<Shape> {
        let mut shapes = vec![Shape::Text(self.format_conclusion())];
        shapes.extend(self.describe_method());
        shapes.extend(self.build_trial_table());
        shapes.push(Shape::Text(message!("assumptions")));
        shapes
    }

    pub(crate) fn build_explanation(&self, name: &str) -> Vec<Shape> {
        let mut shapes = vec![
            Shape::Heading(message!("explanation-title", name)),
            Shape::Text(self.describe_goal()),
            self.build_agent_table(),
            Shape::Heading(message!("explanation-answer-title")),
        ];
        shapes.extend(self.build_overview());
        let proof = self.list_proof_paragraphs();
        shapes.extend((!proof.is_empty()).then(|| Shape::Heading(message!("explanation-proof-title"))));
        shapes.extend(proof.into_iter().map(Shape::Text));
        shapes
    }

    pub(crate) fn build_tables(&self) -> Vec<Shape> {
        [self.build_agent_table()].into_iter().chain(self.build_trial_table()).collect()
    }

    pub(crate) fn describe_statement(&self, statement: usize) -> Vec<Shape> {
        let Some(agent) = self.problem.list_agents().find(|agent| agent.statement == statement) else {
            return vec![Shape::Text(self.describe_goal()), Shape::Text(self.format_conclusion())];
        };
        let pursuer = self.problem.pursuers.iter().position(|pursuer| pursuer.statement == statement);
        let opponents = if pursuer.is_some() { &self.problem.evaders } else { &self.problem.pursuers };
        let distances =
            opponents.iter().map(|other| (&other.name, (&other.start - &agent.start).to_float().length()));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(name, distance)| {
            let distance = format_rounded(distance);
            match pursuer {
                Some(_) => message!("nearest-evader", name, distance),
                None => message!("nearest-pursuer", name, distance),
            }
        });
        let role = pursuer.and_then(|index| self.describe_role(index, quote_name));
        let role = role.map(|role| message!("pursuer-role", name = agent.name, role));
        [role, nearest, Some(self.format_conclusion())].into_iter().flatten().map(Shape::Text).collect()
    }

    fn build_agent_table(&self) -> Shape {
        let build_row = |agent: &Agent, side: Message, role: Option<Message>| {
            let start = self.convert_point_to_value(agent.start.to_float()).to_string();
            [agent.name.to_string().into(), side, start.into(), role.unwrap_or_default()]
                .map(Cell::from)
                .to_vec()
        };
        let pursuer_rows = self.problem.pursuers.iter().enumerate().map(|(index, agent)| {
            build_row(agent, message!("side-pursuer"), self.describe_role(index, str::to_owned))
        });
        let evader_rows =
            self.problem.evaders.iter().map(|agent| build_row(agent, message!("side-evader"), None));
        let header = vec![
            message!("column-name"),
            message!("column-side"),
            message!("column-start"),
            message!("column-role"),
        ];
        Shape::Table(Table { header, rows: pursuer_rows.chain(evader_rows).collect(), caption: None })
    }

    fn build_trial_table(&self) -> Option<Shape> {
        let build_row = |trial: &Trial| {
            let captures = trial.captures.iter().take(MAX_LISTED_NAMES).map(|capture| {
                let (pursuer, evader) =
                    (&self.problem.pursuers[capture.pursuer], &self.problem.evaders[capture.evader]);
                message!("trial-capture", pursuer = pursuer.name, evader = evader.name)
            });
            let ellipsis = (trial.captures.len() > MAX_LISTED_NAMES).then(|| message!("trial-more-captures"));
            let (time, result) = match trial.duration {
                Some(time) => (format_rounded(time), Message::join_with_and(captures.chain(ellipsis))),
                None => ("?".into(), message!("trial-truncated")),
            };
            vec![trial.evader_policy.clone().into(), time.into(), result.into()]
        };
        let rows = self.trials.iter().map(build_row).collect_vec();
        let header = vec![message!("column-policy"), message!("column-time"), message!("column-result")];
        (!rows.is_empty()).then_some(Shape::Table(Table { header, rows, caption: None }))
    }
}
