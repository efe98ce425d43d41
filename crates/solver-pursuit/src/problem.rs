//! Converts a block's statements to a [`PursuitProblem`], or to a list of all their errors.

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Anchor, Block, Fault, Name, Value};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use crate::geometry::{MAX_DIMENSIONS, Point};

const MAX_EVADER_COUNT: usize = 8;
/// The limit on pursuers times evaders, in 1, 2, 3 and 4 dimensions.
const MAX_PAIR_COUNTS: [usize; MAX_DIMENSIONS] = [128, 128, 64, 40];
/// The limit on the digits of a coordinate, and of the common denominator of all coordinates.
const MAX_DIGIT_COUNT: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Agent {
    pub name: Name,
    /// The index of its statement in the block.
    pub statement: usize,
    pub start: Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PursuitProblem {
    pub dimensions: usize,
    pub pursuers: Vec<Agent>,
    pub evaders: Vec<Agent>,
    pub required_captures: u64,
    /// Whether each pursuer counts for at most one capture.
    pub distinct: bool,
}

impl PursuitProblem {
    pub(crate) fn from_block(block: &Block) -> Result<Self, Vec<Fault>> {
        let mut problem = Self {
            dimensions: 0,
            pursuers: Vec::new(),
            evaders: Vec::new(),
            required_captures: 1,
            distinct: false,
        };
        let mut faults = Vec::new();
        for (statement_index, statement) in block.statements.iter().enumerate() {
            if let (Some(name), Some((item_index, value))) = (&statement.name, statement.item(None)) {
                match problem.read_point(name, value) {
                    Ok(start) => {
                        let agents = if statement.word == "pursuer" {
                            &mut problem.pursuers
                        } else {
                            &mut problem.evaders
                        };
                        agents.push(Agent { name: name.clone(), statement: statement_index, start });
                    }
                    Err(fault) => faults.push(fault.at(Anchor::Item(statement_index, item_index))),
                }
            }
            match statement.item(Some("captures")) {
                Some((_, &Value::Int(captures @ 1..))) => problem.required_captures = captures.unsigned_abs(),
                Some((item_index, _)) => faults.push(
                    create_invalid_value_fault(message!("invalid-capture-count"))
                        .at(Anchor::Item(statement_index, item_index)),
                ),
                None => {}
            }
            problem.distinct |= matches!(statement.item(Some("distinct")), Some((_, Value::Bool(true))));
        }
        for (keyword, message, help) in [
            ("pursuer", message!("no-pursuer"), message!("no-pursuer-help")),
            ("evader", message!("no-evader"), message!("no-evader-help")),
        ] {
            if block.statements.iter().all(|statement| statement.word != keyword) {
                faults.push(create_invalid_value_fault(message).with_help(help).at(Anchor::Header));
            }
        }
        if faults.is_empty() {
            faults.extend(problem.check_size().err());
        }
        if faults.is_empty() { Ok(problem) } else { Err(faults) }
    }

    pub(crate) fn list_agents(&self) -> impl Iterator<Item = &Agent> {
        self.pursuers.iter().chain(&self.evaders)
    }

    /// Converts `value` to a point. The first point sets `dimensions`, and the others must match it.
    fn read_point(&mut self, name: &str, value: &Value) -> Result<Point, Fault> {
        let count = value.get_length().unwrap_or(1);
        if !(1..=MAX_DIMENSIONS as u64).contains(&count) {
            return Err(create_invalid_value_fault(message!(
                "invalid-dimensions",
                limit = MAX_DIMENSIONS,
                name,
                count
            )));
        }
        if let Some(first) = self.list_agents().next().filter(|_| self.dimensions as u64 != count) {
            let (first_name, first_count) = (&first.name, self.dimensions);
            let message = message!("dimension-mismatch", name, count, first_name, first_count);
            return Err(create_invalid_value_fault(message).with_help(message!("dimension-mismatch-help")));
        }
        self.dimensions = count as usize;
        let coordinates = value.iter_items().map_or_else(|_| vec![value.clone()], Iterator::collect);
        let exact = coordinates.iter().map(|coordinate| coordinate.as_real().map(|real| real.to_rational()));
        exact
            .try_collect()
            .map(Point)
            .map_err(|_| create_invalid_value_fault(message!("invalid-coordinates", name)))
    }

    fn check_size(&self) -> Result<(), Fault> {
        let fail = |anchor: Anchor, message: Message| Err(Fault::new(Code::TooLarge, message).at(anchor));
        let (pursuer_count, evader_count) = (self.pursuers.len(), self.evaders.len());
        if evader_count > MAX_EVADER_COUNT {
            return fail(
                Anchor::Header,
                message!("too-many-evaders", count = evader_count, limit = MAX_EVADER_COUNT),
            );
        }
        let max_pursuer_count = MAX_PAIR_COUNTS[self.dimensions - 1] / evader_count;
        if pursuer_count > max_pursuer_count {
            let dimensions = self.dimensions;
            let message = message!(
                "too-many-pursuers",
                count = pursuer_count,
                evader_count,
                dimensions,
                limit = max_pursuer_count
            );
            return fail(Anchor::Header, message);
        }
        let (limit, mut denominator) = (BigInt::from(10).pow(MAX_DIGIT_COUNT), BigInt::one());
        for agent in self.list_agents() {
            for coordinate in &agent.start.0 {
                denominator = denominator.lcm(coordinate.denom());
                if denominator > limit || coordinate.abs().to_integer() > limit {
                    let message = message!("too-many-digits", limit = MAX_DIGIT_COUNT, name = agent.name);
                    return fail(Anchor::Item(agent.statement, 0), message);
                }
            }
        }
        Ok(())
    }
}

fn create_invalid_value_fault(message: Message) -> Fault {
    Fault::new(Code::InvalidValue, message)
}
