//! The messages that describe the verdict, the strategy and its proof.

use gamespec_diagnostic::{Message, message};
use gamespec_plugin::Shape;
use itertools::Itertools;
use num_traits::Signed;

use super::number_format::format_with_rounding;
use crate::solution::{Solution, to_real_value};
use crate::solve::{Direct, Elimination, Escape, Method, Relay, Verdict};

/// A list gives this many names, and then the number of the others.
pub(super) const MAX_LISTED_NAMES: usize = 6;
/// A direction with a greater coordinate is formatted as a rounded unit vector.
const MAX_EXACT_COORDINATE: u32 = 9999;

/// Marks `name` as code, which paragraphs support and hints and table cells do not.
pub(super) fn quote_name(name: &str) -> String {
    format!("`{name}`")
}

impl Solution {
    pub(super) fn describe_goal(&self) -> Message {
        match self.problem.required_captures {
            1 => message!("goal-single"),
            count if self.problem.distinct || self.problem.evaders.len() == 1 => {
                message!("goal-distinct", count)
            }
            count => message!("goal-multiple", count),
        }
    }

    pub(super) fn format_headline(&self) -> Message {
        match &self.verdict {
            Verdict::Capture(strategy) => match (&strategy.method, strategy.compute_time_bound()) {
                (Method::Immediate, _) => message!("headline-immediate"),
                (_, Some(time)) => message!("headline-capture", time = format_with_rounding(time, f64::ceil)),
                (_, None) => message!("headline-capture-unbounded"),
            },
            Verdict::Escape(escape) => message!("headline-escape", direction = self.format_direction(escape)),
            Verdict::Undecided => message!("headline-undecided"),
        }
    }

    pub(super) fn format_conclusion(&self) -> Message {
        let captures = message!("required-captures", count = self.problem.required_captures);
        let evader_count = self.problem.evaders.len();
        match &self.verdict {
            Verdict::Capture(strategy) => match (&strategy.method, strategy.compute_time_bound()) {
                (Method::Immediate, _) => message!("conclusion-immediate", captures),
                (_, Some(time)) => {
                    let time = format_with_rounding(time, f64::ceil);
                    message!("conclusion-capture", captures, time, evader_count)
                }
                (_, None) => message!("conclusion-capture-unbounded", captures, evader_count),
            },
            Verdict::Escape(escape) => {
                message!(
                    "conclusion-escape",
                    captures,
                    direction = self.format_direction(escape),
                    evader_count
                )
            }
            Verdict::Undecided => message!("conclusion-undecided", captures),
        }
    }

    /// Describes the captures at time 0, and then the strategy or the escape.
    pub(super) fn describe_method(&self) -> Vec<Shape> {
        let initial_captors = (0..self.problem.pursuers.len())
            .filter(|&pursuer| self.find_coincident_evader(pursuer).is_some())
            .collect_vec();
        let mut shapes = Vec::new();
        if !initial_captors.is_empty() {
            let pursuers = self.format_pursuer_names(&initial_captors);
            shapes.push(Shape::Text(message!("initial-captures", pursuers)));
        }
        match &self.verdict {
            Verdict::Capture(strategy) => match &strategy.method {
                Method::Immediate => {}
                Method::Direct(direct) => shapes.push(Shape::Text(self.describe_direct_strategy(direct))),
                Method::Relay(relay) => shapes.extend(self.describe_relay(relay)),
                Method::Elimination(elimination) => {
                    shapes.push(Shape::Text(self.describe_elimination(elimination)))
                }
            },
            Verdict::Escape(escape) => shapes.push(Shape::Text(self.describe_escape(escape))),
            Verdict::Undecided => {}
        }
        shapes
    }

    /// Returns a short description of what `pursuer` does, with evaders' names formatted by `format_name`.
    pub(super) fn describe_role(&self, pursuer: usize, format_name: fn(&str) -> String) -> Option<Message> {
        let format_evader = |index: usize| format_name(&self.problem.evaders[index].name);
        let coincident_evader = self.find_coincident_evader(pursuer);
        let role = match &self.verdict {
            Verdict::Capture(strategy) => match &strategy.method {
                Method::Direct(direct) => {
                    let target = direct.targets.iter().find(|(index, _)| *index == pursuer);
                    target.map(|&(_, evader)| message!("role-direct", evader = format_evader(evader)))
                }
                Method::Relay(relay) if relay.spare == pursuer => {
                    Some(message!("role-relay-spare", evader = format_evader(relay.evaders[1])))
                }
                Method::Relay(relay) if relay.team.contains(&pursuer) => {
                    Some(message!("role-team", evader = format_evader(relay.evaders[0])))
                }
                Method::Elimination(plan) if plan.spares.contains(&pursuer) => Some(message!("role-spare")),
                Method::Elimination(plan) if plan.team.contains(&pursuer) => {
                    Some(message!("role-team", evader = format_evader(plan.evaders[0])))
                }
                _ => None,
            },
            Verdict::Escape(escape) => match escape.max_captures[pursuer] {
                0 => coincident_evader.is_none().then(|| message!("role-behind")),
                count => Some(message!("role-ahead", count)),
            },
            Verdict::Undecided => None,
        };
        let initial_capture =
            coincident_evader.map(|evader| message!("role-initial-capture", evader = format_evader(evader)));
        Some(Message::join(initial_capture.into_iter().chain(role), "; ")).filter(|role| !role.is_empty())
    }

    pub(super) fn list_proof_paragraphs(&self) -> Vec<Message> {
        let strategy = match &self.verdict {
            Verdict::Capture(strategy) => strategy,
            Verdict::Escape(_) => return vec![message!("proof-escape")],
            Verdict::Undecided => return vec![message!("proof-undecided")],
        };
        let proof = match &strategy.method {
            Method::Immediate => return Vec::new(),
            Method::Direct(direct) => {
                message!("proof-direct", delta = format_delta(direct), count = direct.targets.len())
            }
            Method::Relay(_) => message!("proof-relay"),
            Method::Elimination(_) => message!("proof-elimination"),
        };
        vec![message!("proof-approach"), proof]
    }

    fn describe_direct_strategy(&self, direct: &Direct) -> Message {
        let delta = format_delta(direct);
        if self.problem.evaders.iter().map(|evader| &evader.start).all_equal() {
            return message!(
                "direct-one-site",
                delta,
                time = format_with_rounding(direct.radius, f64::floor)
            );
        }
        let groups = direct.targets.iter().map(|&(pursuer, evader)| (evader, pursuer)).into_group_map();
        let assignments = groups.iter().sorted().map(|(&evader, pursuers)| {
            let (pursuers, evader) = (self.format_pursuer_names(pursuers), self.format_evader_name(evader));
            message!("direct-assignment", pursuers, evader)
        });
        message!("direct-several-sites", assignments = Message::join(assignments, "; "), delta)
    }

    fn describe_relay(&self, relay: &Relay) -> [Shape; 2] {
        let [first, second] = relay.evaders.map(|evader| self.format_evader_name(evader));
        let (team, spare) =
            (self.format_pursuer_names(&relay.team), self.format_pursuer_names(&[relay.spare]));
        let [y1, y2] = relay.evaders.map(|evader| self.problem.evaders[evader].start.to_float());
        let format_offset =
            |factor: f64| self.convert_point_to_value((y2 - y1) * (factor * relay.parameters.mu)).to_string();
        let denominator = relay.parameters.eta.recip().to_string();
        let mut steps = vec![
            message!("relay-approach", team, spare, first, second, offset = format_offset(1.0)),
            message!("relay-all-switch", spare, second),
            message!("relay-turn", denominator, spare, first, second, offset = format_offset(2.0)),
        ];
        if relay.continuations.is_none() {
            return [Shape::Text(message!("relay")), Shape::Bullets(steps)];
        }
        steps.push(message!(
            "relay-continuation",
            time = format_with_rounding(relay.parameters.time, f64::ceil)
        ));
        [Shape::Text(message!("double-relay")), Shape::Bullets(steps)]
    }

    fn describe_elimination(&self, plan: &Elimination) -> Message {
        let (team, spares) = (self.format_pursuer_names(&plan.team), self.format_pursuer_names(&plan.spares));
        let first = self.format_evader_name(plan.evaders[0]);
        message!("elimination", team, spares, first, count = plan.evaders.len())
    }

    fn describe_escape(&self, escape: &Escape) -> Message {
        let pursuers_ahead = escape.max_captures.iter().positions(|&count| count > 0).collect_vec();
        let mut sentences = vec![match escape.max_captures.iter().sum::<u64>() {
            0 => message!("escape-nobody-ahead"),
            count => message!(
                "escape-pursuers-ahead",
                pursuers = self.format_pursuer_names(&pursuers_ahead),
                count
            ),
        }];
        sentences.extend(escape.is_grazing.then(|| message!("escape-grazing")));
        Message::join(sentences, " ")
    }

    fn format_direction(&self, escape: &Escape) -> Message {
        let direction = escape.direction.to_float();
        if escape.direction.0.iter().all(|x| x.numer().abs() <= MAX_EXACT_COORDINATE.into()) {
            self.convert_point_to_value(direction).to_string().into()
        } else {
            message!(
                "approximate-direction",
                direction = self.convert_point_to_value(direction.normalize()).to_string()
            )
        }
    }

    fn find_coincident_evader(&self, pursuer: usize) -> Option<usize> {
        self.problem.evaders.iter().position(|evader| evader.start == self.problem.pursuers[pursuer].start)
    }

    fn format_evader_name(&self, index: usize) -> String {
        quote_name(&self.problem.evaders[index].name)
    }

    fn format_pursuer_names(&self, pursuers: &[usize]) -> Message {
        let (listed, omitted) = pursuers.split_at(pursuers.len().min(MAX_LISTED_NAMES));
        let names = listed.iter().map(|&index| quote_name(&self.problem.pursuers[index].name).into());
        Message::join_with_and(
            names.chain((!omitted.is_empty()).then(|| message!("more-names", count = omitted.len()))),
        )
    }
}

fn format_delta(direct: &Direct) -> String {
    to_real_value(direct.radius.recip()).to_string()
}
