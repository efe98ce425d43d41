//! Estimates the range of each cell by interval analysis. It need not be sound, because the kernels check every store.

use gamespec_ir::{BinaryOpcode, Dag, Encoding, Id, Interval, LinearForm, Op, Program, Stmt, lower};
use gamespec_model::{Field, Rules, State, StateSchema};
use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

/// Represents a missing bound. It is small enough that sums do not overflow.
const UNBOUNDED: Interval = Interval::new(-(1 << 31), 1 << 31);
/// A dense table over more cells would never fit.
const MAX_CELL_COUNT: usize = 32;
const NARROWING_COUNT: usize = 3;
/// The depth to which a constraint propagates into operands.
const MAX_DEPTH: u32 = 6;

/// The result of the analysis for each cell.
pub(super) struct CellRanges {
    /// An estimate replaces each missing bound.
    pub(super) ranges: Vec<Interval>,
    is_bounded: Vec<bool>,
}

impl CellRanges {
    /// Returns for each field its declared range, or else the hull of its cells if all are bounded.
    pub(super) fn list_field_ranges(
        cell_ranges: Option<&Self>,
        schema: &StateSchema,
    ) -> Vec<Option<(i64, i64)>> {
        let found = |cell_ranges: &Self, field: &Field| {
            let hull = cell_ranges.ranges[field.cells.clone()].iter().copied().reduce(Interval::hull)?;
            field.cells.clone().all(|cell| cell_ranges.is_bounded[cell]).then_some((hull.low, hull.high))
        };
        schema
            .fields
            .iter()
            .map(|field| field.domain.get_bounds().or_else(|| found(cell_ranges?, field)))
            .collect()
    }
}

/// Returns `None` if `rules` cannot be lowered, or have too many cells.
pub(super) fn estimate_cell_ranges(rules: &Rules, roots: &[State]) -> Option<CellRanges> {
    let schema = &rules.state_schema;
    let cells = Some(schema.count_cells()).filter(|&cells| cells <= MAX_CELL_COUNT)?;
    let hull = |cell: usize| {
        roots.iter().map(|root| Interval::new(root.cells[cell], root.cells[cell])).reduce(Interval::hull)
    };
    let initial: Vec<Interval> = (0..cells).map(hull).collect::<Option<_>>()?;
    let declared = |cell: usize| {
        schema.fields[schema.find_field_index(cell)]
            .domain
            .get_bounds()
            .map(|(low, high)| Interval::new(low, high))
    };
    let limit_ranges: Vec<Interval> =
        (0..cells).map(|cell| declared(cell).unwrap_or(UNBOUNDED).hull(initial[cell])).collect();
    let program = lower(rules, Encoding::Cells(&limit_ranges), &|_, _| 0).ok()?;
    let apply_moves = |ranges: &[Interval]| {
        let mut successor_ranges = compute_successor_ranges(&program, ranges, initial.clone());
        successor_ranges
            .iter_mut()
            .zip(&limit_ranges)
            .for_each(|(range, limit_ranges)| *range = range.intersect(*limit_ranges));
        successor_ranges
    };

    // Widening with the thresholds 1 and 0, followed by narrowing.
    let mut ranges = initial.clone();
    loop {
        let widen = |((old, new), limit_ranges): ((&Interval, Interval), &Interval)| {
            let low = [old.low, 1, 0]
                .into_iter()
                .find(|&low| low <= new.low.min(old.low))
                .unwrap_or(limit_ranges.low);
            Interval::new(
                low.max(limit_ranges.low),
                if new.high > old.high { limit_ranges.high } else { old.high },
            )
        };
        let wider: Vec<Interval> =
            ranges.iter().zip(apply_moves(&ranges)).zip(&limit_ranges).map(widen).collect();
        if std::mem::replace(&mut ranges, wider) == ranges {
            break;
        }
    }
    (0..NARROWING_COUNT).for_each(|_| ranges = apply_moves(&ranges));

    let is_bounded =
        ranges.iter().map(|range| UNBOUNDED.low < range.low && range.high < UNBOUNDED.high).collect();
    // Intervals cannot express that moves between heaps keep the total, so it is assumed.
    let total = initial.iter().fold(0, |total: i64, range| total.saturating_add(range.high.max(0)));
    for (cell, range) in ranges.iter_mut().enumerate().filter(|(cell, _)| declared(*cell).is_none()) {
        if range.high >= UNBOUNDED.high {
            range.high = total.max(initial[cell].high);
        }
        if range.low <= UNBOUNDED.low {
            range.low = initial[cell].low.min(0);
        }
    }
    Some(CellRanges { ranges, is_bounded })
}

/// Returns `successor_ranges` widened by the targets of all moves from within `ranges`.
fn compute_successor_ranges(
    program: &Program,
    ranges: &[Interval],
    mut successor_ranges: Vec<Interval>,
) -> Vec<Interval> {
    for body in &program.turns {
        let mut constraints = PathConstraints {
            dag: &program.dag,
            ranges,
            nodes: FxHashMap::default(),
            sums: FxHashMap::default(),
            assumed: FxHashSet::default(),
            is_feasible: true,
        };
        constraints.visit_statements(&body.ends, &mut successor_ranges);
        constraints.visit_statements(&body.moves, &mut successor_ranges);
    }
    successor_ranges
}

/// The intervals that follow from the conditions on the path to a statement.
#[derive(Clone)]
struct PathConstraints<'a> {
    dag: &'a Dag,
    ranges: &'a [Interval],
    nodes: FxHashMap<Id, Interval>,
    /// The intervals of linear forms without their constants, keyed by their terms.
    sums: FxHashMap<Vec<(Id, i64)>, Interval>,
    assumed: FxHashSet<(Id, bool)>,
    is_feasible: bool,
}

impl PathConstraints<'_> {
    fn visit_statements(&mut self, statements: &[Stmt], successor_ranges: &mut [Interval]) {
        for statement in statements {
            match statement {
                Stmt::End { when, .. } => self.assume_condition(*when, false),
                Stmt::Emit(emit) => self.visit_branch(emit.when, |constraints| {
                    let mut memo = FxHashMap::default();
                    for (cell, &after) in emit.key.iter().enumerate() {
                        if *constraints.dag.get_op(after) != Op::Input(cell) {
                            successor_ranges[cell] =
                                successor_ranges[cell].hull(constraints.evaluate_interval(after, &mut memo));
                        }
                    }
                }),
                Stmt::If(condition, body) => self.visit_branch(*condition, |constraints| {
                    constraints.visit_statements(body, successor_ranges)
                }),
                Stmt::Loop(loop_info) => self.visit_branch(loop_info.enter, |constraints| {
                    constraints.visit_statements(&loop_info.body, successor_ranges)
                }),
                Stmt::Fallback(_) | Stmt::StridedMove(_) => {}
            }
        }
    }

    fn visit_branch(&self, condition: Id, visit: impl FnOnce(&mut Self)) {
        let mut constraints = self.clone();
        constraints.assume_condition(condition, true);
        if constraints.is_feasible {
            visit(&mut constraints);
        }
    }

    fn assume_condition(&mut self, condition: Id, holds: bool) {
        match (self.dag.get_op(condition), holds) {
            _ if !self.assumed.insert((condition, holds)) => {}
            (&Op::Not(operand), _) => self.assume_condition(operand, !holds),
            (&Op::Binary(BinaryOpcode::And, a, b), true) | (&Op::Binary(BinaryOpcode::Or, a, b), false)
                if self.dag.is_bool(a) && self.dag.is_bool(b) =>
            {
                self.assume_condition(a, holds);
                self.assume_condition(b, holds);
            }
            (&Op::Binary(BinaryOpcode::Less, limit, a), _) if self.dag.as_constant(limit).is_some() => {
                let limit = self.dag.get_interval(limit).low;
                let allowed = if holds {
                    Interval::new(limit.saturating_add(1), i64::MAX)
                } else {
                    Interval::new(i64::MIN, limit)
                };
                self.constrain_node(a, allowed, MAX_DEPTH);
            }
            (&Op::Binary(op @ (BinaryOpcode::Less | BinaryOpcode::Equal), a, b), _) => {
                let (Some(limit), current) = (self.dag.as_constant(b), self.get_interval(a)) else { return };
                let allowed = match (op, holds) {
                    (BinaryOpcode::Less, true) => Interval::new(i64::MIN, limit.saturating_sub(1)),
                    (BinaryOpcode::Less, false) => Interval::new(limit, i64::MAX),
                    (_, true) => Interval::new(limit, limit),
                    _ => Interval::new(
                        current.low.saturating_add((current.low == limit).into()),
                        current.high.saturating_sub((current.high == limit).into()),
                    ),
                };
                self.constrain_node(a, allowed, MAX_DEPTH);
            }
            _ => self.constrain_node(condition, Interval::new(holds.into(), holds.into()), 1),
        }
    }

    /// Records that the node `id` is within `allowed`, and propagates that `depth` levels into its operands.
    fn constrain_node(&mut self, id: Id, allowed: Interval, depth: u32) {
        let range = self.get_interval(id).intersect(allowed);
        self.is_feasible &= !range.is_empty();
        if !self.is_feasible || depth == 0 {
            return;
        }
        self.nodes.insert(id, range);
        let (low, high) = range.to_wide();
        let mut constrain = |this: &mut Self, id, low: i128, high: i128| {
            this.constrain_node(id, saturate_interval(low, high), depth - 1)
        };
        match *self.dag.get_op(id) {
            Op::Linear(ref form) => self.constrain_terms(form, range, &mut constrain),
            Op::Binary(BinaryOpcode::Max, a, b) => {
                [a, b].into_iter().for_each(|id| constrain(self, id, i128::MIN, high))
            }
            Op::Binary(BinaryOpcode::Min, a, b) => {
                [a, b].into_iter().for_each(|id| constrain(self, id, low, i128::MAX))
            }
            Op::Binary(BinaryOpcode::Mul, a, b) if a == b => {
                constrain(self, a, -high.max(0).isqrt(), high.max(0).isqrt())
            }
            Op::Binary(BinaryOpcode::Mul, a, b) => {
                for (factor, other) in [(a, self.get_interval(b).low), (b, self.get_interval(a).low)]
                    .into_iter()
                    .filter(|(_, other)| *other > 0)
                {
                    constrain(self, factor, i128::MIN, high.max(0) / i128::from(other));
                }
            }
            Op::Within(argument, _) => constrain(self, argument, low, high),
            _ => {}
        }
    }

    fn constrain_terms(
        &mut self,
        form: &LinearForm,
        range: Interval,
        constrain: &mut impl FnMut(&mut Self, Id, i128, i128),
    ) {
        let (low, high) = (
            i128::from(range.low) - i128::from(form.constant),
            i128::from(range.high) - i128::from(form.constant),
        );
        self.sums.insert(form.terms.clone(), saturate_interval(low, high));
        self.sums.insert(LinearForm::default().add_scaled(-1, form).terms, saturate_interval(-high, -low));
        let parts: Vec<_> = form
            .terms
            .iter()
            .map(|&(term, weight)| scale_interval(self.get_interval(term), weight))
            .collect();
        let total = parts.iter().fold((0, 0), |total, part| (total.0 + part.0, total.1 + part.1));
        for (&(term, weight), part) in form.terms.iter().zip(parts) {
            let (term_low, term_high, weight) =
                (low - (total.1 - part.1), high - (total.0 - part.0), i128::from(weight));
            let (term_low, term_high) =
                if weight > 0 { (term_low, term_high) } else { (term_high, term_low) };
            constrain(
                self,
                term,
                Integer::div_ceil(&term_low, &weight),
                Integer::div_floor(&term_high, &weight),
            );
        }
    }

    fn get_interval(&self, id: Id) -> Interval {
        self.evaluate_interval(id, &mut FxHashMap::default())
    }

    fn evaluate_interval(&self, id: Id, memo: &mut FxHashMap<Id, Interval>) -> Interval {
        if let Some(&cached) = memo.get(&id) {
            return cached;
        }
        let found = match *self.dag.get_op(id) {
            Op::Input(cell) => self.ranges[cell],
            Op::Variable(_) => self.dag.get_loop_bounds(id).map_or(Interval::ALL, |(from, to)| {
                Interval::new(self.evaluate_interval(from, memo).low, self.evaluate_interval(to, memo).high)
            }),
            Op::Linear(ref form) => self.evaluate_form(form, 3, memo),
            Op::Select(_, a, b) => self.evaluate_interval(a, memo).hull(self.evaluate_interval(b, memo)),
            Op::Binary(op, a, b) => {
                Interval::from_binary(op, self.evaluate_interval(a, memo), self.evaluate_interval(b, memo))
            }
            Op::Within(argument, _) => self.evaluate_interval(argument, memo),
            Op::Isqrt(argument) => {
                Interval::new(0, self.evaluate_interval(argument, memo).high.max(0).isqrt())
            }
            _ => Interval::ALL,
        };
        let cached =
            self.dag.get_interval(id).intersect(self.nodes.get(&id).copied().unwrap_or(Interval::ALL));
        let found = Some(found.intersect(cached))
            .filter(|found| !found.is_empty())
            .unwrap_or(self.dag.get_interval(id));
        memo.insert(id, found);
        found
    }

    fn evaluate_form(&self, form: &LinearForm, depth: u32, memo: &mut FxHashMap<Id, Interval>) -> Interval {
        let shifted = |(low, high): (i128, i128)| {
            saturate_interval(low + i128::from(form.constant), high + i128::from(form.constant))
        };
        let parts = form
            .terms
            .iter()
            .map(|&(term, weight)| scale_interval(self.evaluate_interval(term, memo), weight));
        let mut range = shifted(parts.fold((0, 0), |total, part| (total.0 + part.0, total.1 + part.1)));
        range = self.sums.get(&form.terms).map_or(range, |sum| range.intersect(shifted(sum.to_wide())));
        // A linear form in a loop variable lies between its values at the bounds of the loop.
        let loop_info =
            form.terms.iter().rev().find_map(|&(term, _)| Some((term, self.dag.get_loop_bounds(term)?)));
        if let Some((variable, (from, to))) = loop_info.filter(|_| depth > 0) {
            let (weight, rest) = form.split_term(variable);
            let [initial, last] = [from, to].map(|end| {
                self.evaluate_form(&rest.add_scaled(weight, &self.dag.get_linear_form(end)), depth - 1, memo)
            });
            range = range.intersect(initial.hull(last));
        }
        range
    }
}

/// Multiplies `range` by `weight`, and saturates at 2^100 so that sums fit 128 bits.
fn scale_interval(range: Interval, weight: i64) -> (i128, i128) {
    let [a, b] =
        [range.low, range.high].map(|end| (i128::from(end) * i128::from(weight)).clamp(-1 << 100, 1 << 100));
    (a.min(b), a.max(b))
}

fn saturate_interval(low: i128, high: i128) -> Interval {
    let [low, high] = [low, high].map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
    Interval::new(low, high)
}
