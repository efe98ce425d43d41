//! A solved problem, and the values of its functions and facts.

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Fault, Real, UnknownReason, Value};

use crate::geometry::FloatPoint;
use crate::problem::{Agent, PursuitProblem};
use crate::solve::{Method, Strategy, Verdict};
use crate::trials::Trial;

pub(crate) struct Solution {
    pub problem: PursuitProblem,
    pub verdict: Verdict,
    /// Empty unless the verdict is a capture after time 0.
    pub trials: Vec<Trial>,
}

impl Solution {
    pub(crate) fn evaluate_function(&self, function: &str) -> Result<Value, Fault> {
        let fail = |message: Message| Err(Fault::new(Code::NoValue, message));
        match (function, &self.verdict) {
            ("verdict", _) => Ok(Value::Symbol(get_verdict_symbol(&self.verdict).into())),
            (_, Verdict::Undecided) => fail(message!("undecided-function", function)),
            ("delta", Verdict::Escape(_)) => Ok(to_real_value(0.0)),
            ("delta", Verdict::Capture(strategy)) => match &strategy.method {
                Method::Direct(direct) => Ok(to_real_value(direct.radius.recip())),
                Method::Immediate => fail(message!("no-delta-immediate")),
                _ => fail(message!("no-delta-changing-targets")),
            },
            ("time_bound", Verdict::Capture(strategy)) => match strategy.compute_time_bound() {
                Some(time) => Ok(to_real_value(time)),
                None => fail(message!("no-time-bound")),
            },
            ("time_bound", Verdict::Escape(_)) => fail(message!("no-time-bound-escape")),
            ("escape_direction", Verdict::Escape(escape)) => {
                Ok(self.convert_point_to_value(escape.direction.to_float().normalize()))
            }
            ("escape_direction", Verdict::Capture(_)) => fail(message!("no-escape-direction")),
            _ => Err(Fault::unsupported(message!("unsupported-function", function))),
        }
    }

    /// Returns a number in one dimension, and a tuple in more.
    pub(crate) fn convert_point_to_value(&self, point: FloatPoint) -> Value {
        match &point.0[..self.problem.dimensions] {
            [coordinate] => to_real_value(*coordinate),
            coordinates => Value::tuple(coordinates.iter().copied().map(to_real_value)),
        }
    }

    pub(crate) fn list_facts(&self) -> Vec<(&'static str, Value)> {
        let convert_fault = |fault: Fault| {
            Value::Unknown(
                UnknownReason { message: fault.message, help: Vec::new(), is_reported: true }.into(),
            )
        };
        let mut facts = ["verdict", "delta", "time_bound", "escape_direction"]
            .map(|function| (function, self.evaluate_function(function).unwrap_or_else(convert_fault)))
            .to_vec();
        match &self.verdict {
            Verdict::Capture(strategy) => facts.extend(self.list_strategy_facts(strategy)),
            Verdict::Escape(escape) => {
                let coordinates = escape.direction.0.iter().map(|x| Value::Text(x.to_string().into()));
                facts.push(("exact_direction", Value::list(coordinates)));
            }
            Verdict::Undecided => {}
        }
        facts
    }

    fn list_strategy_facts(&self, strategy: &Strategy) -> Vec<(&'static str, Value)> {
        let get_symbol = |agents: &[Agent], index: usize| Value::Symbol(agents[index].name.clone());
        let (pursuers, evaders) = (&self.problem.pursuers, &self.problem.evaders);
        let mut facts = vec![("strategy", Value::Text(get_method_name(&strategy.method).into()))];
        match &strategy.method {
            Method::Immediate => {}
            Method::Direct(direct) => {
                let pairs = direct.targets.iter().map(|&(pursuer, evader)| {
                    Value::tuple([get_symbol(pursuers, pursuer), get_symbol(evaders, evader)])
                });
                facts.push(("targets", Value::list(pairs)));
            }
            Method::Relay(relay) => facts.extend([
                ("spares", Value::list([get_symbol(pursuers, relay.spare)])),
                ("eta", to_real_value(relay.parameters.eta)),
                ("mu", to_real_value(relay.parameters.mu)),
            ]),
            Method::Elimination(elimination) => {
                let spares = elimination.spares.iter().map(|&spare| get_symbol(pursuers, spare));
                facts.push(("spares", Value::list(spares)));
            }
        }
        facts
    }
}

fn get_verdict_symbol(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Capture(_) => "capture",
        Verdict::Escape(_) => "escape",
        Verdict::Undecided => "undecided",
    }
}

/// Returns the value of the `strategy` fact, which is the same in every locale.
fn get_method_name(method: &Method) -> &'static str {
    match method {
        Method::Immediate => "start",
        Method::Direct(_) => "static",
        Method::Relay(relay) if relay.continuations.is_some() => "double relay",
        Method::Relay(_) => "relay",
        Method::Elimination(_) => "elimination",
    }
}

/// Converts `number` to a value, with negative zero replaced by zero.
pub(crate) fn to_real_value(number: f64) -> Value {
    Value::Real(Real::Approximate(number + 0.0))
}
