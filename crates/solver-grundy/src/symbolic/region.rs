//! Exact arithmetic on linear forms over a region: a set of heaps and of values of the enclosing loop variables.
//!
//! Each variable has a span whose bounds depend only on earlier variables. A comparison is decided at the lower
//! bounds, and the spans shrink to where the result is the same. One pass over the rules is therefore exact for the
//! whole remaining region, and the next pass starts where that region ends.

use gamespec_ir::{Id, LinearForm};
use num_integer::gcd;

/// A form over the variables of a [`Region`]. `Id(n)` is the variable at nesting depth `n`.
pub(super) type Form = LinearForm<i128>;

/// The quotient of the heap by the modulus.
pub(super) const QUOTIENT: Id = Id(0);
/// [`QUOTIENT`] and three loop variables.
const MAX_VARIABLE_COUNT: usize = 4;
/// With weights and constants within these bounds, substituting all variables in turn cannot overflow `i128`.
const MAX_WEIGHT: i128 = 1 << 13;
const MAX_CONSTANT: i128 = 1 << 65;
/// The largest modulus by which heaps are classified to keep divisions linear.
const MAX_MODULUS: i128 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SymbolicError {
    /// The rules may fault in the region, have another form than runs of heaps, or exhaust the fuel.
    Unsupported,
    /// A division is linear only under this larger modulus.
    NeedsModulus(i128),
}

pub(super) type SymbolicResult<T> = Result<T, SymbolicError>;

/// The values of a variable. Both bounds are inclusive, and `low <= high` throughout the region.
pub(super) struct Span {
    pub(super) low: Form,
    pub(super) high: Form,
    /// Whether a non-linear operation reduced the span to one value.
    pub(super) is_pinned: bool,
}

pub(super) struct Region<'a> {
    /// The heap is `modulus * QUOTIENT` plus a constant remainder.
    modulus: i128,
    spans: Vec<Span>,
    fuel: &'a mut u64,
    /// The greatest [`QUOTIENT`] for which every form passed to [`Self::track_overflow`] fits in `i64`.
    pub(super) max_safe_quotient: i128,
}

impl<'a> Region<'a> {
    pub(super) fn new(modulus: i128, fuel: &'a mut u64) -> Self {
        Self { modulus, spans: Vec::new(), fuel, max_safe_quotient: i128::MAX }
    }

    pub(super) fn consume_fuel(&mut self, amount: u64) -> SymbolicResult<()> {
        *self.fuel = self.fuel.checked_sub(amount).ok_or(SymbolicError::Unsupported)?;
        Ok(())
    }

    pub(super) fn can_push_variable(&self) -> bool {
        self.spans.len() < MAX_VARIABLE_COUNT
    }

    /// Adds a variable with the non-empty span `low..=high`. Requires [`Self::can_push_variable`].
    pub(super) fn push_variable(&mut self, low: Form, high: Form) -> SymbolicResult<Id> {
        self.spans.push(Span { low: require_small(low)?, high: require_small(high)?, is_pinned: false });
        Ok(Id(self.spans.len() as u32 - 1))
    }

    /// Removes the innermost variable and returns its remaining span.
    pub(super) fn pop_variable(&mut self) -> Span {
        self.spans.pop().expect("a variable was pushed")
    }

    /// Returns whether `a >= b`, and shrinks the region to where that result holds.
    pub(super) fn is_at_least(&mut self, a: &Form, b: &Form) -> SymbolicResult<bool> {
        let mut rest = a.add_scaled(-1, b);
        // Dividing by the weight of a pinned variable would require a larger modulus for nothing.
        while let Some(&(variable, _)) =
            rest.terms.last().filter(|term| self.spans[term.0.0 as usize].is_pinned)
        {
            rest = rest.substitute(variable, &self.spans[variable.0 as usize].low);
        }
        let Some((variable, weight)) = rest.terms.pop() else { return Ok(rest.constant >= 0) };
        self.consume_fuel(1)?;
        // The least value of `variable` whose result is that of all larger values.
        let threshold = match weight > 0 {
            true => Form::default().add_scaled(-1, &self.divide(rest, weight)?),
            false => self.divide(rest, -weight)?.add_constant(1),
        };
        let index = variable.0 as usize;
        let starts_past_threshold = self.is_at_least(&self.spans[index].low.clone(), &threshold)?;
        if !starts_past_threshold && self.is_at_least(&self.spans[index].high.clone(), &threshold)? {
            self.spans[index].high = require_small(threshold.add_constant(-1))?;
        }
        Ok(starts_past_threshold == (weight > 0))
    }

    pub(super) fn is_equal(&mut self, a: &Form, b: &Form) -> SymbolicResult<bool> {
        Ok(self.is_at_least(a, b)? && self.is_at_least(b, a)?)
    }

    /// Returns the minimum and the maximum of `a` and `b`.
    pub(super) fn sort_pair(&mut self, a: Form, b: Form) -> SymbolicResult<(Form, Form)> {
        Ok(if self.is_at_least(&a, &b)? { (b, a) } else { (a, b) })
    }

    /// Returns `floor(form / divisor)` for a positive `divisor`. Pins each variable whose weight it does not divide.
    pub(super) fn divide(&mut self, mut form: Form, divisor: i128) -> SymbolicResult<Form> {
        if divisor == 1 {
            return Ok(form);
        }
        while let Some(&(variable, weight)) = form.terms.iter().rfind(|(_, weight)| weight % divisor != 0) {
            let modulus = self.modulus * (divisor / gcd(divisor, weight));
            if variable == QUOTIENT && modulus <= MAX_MODULUS {
                return Err(SymbolicError::NeedsModulus(modulus));
            }
            form = form.substitute(variable, self.pin_variable(variable));
        }
        form.terms.iter_mut().for_each(|(_, weight)| *weight /= divisor);
        Ok(Form { constant: form.constant.div_euclid(divisor), ..form })
    }

    /// Returns `factor * form`. Pins `form` if a weight would exceed `MAX_WEIGHT`.
    pub(super) fn scale(&mut self, mut form: Form, factor: i64) -> SymbolicResult<Form> {
        let factor = i128::from(factor);
        if form.terms.is_empty() || form.terms.iter().any(|(_, weight)| (weight * factor).abs() > MAX_WEIGHT)
        {
            form = Form::from_constant(self.pin_form(form)?.into());
        }
        require_small(Form::default().add_scaled(factor, &form))
    }

    /// Shrinks the span of `variable` to its lower bound, and returns that bound.
    pub(super) fn pin_variable(&mut self, variable: Id) -> &Form {
        let span = &mut self.spans[variable.0 as usize];
        (span.high, span.is_pinned) = (span.low.clone(), true);
        &span.low
    }

    /// Shrinks the region to where `form` is constant, and returns that constant.
    pub(super) fn pin_form(&mut self, mut form: Form) -> SymbolicResult<i64> {
        while let Some(&(variable, _)) = form.terms.last() {
            form = form.substitute(variable, self.pin_variable(variable));
        }
        form.constant.try_into().map_err(|_| SymbolicError::Unsupported)
    }

    /// Lowers `max_safe_quotient` so that `form` fits in `i64`, and returns `form`.
    pub(super) fn track_overflow(&mut self, form: Form) -> SymbolicResult<Form> {
        let form = require_small(form)?;
        for sign in [1, -1] {
            let mut maximum = Form::default().add_scaled(sign, &form);
            while let Some(&(variable, weight)) = maximum.terms.last().filter(|term| term.0 != QUOTIENT) {
                let Span { low, high, .. } = &self.spans[variable.0 as usize];
                maximum = maximum.substitute(variable, if weight > 0 { high } else { low });
            }
            let (slope, margin) = (maximum.get_weight(QUOTIENT), i128::from(i64::MAX) - maximum.constant);
            let Span { low, high, .. } = &self.spans[0];
            if slope * low.constant > margin {
                self.max_safe_quotient = self.max_safe_quotient.min(low.constant - 1);
            } else if slope * high.constant > margin {
                self.max_safe_quotient = self.max_safe_quotient.min(margin.div_euclid(slope));
            }
        }
        Ok(form)
    }
}

fn require_small(form: Form) -> SymbolicResult<Form> {
    let is_small = form.terms.iter().all(|(_, weight)| weight.abs() <= MAX_WEIGHT)
        && form.constant.abs() <= MAX_CONSTANT;
    if is_small { Ok(form) } else { Err(SymbolicError::Unsupported) }
}
