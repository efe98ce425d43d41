//! The nodes of the IR.

use rustc_hash::FxHashMap;

use crate::{BinaryOpcode, FALSE, Id, Interval, LinearForm, TRUE};

/// Conditions are 0 and 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Const(i64),
    /// An input of the kernel: a key word, a cell, or the index in a dense table.
    Input(usize),
    /// Set by a loop.
    Variable(u32),
    Linear(LinearForm),
    Bits {
        of: Id,
        shift: u32,
        mask: u64,
    },
    /// `of & mask == value`
    Match {
        of: Id,
        mask: u64,
        value: u64,
    },
    Not(Id),
    Select(Id, Id, Id),
    Binary(BinaryOpcode, Id, Id),
    Popcount(Id),
    /// 0 for a negative number.
    Isqrt(Id),
    /// An item of `Dag::tables`. An index out of bounds selects an arbitrary item.
    Table(usize, Id),
    /// The operand, which is within the interval wherever this node is used.
    Within(Id, Interval),
}

/// Hash-consed nodes, simplified on construction, each with the interval of its values.
///
/// An interval is valid only where the interpreter would evaluate the node. Elsewhere the node may have any value,
/// which the guarding condition must mask.
pub struct Dag {
    nodes: Vec<(Op, Interval)>,
    ids: FxHashMap<Op, Id>,
    pub tables: Vec<Box<[i64]>>,
    /// The first and last value of each loop's variable.
    pub(crate) loop_bounds: FxHashMap<Id, (Id, Id)>,
}

impl Dag {
    pub(crate) fn new() -> Self {
        let mut dag = Self {
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            tables: Vec::new(),
            loop_bounds: FxHashMap::default(),
        };
        assert_eq!([dag.build_constant(0), dag.build_constant(1)], [FALSE, TRUE]);
        dag
    }

    #[expect(clippy::len_without_is_empty, reason = "it always has the constants 0 and 1")]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn get_op(&self, id: Id) -> &Op {
        &self.nodes[id.0 as usize].0
    }

    pub fn get_interval(&self, id: Id) -> Interval {
        self.nodes[id.0 as usize].1
    }

    pub fn as_constant(&self, id: Id) -> Option<i64> {
        if let Op::Const(value) = self.get_op(id) { Some(*value) } else { None }
    }

    pub fn is_bool(&self, id: Id) -> bool {
        self.get_interval(id).is_within(Interval::BOOL)
    }

    pub fn has_loops(&self) -> bool {
        !self.loop_bounds.is_empty()
    }

    pub fn get_loop_bounds(&self, variable: Id) -> Option<(Id, Id)> {
        self.loop_bounds.get(&variable).copied()
    }

    pub fn build_constant(&mut self, value: i64) -> Id {
        self.intern(Op::Const(value), Interval::new(value, value))
    }

    pub fn build_input(&mut self, index: usize, interval: Interval) -> Id {
        self.intern(Op::Input(index), interval)
    }

    pub fn create_variable(&mut self, interval: Interval) -> Id {
        let id = Id(self.nodes.len() as u32);
        self.nodes.push((Op::Variable(id.0), interval));
        id
    }

    /// Returns a variable that may be used only where `from <= variable <= to`.
    pub fn create_loop_variable(&mut self, from: Id, to: Id) -> Id {
        let (low, high) = (self.get_interval(from).low, self.get_interval(to).high);
        let variable = self.create_variable(Interval::new(low, high.max(low)));
        self.loop_bounds.insert(variable, (from, to));
        variable
    }

    pub(crate) fn intern(&mut self, op: Op, interval: Interval) -> Id {
        if let Some(&id) = self.ids.get(&op) {
            return id;
        }
        if interval.low >= interval.high && !matches!(op, Op::Const(_)) {
            return self.build_constant(interval.low);
        }
        let id = Id(self.nodes.len() as u32);
        self.ids.insert(op.clone(), id);
        self.nodes.push((op, interval));
        id
    }

    /// Applies constant folding and no other simplification.
    pub fn build_binary(&mut self, op: BinaryOpcode, a: Id, b: Id) -> Id {
        match (self.as_constant(a), self.as_constant(b)) {
            (Some(a), Some(b)) => self.build_constant(op.apply(a, b)),
            _ => self.intern(
                Op::Binary(op, a, b),
                Interval::from_binary(op, self.get_interval(a), self.get_interval(b)),
            ),
        }
    }

    pub fn list_operands(&self, id: Id) -> Vec<Id> {
        match *self.get_op(id) {
            Op::Const(_) | Op::Input(_) | Op::Variable(_) => Vec::new(),
            Op::Linear(ref form) => form.terms.iter().map(|&(term, _)| term).collect(),
            Op::Bits { of, .. } | Op::Match { of, .. } => vec![of],
            Op::Not(of) | Op::Popcount(of) | Op::Isqrt(of) | Op::Table(_, of) | Op::Within(of, _) => vec![of],
            Op::Binary(_, a, b) => vec![a, b],
            Op::Select(condition, a, b) => vec![condition, a, b],
        }
    }

    /// Returns whether `id` has the same value in every iteration of the loop over `variable`.
    pub fn is_invariant(&self, id: Id, variable: Id) -> bool {
        let (mut pending, mut seen) = (vec![id], rustc_hash::FxHashSet::default());
        while let Some(id) = pending.pop() {
            if id >= variable && seen.insert(id) {
                if matches!(self.get_op(id), Op::Variable(_)) {
                    return false;
                }
                pending.extend(self.list_operands(id));
            }
        }
        true
    }
}
