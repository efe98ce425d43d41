//! Kernels that iterate over a dense table in index order, with the moves fused into the loop.

mod entries;
mod entry_loop;
mod legal_moves;
mod marking;
mod mex;
mod reduction;

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use cranelift_codegen::ir::Value;
use gamespec_ir::{DenseIndex, Program};

use self::entries::Entries;
use self::entry_loop::emit_entry_loop;
use self::legal_moves::LegalMoveSink;
pub use self::legal_moves::MoveBits;
use self::marking::MarkSink;
use self::mex::MexSink;
use self::reduction::ReduceSink;
use super::shared_table::{Entry, SPAN, SharedTable};
use super::{Code, ExitReason, FUEL, Frame, Generator, get_argument_offset};
use crate::{OutcomeEncoding, RuleCoverage};

#[derive(Clone, Copy)]
pub enum Pass {
    /// Ascending. Counts the open entries, stores the result of each terminal one, and opens the children of the
    /// others.
    Mark,
    /// Descending. Gives each open entry the reduction of its children.
    Reduce(Reduction),
    /// Descending. Gives each open entry the mex of its moves, where a move has the xor of its parts. The top bit of
    /// an entry is set in addition to the value. Exits with `CapacityExceeded` if a value needs that bit.
    Mex,
    /// Ascending, over all entries. Each move emits a bit index, which is set in the entry.
    Legal(MoveBits),
}

impl Pass {
    fn count_entry_words(self) -> usize {
        if let Self::Legal(format) = self { format.word_count } else { 1 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    /// The parent code of the least child. Exits with `CapacityExceeded` if the distance does not fit.
    Scores(OutcomeEncoding),
    /// [`KernelCallbacks::finish`] of the union of the children's bits.
    Union,
}

/// Functions that a kernel calls. They must not panic.
pub trait KernelCallbacks<T: Entry> {
    /// Marks or reduces `count` entries from `first` on, with the step `DenseKernel::strides[stride_index]`. Returns
    /// the value and the work done, or `None` to fall back.
    fn visit_strided_move(
        &mut self,
        shared_table: SharedTable<'_, T>,
        stride_index: usize,
        first: usize,
        count: usize,
    ) -> Option<(u32, u64)>;
    fn finish(&mut self, turn: u8, union: u32) -> u32;
}

#[repr(C)]
struct KernelArguments<'a, T: Entry> {
    table: *const T::Shared,
    touched: *const AtomicBool,
    cells: *const i64,
    /// The number of positions that a marking pass visited, and 1 if one of them is non-terminal.
    count: u64,
    open: u64,
    /// `mex_capacity + 1` items. The last one receives all larger values.
    mex_stamps: *mut u32,
    mex_capacity: u64,
    shared_table: SharedTable<'a, T>,
    callbacks: &'a mut dyn KernelCallbacks<T>,
}

type AnyKernelArguments = KernelArguments<'static, u32>;

extern "C" fn call_strided_move<T: Entry>(
    frame: &mut Frame<KernelArguments<'_, T>>,
    stride_index: usize,
    first: usize,
    count: usize,
) -> i64 {
    let Some((value, work)) = frame.arguments.callbacks.visit_strided_move(
        frame.arguments.shared_table,
        stride_index,
        first,
        count,
    ) else {
        return -1;
    };
    frame.fuel -= work.min(FUEL as u64 / 64) as i64;
    value.into()
}

extern "C" fn call_finish<T: Entry>(frame: &mut Frame<KernelArguments<'_, T>>, turn: u64, union: u64) -> u64 {
    frame.arguments.callbacks.finish(turn as u8, union as u32).into()
}

pub struct DenseKernel<T> {
    code: Code,
    dense_index: DenseIndex,
    pass: Pass,
    flags: usize,
    /// The step of each stride, by the index that the callback receives.
    pub strides: Vec<usize>,
    /// The estimated work of one position outside loops.
    pub weight: u64,
    /// An exclusive bound on the values that `Pass::Mex` has found. It doubles as needed.
    mex_capacity: AtomicUsize,
    entry: PhantomData<T>,
}

/// The result of [`DenseKernel::run`].
pub struct RunResult {
    pub exit_reason: ExitReason,
    /// The part of the range that is not processed yet.
    pub remaining: Range<usize>,
    /// The number of positions that a marking pass visited.
    pub count: u64,
    /// Whether one of them is non-terminal.
    pub is_open: bool,
    pub work: u64,
}

impl<T: Entry> DenseKernel<T> {
    pub fn compile(
        program: Program,
        dense_index: &DenseIndex,
        pass: Pass,
        coverage: &RuleCoverage,
    ) -> Option<Self> {
        assert!(!matches!(pass, Pass::Legal(_)) || size_of::<T>() == 4);
        let (mut strides, weight) = (Vec::new(), 1 + program.dag.len() as u64 / 32);
        let code = Code::compile(program, |generator, program| {
            strides = generate::<T>(generator, program, dense_index, pass)
        })?;
        Some(Self {
            code,
            dense_index: dense_index.clone(),
            pass,
            flags: coverage.flags.len(),
            strides,
            weight,
            mex_capacity: AtomicUsize::new(64),
            entry: PhantomData,
        })
    }

    pub fn run(
        &self,
        shared_table: SharedTable<'_, T>,
        range: Range<usize>,
        coverage: &mut RuleCoverage,
        callbacks: &mut dyn KernelCallbacks<T>,
    ) -> RunResult {
        let SharedTable { entries, touched } = shared_table;
        assert!(!matches!(self.pass, Pass::Mark) || touched.len() == self.dense_index.len.div_ceil(SPAN));
        assert!(
            entries.len() == self.dense_index.len * self.pass.count_entry_words()
                && range.start < range.end
                && range.end <= self.dense_index.len
        );
        assert_eq!(coverage.flags.len(), self.flags);
        let is_descending = matches!(self.pass, Pass::Reduce(_) | Pass::Mex);
        let (is_mex, mex_capacity) = (matches!(self.pass, Pass::Mex), self.mex_capacity.load(Relaxed));
        let mut mex_stamps = vec![0; if is_mex { mex_capacity + 1 } else { 0 }];
        let (index, stop) = if is_descending {
            (range.end - 1, range.start.wrapping_sub(1))
        } else {
            (range.start, range.end)
        };
        let mut state = self.dense_index.get_state(index);
        state.cells.push(state.turn.into());
        let (table, touched, cells) = (entries.as_ptr(), touched.as_ptr(), state.cells.as_ptr());
        let arguments = KernelArguments {
            table,
            touched,
            cells,
            count: 0,
            open: 0,
            mex_stamps: mex_stamps.as_mut_ptr(),
            mex_capacity: mex_capacity as u64,
            shared_table,
            callbacks,
        };
        let mut frame = Frame {
            index: index as u64,
            stop: stop as u64,
            fuel: FUEL,
            flags: coverage.flags.as_mut_ptr(),
            arguments,
        };
        // SAFETY: the code accesses the entries of `range`, and those of children after checking their indices
        // against the table length, with whole loads and stores as relaxed atomics would. It reads one cell for each
        // axis and the turn, and accesses no item of `mex_stamps` past `mex_capacity`.
        let exit_reason = unsafe { self.code.run(&mut frame) };
        let index = frame.index as usize;
        let rest = if is_descending { range.start..index.wrapping_add(1) } else { index..range.end };
        let (count, is_open, work) =
            (frame.arguments.count, frame.arguments.open != 0, (FUEL - frame.fuel) as u64);
        if is_mex
            && exit_reason == ExitReason::CapacityExceeded
            && mex_capacity < 1 << (8 * size_of::<T>() - 1)
        {
            self.mex_capacity.fetch_max(2 * mex_capacity, Relaxed);
            let result = self.run(shared_table, rest, coverage, callbacks);
            return RunResult { work: work + result.work, ..result };
        }
        RunResult { exit_reason, remaining: rest, count, is_open, work }
    }
}

fn load_argument(generator: &mut Generator<'_>, offset: usize) -> Value {
    generator.load_field(get_argument_offset::<AnyKernelArguments>(offset))
}

fn store_argument(generator: &mut Generator<'_>, offset: usize, value: Value) {
    generator.store_field(get_argument_offset::<AnyKernelArguments>(offset), value);
}

/// Generates the kernel and returns the steps of its strides.
fn generate<T: Entry>(
    generator: &mut Generator<'_>,
    program: &Program,
    dense_index: &DenseIndex,
    pass: Pass,
) -> Vec<usize> {
    let mut entries = Entries::<T>::new(generator, dense_index);
    match pass {
        Pass::Mark => {
            let mut sink = MarkSink::new(generator, &mut entries);
            emit_entry_loop(generator, program, dense_index, &mut sink);
        }
        Pass::Reduce(reduction) => {
            let mut sink = ReduceSink::new(generator, &mut entries, reduction);
            emit_entry_loop(generator, program, dense_index, &mut sink);
        }
        Pass::Mex => {
            let mut sink = MexSink::new(generator, &mut entries);
            emit_entry_loop(generator, program, dense_index, &mut sink);
        }
        Pass::Legal(format) => {
            let mut sink = LegalMoveSink::new(generator, format);
            emit_entry_loop(generator, program, dense_index, &mut sink);
        }
    }
    entries.strides
}
