//! Partially known values, whose scalars are IR nodes.

use std::rc::Rc;

use gamespec_model::{BinaryOp, Value};

use super::{Lowered, Lowerer, Obstacle};
use crate::{FALSE, Id, Interval, TRUE};

/// The greatest length of a range that is expanded to a list.
const MAX_UNROLLED_ITEMS: u64 = 4096;
const MAX_ASSUMED_ITEMS: i64 = 64;

#[derive(Clone)]
pub(super) enum SymbolicValue {
    /// A number, a condition or a symbol.
    Scalar(Id),
    /// A tuple or list. Each item is present only if its condition holds.
    List(Rc<[(Id, SymbolicValue)]>),
    Range(Id, Id),
    /// A constant tuple or list, expanded on demand.
    Constant(Rc<Value>),
    Slice(ArraySlice),
}

/// A sub-array of a field or of a constant grid, at an offset that may be known only at run time.
#[derive(Clone)]
pub(super) struct ArraySlice {
    pub(super) source: Source,
    pub(super) offset: Id,
    pub(super) shape: Rc<[usize]>,
}

#[derive(Clone)]
pub(super) enum Source {
    /// A field after these writes.
    Field(usize, Rc<Vec<Write>>),
    Grid(Rc<[i64]>),
}

/// One write of a move. Writes are logged, so that a write to a variable offset costs one selection.
#[derive(Clone, Copy)]
pub(super) struct Write {
    pub(super) when: Id,
    /// The offset within the field.
    pub(super) offset: Id,
    pub(super) stored: Id,
}

impl SymbolicValue {
    pub(super) fn as_scalar(&self) -> Lowered<Id> {
        if let Self::Scalar(id) = self { Ok(*id) } else { Err(Obstacle::Unsupported) }
    }

    pub(super) fn from_items(items: impl IntoIterator<Item = SymbolicValue>) -> Self {
        Self::List(items.into_iter().map(|item| (TRUE, item)).collect())
    }

    pub(super) fn from_guarded_items(items: impl IntoIterator<Item = (Id, SymbolicValue)>) -> Self {
        Self::List(items.into_iter().filter(|(guard, _)| *guard != FALSE).collect())
    }
}

impl Lowerer<'_> {
    pub(super) fn lower_constant(&mut self, value: &Value) -> Lowered<SymbolicValue> {
        Ok(match value {
            Value::Range(low, high) => {
                SymbolicValue::Range(self.dag.build_constant(*low), self.dag.build_constant(*high))
            }
            Value::List(_) | Value::Tuple(_) => SymbolicValue::Constant(Rc::new(value.clone())),
            _ => {
                let number = self.encode_scalar(value).ok_or(Obstacle::Unsupported)?;
                SymbolicValue::Scalar(self.dag.build_constant(number))
            }
        })
    }

    /// Returns an upper bound on the length of `list`.
    pub(super) fn get_max_length(&self, list: &SymbolicValue) -> Lowered<u64> {
        Ok(match list {
            SymbolicValue::Scalar(_) => return Err(Obstacle::Unsupported),
            SymbolicValue::List(items) => items.len() as u64,
            SymbolicValue::Range(from, to) => self.get_range_hull(*from, *to).len(),
            SymbolicValue::Constant(value) => value.get_length().map_err(|_| Obstacle::Unsupported)?,
            SymbolicValue::Slice(part) => part.shape[0] as u64,
        })
    }

    /// Returns the length of `list` if it is constant.
    pub(super) fn get_fixed_length(&self, list: &SymbolicValue) -> Option<u64> {
        let fixed = match list {
            SymbolicValue::List(items) => items.iter().all(|(guard, _)| *guard == TRUE),
            SymbolicValue::Range(from, to) => {
                self.dag.as_constant(*from).and(self.dag.as_constant(*to)).is_some()
            }
            _ => true,
        };
        self.get_max_length(list).ok().filter(|_| fixed)
    }

    fn get_range_hull(&self, from: Id, to: Id) -> Interval {
        Interval::new(self.dag.get_interval(from).low, self.dag.get_interval(to).high)
    }

    /// Returns each possible item of `list`, with the condition that it is present.
    pub(super) fn list_items(&mut self, list: &SymbolicValue) -> Lowered<Vec<(Id, SymbolicValue)>> {
        let capacity = self.get_max_length(list)?;
        if let SymbolicValue::Range(from, to) = *list
            && capacity > MAX_UNROLLED_ITEMS
        {
            return if self.is_symbolic() {
                self.list_short_range(from, to)
            } else {
                Err(Obstacle::UnboundedList)
            };
        }
        self.consume_budget(capacity as usize)?;
        match list {
            SymbolicValue::List(items) => Ok(items.to_vec()),
            SymbolicValue::Range(from, to) => self.list_range_items(*from, *to),
            SymbolicValue::Scalar(_) => Err(Obstacle::Unsupported),
            SymbolicValue::Constant(_) | SymbolicValue::Slice(_) => (0..capacity as i64)
                .map(|index| {
                    let index = self.dag.build_constant(index);
                    Ok((TRUE, self.lower_index(list, index)?))
                })
                .collect(),
        }
    }

    fn list_range_items(&mut self, from: Id, to: Id) -> Lowered<Vec<(Id, SymbolicValue)>> {
        let hull = self.get_range_hull(from, to);
        let item = |value| {
            let value = self.dag.build_constant(value);
            let ends = [self.dag.build_less_equal(from, value), self.dag.build_less_equal(value, to)];
            (self.dag.build_conjunction(ends), SymbolicValue::Scalar(value))
        };
        Ok((hull.low..=hull.high).map(item).collect())
    }

    /// Lists the items of `from..=to` on the assumption that it has at most `MAX_ASSUMED_ITEMS`, and falls back otherwise.
    fn list_short_range(&mut self, from: Id, to: Id) -> Lowered<Vec<(Id, SymbolicValue)>> {
        let last_offset = self.lower_arithmetic(BinaryOp::Sub, to, from)?;
        let last_offset = self.require_within(last_offset, Interval::new(i64::MIN, MAX_ASSUMED_ITEMS - 1));
        let build_item = |offset| {
            let offset = self.dag.build_constant(offset);
            (
                self.dag.build_less_equal(offset, last_offset),
                SymbolicValue::Scalar(self.dag.build_sum(from, offset)),
            )
        };
        Ok((0..MAX_ASSUMED_ITEMS).map(build_item).collect())
    }

    /// Returns the items of `list`, whose length must be constant.
    pub(super) fn list_fixed_items(&mut self, list: &SymbolicValue) -> Lowered<Vec<SymbolicValue>> {
        self.get_fixed_length(list).ok_or(Obstacle::VariableLength)?;
        Ok(self.list_items(list)?.into_iter().map(|(_, item)| item).collect())
    }

    pub(super) fn unpack_items(
        &mut self,
        list: &SymbolicValue,
        length: usize,
    ) -> Lowered<Vec<SymbolicValue>> {
        Some(self.list_fixed_items(list)?).filter(|items| items.len() == length).ok_or(Obstacle::Unsupported)
    }

    /// `a if condition else b`
    pub(super) fn select_value(
        &mut self,
        condition: Id,
        a: &SymbolicValue,
        b: &SymbolicValue,
    ) -> Lowered<SymbolicValue> {
        Ok(match (a, b) {
            _ if condition == TRUE => a.clone(),
            _ if condition == FALSE => b.clone(),
            (SymbolicValue::Scalar(a), SymbolicValue::Scalar(b)) => {
                SymbolicValue::Scalar(self.dag.build_select(condition, *a, *b))
            }
            (SymbolicValue::Range(a_from, a_to), SymbolicValue::Range(b_from, b_to)) => SymbolicValue::Range(
                self.dag.build_select(condition, *a_from, *b_from),
                self.dag.build_select(condition, *a_to, *b_to),
            ),
            _ if self.get_fixed_length(a).is_some_and(|length| Some(length) == self.get_fixed_length(b)) => {
                let pairs = self.list_fixed_items(a)?.into_iter().zip(self.list_fixed_items(b)?);
                SymbolicValue::from_items(
                    pairs.map(|(a, b)| self.select_value(condition, &a, &b)).collect::<Lowered<Vec<_>>>()?,
                )
            }
            _ => {
                let mut items = Vec::new();
                for (side, list) in [(condition, a), (self.dag.build_not(condition), b)] {
                    items.extend(
                        self.list_items(list)?
                            .into_iter()
                            .map(|(guard, item)| (self.dag.build_and(side, guard), item)),
                    );
                }
                SymbolicValue::from_guarded_items(items)
            }
        })
    }
}
