//! Lowers rules to the IR by partial evaluation.
//!
//! Functions are inlined, short loops are unrolled and the turn is a constant, so only scalars remain. Rules that
//! store a list of unbounded length cannot be lowered.

mod effects;
mod expr;
mod fields;
mod iteration;
mod lists;
mod moves;
mod operators;
mod reduce;
mod strided_moves;
mod symbolic_value;
mod symbols;

use std::rc::Rc;

use gamespec_model::{Anchor, Name, Pattern, Rules, TerminalResult, TurnRotation, Value};
use rustc_hash::FxHashMap;

use self::symbolic_value::{ArraySlice, SymbolicValue, Write};
use crate::{Dag, DenseIndex, FALSE, Id, Interval, Layout, Program, Stmt, count_turns};

/// The inputs of a program, and the keys that its moves emit.
#[derive(Clone, Copy)]
pub enum Encoding<'a> {
    /// Reads and emits the words of a packed key.
    Packed(&'a Layout),
    /// Reads the cells and then the index, and emits an index.
    Dense(&'a DenseIndex),
    /// As `Dense`, but falls back on a move that does not increase the index. If `is_tiled`, also on a move that goes
    /// backwards along the second slowest axis.
    Ascending { dense_index: &'a DenseIndex, is_tiled: bool },
    /// Reads cells within these ranges and emits unchecked cells. For static analysis only.
    Cells(&'a [Interval]),
    /// As `Cells`, for symbolic execution: a parameter over a range stays a loop, one over a list is unrolled, and
    /// conditions keep their order of evaluation.
    Symbolic(&'a [Interval]),
}

/// Why rules cannot be lowered, and so run in the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotCompilable {
    pub obstacle: Obstacle,
    /// The innermost expression that cannot be lowered, or else its line.
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A list that must be stored has no small bound on its length.
    UnboundedList,
    /// An operation needs a list of constant length.
    VariableLength,
    /// An operation or a kind of value has no counterpart in the IR.
    Unsupported,
    /// The program exceeds the size limit.
    TooLarge,
}

type Lowered<T> = Result<T, Obstacle>;

/// The greatest lengths that are unrolled, and the size limit of the program.
#[derive(Clone, Copy)]
struct Unrolling {
    outer_parameter: u64,
    last_parameter: u64,
    generator: u64,
    size: usize,
}

const UNROLLING_ATTEMPTS: [Unrolling; 3] = [
    Unrolling { outer_parameter: 128, last_parameter: 128, generator: 256, size: 12_000 },
    Unrolling { outer_parameter: 1, last_parameter: 16, generator: 256, size: 12_000 },
    Unrolling { outer_parameter: 1, last_parameter: 1, generator: 4, size: 40_000 },
];

/// Expression visits allowed for each node of the size limit. Most visits fold to existing constants.
const VISITS_PER_NODE: usize = 40;

/// Lowers `rules`. `result` maps a terminal result and the turn to the value of a [`Stmt::End`].
pub fn lower(
    rules: &Rules,
    encoding: Encoding<'_>,
    result: &dyn Fn(TerminalResult, u8) -> i64,
) -> Result<Program, NotCompilable> {
    let Some(rotation) = rules.get_rotation().filter(|_| rules.graph.is_none()) else {
        return Err(NotCompilable { obstacle: Obstacle::Unsupported, anchor: Anchor::Header });
    };
    let attempt = |unrolling| Lowerer::new(rules, rotation, encoding, result, unrolling).lower_program();
    let [unrolled, partly_unrolled, looped] = UNROLLING_ATTEMPTS;
    match encoding {
        Encoding::Symbolic(_) => attempt(looped),
        _ => attempt(unrolled).or_else(|_| attempt(partly_unrolled)).or_else(|_| attempt(looped)),
    }
}

struct Lowerer<'a> {
    rules: &'a Rules,
    rotation: TurnRotation,
    encoding: Encoding<'a>,
    result: &'a dyn Fn(TerminalResult, u8) -> i64,
    unrolling: Unrolling,
    dag: Dag,
    /// The range of each cell.
    ranges: Vec<Interval>,
    symbols: FxHashMap<Name, i64>,
    /// Whether a number could be compared with a symbol, so that numbers must stay out of the range of symbols.
    separates_symbols: bool,
    /// The `move` or `end` line that is being lowered.
    line: Anchor,
    /// The innermost expression that failed to lower.
    failed_expr: Option<Anchor>,
    /// Constant grids as tables, keyed by address.
    grids: FxHashMap<*const Value, (Value, Option<ArraySlice>)>,
    turn: u8,
    frame: Vec<SymbolicValue>,
    /// For each field, the writes of the current move so far.
    writes: Vec<Rc<Vec<Write>>>,
    output: Vec<Stmt>,
    /// The path condition: the interpreter evaluates the current expression only if all of these hold.
    path: Vec<Id>,
    /// Conditions that hold wherever the current statement runs.
    facts: Vec<Id>,
    visit_count: usize,
    statement_cost: usize,
}

impl<'a> Lowerer<'a> {
    fn new(
        rules: &'a Rules,
        rotation: TurnRotation,
        encoding: Encoding<'a>,
        result: &'a dyn Fn(TerminalResult, u8) -> i64,
        unrolling: Unrolling,
    ) -> Self {
        let ranges = match encoding {
            Encoding::Packed(layout) => {
                layout.cells.iter().map(|slot| Interval::new(slot.low, slot.high)).collect()
            }
            Encoding::Dense(dense_index) | Encoding::Ascending { dense_index, .. } => {
                dense_index.list_ranges()
            }
            Encoding::Cells(ranges) | Encoding::Symbolic(ranges) => ranges.to_vec(),
        };
        let mut lowerer = Self {
            rules,
            rotation,
            encoding,
            result,
            unrolling,
            dag: Dag::new(),
            ranges,
            symbols: FxHashMap::default(),
            separates_symbols: false,
            line: Anchor::Header,
            failed_expr: None,
            grids: FxHashMap::default(),
            turn: 0,
            frame: Vec::new(),
            writes: vec![Rc::default(); rules.state_schema.fields.len()],
            output: Vec::new(),
            path: Vec::new(),
            facts: Vec::new(),
            visit_count: 0,
            statement_cost: 0,
        };
        lowerer.register_declared_symbols();
        lowerer
    }

    fn lower_program(mut self) -> Result<Program, NotCompilable> {
        let schema = &self.rules.state_schema;
        let turns = (0..count_turns(schema)).map(|turn| self.lower_body(turn)).collect::<Lowered<_>>();
        let turns = turns.map_err(|obstacle| {
            let expr = self.failed_expr.filter(|_| obstacle != Obstacle::TooLarge);
            NotCompilable { obstacle, anchor: expr.unwrap_or(self.line) }
        })?;
        // An impartial game names its players only in results. Any other symbol came from a constant.
        if !self.separates_symbols && self.symbols.keys().any(|name| !schema.players.contains(name)) {
            let lowerer = Self::new(self.rules, self.rotation, self.encoding, self.result, self.unrolling);
            return Self { separates_symbols: true, ..lowerer }.lower_program();
        }
        Ok(Program { dag: self.dag, turns })
    }

    fn is_symbolic(&self) -> bool {
        matches!(self.encoding, Encoding::Symbolic(_))
    }

    fn consume_budget(&mut self, visits: usize) -> Lowered<()> {
        self.visit_count += visits;
        let size = self.unrolling.size;
        if self.dag.len() + self.statement_cost > size || self.visit_count > size * VISITS_PER_NODE {
            Err(Obstacle::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Returns whether the interval of `id` is small enough that sums of a few such values cannot wrap around.
    fn is_overflow_safe(&self, id: Id) -> bool {
        self.dag.get_interval(id).is_within(Interval::new(-(1 << 61), 1 << 61))
    }

    fn push(&mut self, statement: Stmt) {
        self.statement_cost += 4;
        self.output.push(statement);
    }

    /// Emits a fallback for the conjunction of the path condition and `condition`.
    fn fall_back_if(&mut self, condition: Id) {
        if condition == FALSE || self.dag.excludes(&self.facts, condition) {
            return;
        }
        let mut reached = Vec::new();
        self.path.iter().for_each(|&step| self.dag.collect_conjuncts(step, &mut reached));
        if !self.dag.excludes(&reached, condition) {
            let when = self.dag.build_conjunction(self.path.iter().copied().chain([condition]));
            if when != FALSE {
                self.push(Stmt::Fallback(when));
            }
        }
    }

    /// Falls back unless `value` is in `range`, and returns `value` with its interval narrowed.
    fn require_within(&mut self, value: Id, range: Interval) -> Id {
        let (low, high) = (self.dag.build_constant(range.low), self.dag.build_constant(range.high));
        for outside in [self.dag.build_less(value, low), self.dag.build_less(high, value)] {
            self.fall_back_if(outside);
        }
        self.dag.assume_range(value, range)
    }

    /// Calls `lower` with `condition` added to the path condition.
    fn with_condition<T>(&mut self, condition: Id, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(condition);
        let result = lower(self);
        self.path.pop();
        result
    }

    /// Returns the result of `lower` and the statements that it emits, for a block guarded by `fact`. `fact` must
    /// imply the path condition.
    fn lower_block<T>(
        &mut self,
        fact: Id,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<(T, Vec<Stmt>)> {
        let (out, path, facts) =
            (std::mem::take(&mut self.output), std::mem::take(&mut self.path), self.facts.len());
        self.dag.collect_conjuncts(fact, &mut self.facts);
        let result = lower(self);
        self.facts.truncate(facts);
        self.path = path;
        let statements = std::mem::replace(&mut self.output, out);
        Ok((result?, statements))
    }

    fn bind(&mut self, pattern: &Pattern, value: SymbolicValue) -> Lowered<()> {
        match pattern {
            Pattern::Bind { slot, .. } => {
                if *slot >= self.frame.len() {
                    self.frame.resize(slot + 1, SymbolicValue::Scalar(FALSE));
                }
                self.frame[*slot] = value;
                Ok(())
            }
            Pattern::Tuple(patterns) => {
                let items = self.unpack_items(&value, patterns.len())?;
                patterns.iter().zip(items).try_for_each(|(pattern, item)| self.bind(pattern, item))
            }
        }
    }
}

#[cfg(test)]
mod tests;
