//! The moves of a game of one number as a piecewise-linear function of the heap, by symbolic execution of the IR.
//!
//! Heaps are classified by their remainder under a modulus, and each class is divided into pieces. Within a piece the
//! moves are a few runs whose bounds are linear in the heap. The result is exact for the heaps that it covers.

mod asymptotic;
mod moves;
mod nodes;
mod region;

use gamespec_ir::{Encoding, Interval, Program, lower};
use gamespec_model::{Rules, TerminalResult};

pub(crate) use self::asymptotic::{AsymptoticForm, ProofBounds};
use self::moves::{MAX_PIN_COUNT, MoveCollector};
use self::nodes::NodeEvaluator;
use self::region::{Form, QUOTIENT, Region, SymbolicError, SymbolicResult};
use crate::preconditions::is_one_number;

/// Steps of symbolic execution for one game.
const FUEL: u64 = 1_000_000;
/// Rules whose arithmetic overflows only from this heap on count as defined for all heaps.
const MIN_UNBOUNDED_REACH: u64 = 1 << 48;

/// The successors of some moves of one heap. Both bounds are inclusive, and every part is smaller than the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run<T> {
    /// A lost terminal position below zero.
    Over,
    /// One heap in `first..=last`.
    Heaps { first: T, last: T },
    /// Two heaps whose sum is `total`, the smaller in `first..=last`.
    Splits { total: T, first: T, last: T },
}

impl<T> Run<T> {
    #[inline]
    fn map<U>(&self, convert: impl Fn(&T) -> U) -> Run<U> {
        match self {
            Self::Over => Run::Over,
            Self::Heaps { first, last } => Run::Heaps { first: convert(first), last: convert(last) },
            Self::Splits { total, first, last } => {
                Run::Splits { total: convert(total), first: convert(first), last: convert(last) }
            }
        }
    }
}

impl Run<usize> {
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Over => 1,
            Self::Heaps { first, last } | Self::Splits { first, last, .. } => last - first + 1,
        }
    }

    pub(crate) fn get_largest_part(self) -> usize {
        match self {
            Self::Over => 0,
            Self::Heaps { last, .. } => last,
            Self::Splits { total, first, .. } => total - first,
        }
    }
}

/// `slope * (heap / modulus) + offset`. The result fits in `i64`, so wrapping arithmetic computes it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Line {
    slope: i64,
    offset: i64,
}

struct Piece {
    min_heap: u64,
    runs: Vec<Run<Line>>,
    legal_rules: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct PiecewiseMoves {
    /// For each remainder, its pieces in ascending order.
    classes: Vec<Vec<Piece>>,
    /// The pieces cover the heaps in `0..reach`.
    reach: u64,
    /// Whether the last piece of every class has no upper bound.
    is_unbounded: bool,
}

impl PiecewiseMoves {
    /// Covers no heap unless `rules` are those of an impartial game of one number.
    pub(crate) fn from_rules(rules: &Rules, poll: &dyn Fn()) -> Self {
        if !is_one_number(rules) {
            return Self::default();
        }
        let bounds = rules.state_schema.fields[0].domain.get_bounds();
        let domain = bounds.map_or(Interval::ALL, |(low, high)| Interval::new(low, high));
        let is_loss = |result: TerminalResult, turn| (result.is_won_by(turn) == Some(false)).into();
        let Ok(program) = lower(rules, Encoding::Symbolic(&[domain]), &is_loss) else {
            return Self::default();
        };
        let (mut modulus, mut fuel) = (1, FUEL);
        loop {
            let mut moves = Self { classes: Vec::new(), reach: u64::MAX, is_unbounded: true };
            match (0..modulus).try_for_each(|_| moves.add_class(&program, domain, modulus, &mut fuel, poll)) {
                Ok(()) => return moves,
                Err(larger_modulus) => modulus = larger_modulus,
            }
        }
    }

    /// Adds the pieces of the next remainder. The error is a larger modulus that the rules require.
    fn add_class(
        &mut self,
        program: &Program,
        domain: Interval,
        modulus: i128,
        fuel: &mut u64,
        poll: &dyn Fn(),
    ) -> Result<(), i128> {
        let remainder = self.classes.len() as i128;
        let to_heap = |quotient: i128| (modulus * quotient + remainder).max(0) as u64;
        let max_quotient = (i128::from(i64::MAX) - remainder) / modulus;
        let (mut pieces, mut quotient, mut pin_count) = (Vec::new(), 0, 0);
        while quotient <= max_quotient && pin_count <= MAX_PIN_COUNT {
            poll();
            let mut evaluator = NodeEvaluator {
                dag: &program.dag,
                region: Region::new(modulus, fuel),
                heap: Form { terms: vec![(QUOTIENT, modulus)], constant: remainder },
                values: Default::default(),
            };
            let quotients = [quotient, max_quotient];
            match build_piece(&mut evaluator, program, domain, quotients, to_heap(quotient)) {
                Ok(piece) => pieces.push(piece),
                Err(SymbolicError::NeedsModulus(larger_modulus)) => return Err(larger_modulus),
                Err(SymbolicError::Unsupported) => break,
            }
            let (span, max_safe_quotient) =
                (evaluator.region.pop_variable(), evaluator.region.max_safe_quotient);
            if max_safe_quotient < span.high.constant {
                self.reach = self.reach.min(to_heap(max_safe_quotient + 1));
            }
            pin_count += usize::from(span.is_pinned);
            quotient = span.high.constant + 1;
        }
        self.reach = self.reach.min(to_heap(quotient));
        self.is_unbounded &= quotient > max_quotient && self.reach >= MIN_UNBOUNDED_REACH;
        self.classes.push(pieces);
        Ok(())
    }

    pub(crate) fn reach(&self) -> u64 {
        self.reach
    }

    pub(crate) fn count_bytes(&self) -> usize {
        let count_piece_bytes = |piece: &Piece| size_of::<Piece>() + size_of_val(&piece.runs[..]);
        self.classes.iter().flatten().map(count_piece_bytes).sum()
    }

    pub(crate) fn has_splits(&self) -> bool {
        let mut runs = self.classes.iter().flatten().flat_map(|piece| &piece.runs);
        runs.any(|run| matches!(run, Run::Splits { .. }))
    }

    /// Returns the moves of `heap`, which must be below `reach`.
    #[inline]
    pub(crate) fn iter_runs(&self, heap: u64) -> impl Iterator<Item = Run<usize>> {
        let quotient = (heap / self.classes.len() as u64) as i64;
        let evaluate =
            move |line: &Line| line.slope.wrapping_mul(quotient).wrapping_add(line.offset) as usize;
        self.get_piece(heap).runs.iter().map(move |run| run.map(evaluate))
    }

    /// Returns the indices of the `move` lines that are legal for `heap`, which must be below `reach`.
    pub(crate) fn get_legal_rules(&self, heap: u64) -> &[usize] {
        &self.get_piece(heap).legal_rules
    }

    #[inline]
    fn get_piece(&self, heap: u64) -> &Piece {
        let pieces = &self.classes[(heap % self.classes.len() as u64) as usize];
        &pieces[pieces.partition_point(|piece| piece.min_heap <= heap) - 1]
    }
}

/// Returns the piece that starts at `min_quotient`. Its extent is the span that remains in `evaluator.region`.
fn build_piece(
    evaluator: &mut NodeEvaluator<'_>,
    program: &Program,
    domain: Interval,
    [min_quotient, max_quotient]: [i128; 2],
    min_heap: u64,
) -> SymbolicResult<Piece> {
    evaluator.region.push_variable(Form::from_constant(min_quotient), Form::from_constant(max_quotient))?;
    let MoveCollector { runs, legal_rules, .. } =
        MoveCollector::collect(evaluator, &program.turns[0], domain)?;
    let to_line =
        |form: &Form| Line { slope: form.get_weight(QUOTIENT) as i64, offset: form.constant as i64 };
    Ok(Piece { min_heap, runs: runs.iter().map(|run| run.map(to_line)).collect(), legal_rules })
}
