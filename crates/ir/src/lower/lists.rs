//! Lowers indexing, slicing and the other list operations.

use std::rc::Rc;

use gamespec_model::{BinaryOp, Value};

use super::symbolic_value::{ArraySlice, Source, SymbolicValue};
use super::{Lowered, Lowerer, Obstacle};
use crate::{BinaryOpcode, FALSE, Id, Interval, TRUE, ZERO};

/// The most cells of a constant grid that is lowered to a table.
const MAX_TABLE_ITEMS: usize = 1 << 22;

impl Lowerer<'_> {
    pub(super) fn lower_index(&mut self, list: &SymbolicValue, index: Id) -> Lowered<SymbolicValue> {
        let Some(length) = self.get_fixed_length(list) else { return self.index_by_counting(list, index) };
        let last = i64::try_from(length).map_err(|_| Obstacle::Unsupported)? - 1;
        if last < 0 {
            return Err(Obstacle::Unsupported);
        }
        let index = self.require_within(index, Interval::new(0, last));
        match (list, self.dag.as_constant(index)) {
            (SymbolicValue::Range(from, _), _) => Ok(SymbolicValue::Scalar(self.dag.build_sum(*from, index))),
            (SymbolicValue::Slice(part), _) => {
                let shape: Rc<[usize]> = part.shape[1..].into();
                let offset =
                    self.dag.add_multiple(part.offset, shape.iter().product::<usize>() as i64, index);
                self.read_slice(ArraySlice { source: part.source.clone(), offset, shape })
            }
            (SymbolicValue::Constant(value), Some(index)) => {
                self.lower_constant(&value.get_item(index).map_err(|_| Obstacle::Unsupported)?)
            }
            (SymbolicValue::Constant(value), None) => self.index_constant(value, index),
            (SymbolicValue::List(items), _) => {
                self.select_item(index, |_, item_index| Ok(items[item_index].1.clone()))
            }
            (SymbolicValue::Scalar(_), _) => Err(Obstacle::Unsupported),
        }
    }

    /// Returns `part`, or its value if it is a single cell.
    pub(super) fn read_slice(&mut self, part: ArraySlice) -> Lowered<SymbolicValue> {
        match &part.source {
            _ if !part.shape.is_empty() => Ok(SymbolicValue::Slice(part)),
            Source::Grid(cells) => {
                let offset = self.dag.assume_range(part.offset, Interval::new(0, cells.len() as i64 - 1));
                Ok(SymbolicValue::Scalar(
                    self.dag.build_lookup(offset, &|item_index| cells[item_index as usize]),
                ))
            }
            Source::Field(field, writes) => {
                let stored = self.read_stored(*field, writes, part.offset)?;
                self.decode(*field, stored)
            }
        }
    }

    /// Returns `item(index)`, by a selection over the interval of `index`.
    pub(super) fn select_item(
        &mut self,
        index: Id,
        item: impl Fn(&mut Self, usize) -> Lowered<SymbolicValue>,
    ) -> Lowered<SymbolicValue> {
        let Interval { low, high } = self.dag.get_interval(index);
        self.consume_budget((high - low) as usize)?;
        let items =
            (low..=high).map(|item_index| item(self, item_index as usize)).collect::<Lowered<Vec<_>>>()?;
        let numbers: Option<Vec<i64>> =
            items.iter().map(|item| self.dag.as_constant(item.as_scalar().ok()?)).collect();
        if let Some(numbers) = numbers {
            return Ok(SymbolicValue::Scalar(
                self.dag.build_lookup(index, &|item_index| numbers[(item_index - low) as usize]),
            ));
        }
        let mut picked = items[0].clone();
        for (item_index, item) in (low..=high).zip(&items).skip(1) {
            let item_index = self.dag.build_constant(item_index);
            let is_selected = self.dag.build_equal(index, item_index);
            picked = self.select_value(is_selected, item, &picked)?;
        }
        Ok(picked)
    }

    /// Returns `list[index]`. `index` must be within bounds.
    fn index_constant(&mut self, list: &Value, index: Id) -> Lowered<SymbolicValue> {
        let (Value::List(rows) | Value::Tuple(rows)) = list else { return Err(Obstacle::Unsupported) };
        if !self.grids.contains_key(&rows.as_ptr()) {
            let grid = self.as_grid(list);
            self.grids.insert(rows.as_ptr(), (list.clone(), grid));
        }
        if let (_, Some(grid)) = &self.grids[&rows.as_ptr()] {
            return self.lower_index(&SymbolicValue::Slice(grid.clone()), index);
        }

        // Rows of different lengths, such as lists of neighbours, are looked up column by column.
        let lengths = rows
            .iter()
            .map(Value::get_length)
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| Obstacle::Unsupported)?;
        let length = self.dag.build_lookup(index, &|item_index| lengths[item_index as usize] as i64);
        let mut items = Vec::new();
        for column in 0..self.dag.get_interval(length).high {
            self.consume_budget(rows.len() / 8 + 1)?;
            let placeholder =
                rows.iter().find_map(|row| row.get_item(column).ok()).ok_or(Obstacle::Unsupported)?;
            let cells = Value::list(
                rows.iter().map(|row| row.get_item(column).unwrap_or_else(|_| placeholder.clone())),
            );
            let column = self.dag.build_constant(column);
            items.push((self.dag.build_less(column, length), self.index_constant(&cells, index)?));
        }
        Ok(SymbolicValue::from_guarded_items(items))
    }

    fn as_grid(&mut self, list: &Value) -> Option<ArraySlice> {
        let firsts = std::iter::successors(Some(list.clone()), |row| row.get_item(0).ok());
        let shape: Rc<[usize]> =
            firsts.filter_map(|row| usize::try_from(row.get_length().ok()?).ok()).collect();
        let size = shape.iter().try_fold(1, |size: usize, &length| size.checked_mul(length))?;
        let mut cells = Vec::with_capacity(Some(size).filter(|size| (1..=MAX_TABLE_ITEMS).contains(size))?);
        self.flatten_grid(list, &shape, &mut cells)?;
        Some(ArraySlice { source: Source::Grid(cells.into()), offset: ZERO, shape })
    }

    fn flatten_grid(&mut self, value: &Value, shape: &[usize], cells: &mut Vec<i64>) -> Option<()> {
        let Some((&length, inner)) = shape.split_first() else {
            return self.encode_scalar(value).map(|n| cells.push(n));
        };
        value.get_length().ok().filter(|&found| found == length as u64)?;
        value.iter_items().ok()?.try_for_each(|item| self.flatten_grid(&item, inner, cells))
    }

    fn index_by_counting(&mut self, list: &SymbolicValue, index: Id) -> Lowered<SymbolicValue> {
        let length = self.lower_length(list)?;
        for outside in [self.dag.build_less(index, ZERO), self.dag.build_less_equal(length, index)] {
            self.fall_back_if(outside);
        }
        if let SymbolicValue::Range(from, _) = list {
            return Ok(SymbolicValue::Scalar(self.dag.build_sum(*from, index)));
        }
        let (mut picked, mut before) = (None, ZERO);
        for (guard, item) in self.list_items(list)? {
            let reached = self.dag.build_equal(before, index);
            let is_selected = self.dag.build_and(guard, reached);
            picked = Some(self.select_value(is_selected, &item, picked.as_ref().unwrap_or(&item))?);
            before = self.dag.build_sum(before, guard);
        }
        picked.ok_or(Obstacle::Unsupported)
    }

    pub(super) fn lower_length(&mut self, list: &SymbolicValue) -> Lowered<Id> {
        if let SymbolicValue::Range(from, to) = list {
            let gap = self.lower_arithmetic(BinaryOp::Sub, *to, *from)?;
            let count = self.lower_arithmetic(BinaryOp::Add, gap, TRUE)?;
            return Ok(self.dag.build_min_max(BinaryOpcode::Max, count, ZERO));
        }
        if let Some(length) = self.get_fixed_length(list) {
            return Ok(self.dag.build_constant(length as i64));
        }
        let count = self
            .list_items(list)?
            .into_iter()
            .fold(ZERO, |count, (guard, _)| self.dag.build_sum(count, guard));
        Ok(self.dag.rewrite_as_popcount(count))
    }

    pub(super) fn lower_slice(
        &mut self,
        list: &SymbolicValue,
        from: Option<Id>,
        to: Option<Id>,
    ) -> Lowered<SymbolicValue> {
        let items = self.list_fixed_items(list)?;
        let length = self.dag.build_constant(items.len() as i64);
        let [from, to] = [from.unwrap_or(ZERO), to.unwrap_or(length)].map(|end| {
            let (negative, from_end) = (self.dag.build_less(end, ZERO), self.dag.build_sum(end, length));
            self.dag.build_select(negative, from_end, end)
        });
        let kept = (0..).zip(items).map(|(item_index, item)| {
            let item_index = self.dag.build_constant(item_index);
            let ends = [self.dag.build_less_equal(from, item_index), self.dag.build_less(item_index, to)];
            (self.dag.build_conjunction(ends), item)
        });
        Ok(SymbolicValue::from_guarded_items(kept))
    }

    pub(super) fn lower_distinct(&mut self, items: Vec<SymbolicValue>) -> Lowered<SymbolicValue> {
        let mut kept = Vec::new();
        for (item_index, item) in items.iter().enumerate() {
            self.consume_budget(item_index / 16)?;
            let mut repeated = FALSE;
            for earlier in &items[..item_index] {
                let same = self.lower_equal(earlier, item)?;
                repeated = self.dag.build_or(repeated, same);
            }
            kept.push((self.dag.build_not(repeated), item.clone()));
        }
        Ok(SymbolicValue::from_guarded_items(kept))
    }

    pub(super) fn lower_list_operator(
        &mut self,
        op: BinaryOp,
        left: &SymbolicValue,
        right: &SymbolicValue,
    ) -> Lowered<SymbolicValue> {
        match (op, left, right) {
            (BinaryOp::Add, ..) => Ok(SymbolicValue::from_guarded_items(
                [self.list_items(left)?, self.list_items(right)?].concat(),
            )),
            (BinaryOp::Mul, SymbolicValue::Scalar(times), list)
            | (BinaryOp::Mul, list, SymbolicValue::Scalar(times)) => {
                let times =
                    self.dag.as_constant(*times).ok_or(Obstacle::VariableLength)?.clamp(0, u32::MAX.into())
                        as usize;
                let items = self.list_items(list)?;
                self.consume_budget(items.len() * times)?;
                Ok(SymbolicValue::from_guarded_items(items.iter().cycle().take(items.len() * times).cloned()))
            }
            _ => Err(Obstacle::Unsupported),
        }
    }

    /// Sorts with a network of comparisons. Absent items count as `i64::MAX`, so they come last.
    pub(super) fn lower_sorted(&mut self, list: &SymbolicValue) -> Lowered<SymbolicValue> {
        let (mut items, mut length, padding) = (Vec::new(), ZERO, self.dag.build_constant(i64::MAX));
        for (is_present, item) in self.list_items(list)? {
            items.push(self.dag.build_select(is_present, item.as_scalar()?, padding));
            length = self.dag.build_sum(length, is_present);
        }
        for inserted in 1..items.len() {
            self.consume_budget(inserted)?;
            for item_index in (0..inserted).rev() {
                let (a, b) = (items[item_index], items[item_index + 1]);
                (items[item_index], items[item_index + 1]) = (
                    self.dag.build_min_max(BinaryOpcode::Min, a, b),
                    self.dag.build_min_max(BinaryOpcode::Max, a, b),
                );
            }
        }
        let guard_item = |(index, item)| {
            let index = self.dag.build_constant(index);
            (self.dag.build_less(index, length), SymbolicValue::Scalar(item))
        };
        Ok(SymbolicValue::from_guarded_items((0..).zip(items).map(guard_item)))
    }
}
