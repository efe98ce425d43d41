//! Converts a block's statements to a [`Pool`], or to a list of all their errors.

use gamespec_diagnostic::{Code, Message, message};
use gamespec_model::{Anchor, Block, Fault};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::number::{Number, from_integer, to_value};
use crate::pool::{Outcome, Pool, StakeLimits};

const MAX_OUTCOME_COUNT: usize = 1000;
/// The limit on the common denominator of all the numbers in a block.
const MAX_DENOMINATOR_DIGITS: u32 = 60;

pub(crate) fn validate_block(block: &Block) -> Result<Pool, Vec<Fault>> {
    let mut validator = Validator { block, faults: Vec::new() };
    validator.check_size().map_err(|fault| vec![fault.at(Anchor::Header)])?;
    let outcomes = validator.read_outcomes();
    let take = validator.read_setting("take", |take| {
        (take.is_negative() || *take >= Number::one()).then(|| message!("invalid-take"))
    });
    let budget =
        validator.read_setting("budget", |budget| budget.is_negative().then(|| message!("negative-budget")));
    let bankroll = validator
        .read_setting("bankroll", |bankroll| (!bankroll.is_positive()).then(|| message!("invalid-bankroll")));
    let stake_limits = validator.read_stake_limits();
    if !validator.faults.is_empty() {
        return Err(validator.faults);
    }
    let total = outcomes.iter().map(|outcome| &outcome.staked).sum();
    Ok(Pool {
        outcomes,
        total,
        payout_ratio: Number::one() - take.unwrap_or_default(),
        budget,
        stake_limits,
        bankroll,
    })
}

/// Returns an error message if the number is invalid.
type NumberCheck = fn(&Number) -> Option<Message>;

struct Validator<'a> {
    block: &'a Block,
    faults: Vec<Fault>,
}

impl Validator<'_> {
    fn check_size(&self) -> Result<(), Fault> {
        let count = self.find_statements("outcome").len();
        if count > MAX_OUTCOME_COUNT {
            let message = message!("too-many-outcomes", count, limit = MAX_OUTCOME_COUNT);
            return Err(Fault::new(Code::TooLarge, message));
        }
        let (max_denominator, max_number) =
            (BigInt::from(10).pow(MAX_DENOMINATOR_DIGITS), from_integer(10).pow(18));
        let mut denominator = BigInt::one();
        for (statement_index, statement) in self.block.statements.iter().enumerate() {
            for (item_index, item) in statement.items.iter().enumerate() {
                let Ok(number) = item.value.as_real().map(|real| real.to_rational()) else { continue };
                denominator = denominator.lcm(number.denom());
                let message = if number > max_number {
                    message!("number-too-large")
                } else if denominator > max_denominator {
                    message!("too-many-digits", limit = MAX_DENOMINATOR_DIGITS)
                } else {
                    continue;
                };
                return Err(Fault::new(Code::TooLarge, message).at(Anchor::Item(statement_index, item_index)));
            }
        }
        Ok(())
    }

    fn find_statements(&self, keyword: &str) -> Vec<usize> {
        (0..self.block.statements.len())
            .filter(|&statement_index| self.block.statements[statement_index].word == keyword)
            .collect()
    }

    fn read_number(
        &mut self,
        statement_index: usize,
        key: Option<&str>,
        check: NumberCheck,
    ) -> Option<Number> {
        let statement = &self.block.statements[statement_index];
        let (item_index, value) = statement.item(key)?;
        let number = value.as_real().ok()?.to_rational();
        if let Some(message) = check(&number) {
            let mut fault = create_invalid_value_fault(Anchor::Item(statement_index, item_index), message);
            let is_fraction = key == Some("chance") || statement.word == "take";
            if is_fraction && number > Number::one() && number < from_integer(100) {
                fault = fault.with_help(message!("percent-sign-help", number = value.to_string()));
            }
            self.faults.push(fault);
        }
        Some(number)
    }

    fn read_setting(&mut self, keyword: &str, check: NumberCheck) -> Option<Number> {
        self.read_number(*self.find_statements(keyword).first()?, None, check)
    }

    fn read_outcomes(&mut self) -> Vec<Outcome> {
        let (mut outcomes, mut missing_indices) = (Vec::new(), Vec::new());
        let mut chances_are_valid = true;
        for statement in self.find_statements("outcome") {
            let staked = self.read_number(statement, Some("staked"), |staked| {
                staked.is_negative().then(|| message!("negative-staked"))
            });
            let fault_count = self.faults.len();
            let chance = self.read_number(statement, Some("chance"), |chance| {
                (chance.is_negative() || *chance > Number::one()).then(|| message!("invalid-chance"))
            });
            chances_are_valid &= self.faults.len() == fault_count;
            if chance.is_none() {
                missing_indices.push(outcomes.len());
            }
            let name = self.block.statements[statement].name.clone().unwrap_or_default();
            outcomes.push(Outcome {
                name,
                statement,
                staked: staked.unwrap_or_default(),
                chance: chance.unwrap_or_default(),
            });
        }
        if chances_are_valid {
            self.faults.extend(complete_chances(&mut outcomes, &missing_indices).err());
        }
        outcomes
    }

    fn read_stake_limits(&mut self) -> StakeLimits {
        let Some(&statement_index) = self.find_statements("stake").first() else {
            return StakeLimits::default();
        };
        let min = self.read_number(statement_index, Some("min"), |min| {
            min.is_negative().then(|| message!("negative-min-stake"))
        });
        let step = self.read_number(statement_index, Some("step"), |step| {
            (!step.is_positive()).then(|| message!("invalid-step"))
        });
        let fixed = self.read_number(statement_index, Some("fixed"), |fixed| {
            (!fixed.is_positive()).then(|| message!("invalid-fixed-stake"))
        });
        if fixed.is_some() && (min.is_some() || step.is_some()) {
            let fault = create_invalid_value_fault(
                Anchor::Statement(statement_index),
                message!("fixed-stake-conflict"),
            );
            self.faults.push(fault.with_help(message!("fixed-stake-conflict-help")));
        }
        let min_stake =
            fixed.clone().or(min.filter(|min| !min.is_zero())).or(step.clone()).unwrap_or_default();
        StakeLimits { min_stake, step, is_fixed: fixed.is_some(), statement: Some(statement_index) }
    }
}

/// Checks that the chances sum to 1. `missing_indices` are the outcomes without a `chance`; a single one is
/// assigned the remainder.
fn complete_chances(outcomes: &mut [Outcome], missing_indices: &[usize]) -> Result<(), Fault> {
    let remainder = Number::one() - outcomes.iter().map(|outcome| &outcome.chance).sum::<Number>();
    match *missing_indices {
        [] if outcomes.is_empty() => Err(create_invalid_value_fault(Anchor::Header, message!("no-outcomes"))
            .with_help(message!("no-outcomes-help"))),
        [] if remainder.is_zero() => Ok(()),
        [index] if !remainder.is_negative() => {
            outcomes[index].chance = remainder;
            Ok(())
        }
        [first, second, ..] => Err(create_invalid_value_fault(
            Anchor::Statement(outcomes[second].statement),
            message!("missing-chances", first = outcomes[first].name, second = outcomes[second].name),
        )
        .with_help(message!("missing-chances-help"))),
        _ => {
            let sum = to_value(&((Number::one() - &remainder) * from_integer(100))).to_string();
            let difference = to_value(&(remainder.abs() * from_integer(100))).to_string();
            let message = match remainder.is_negative() {
                true => message!("chance-sum-too-large", sum, difference),
                false => message!("chance-sum-too-small", sum, difference),
            };
            let fault = create_invalid_value_fault(Anchor::Header, message);
            Err(if missing_indices.is_empty() { fault.with_help(message!("chance-sum-help")) } else { fault })
        }
    }
}

fn create_invalid_value_fault(anchor: Anchor, message: Message) -> Fault {
    Fault::new(Code::InvalidValue, message).at(anchor)
}
