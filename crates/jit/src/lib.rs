//! Compiles the IR to native kernels with Cranelift.
//!
//! Every kernel is a loop over positions around the same translation of the rules. A `Sink` generates what a move
//! does. Kernels check each address that depends on the rules, so an error in the analysis can produce a wrong value
//! but cannot access other memory.
#![allow(unsafe_code)]

mod batch;
mod dense;
mod expand;
mod outcome_encoding;
mod rule_coverage;
mod shared_table;
mod statements;
mod values;

use std::mem::offset_of;

use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Type, Value, types};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use gamespec_ir::{Dag, Id, Program};

pub use self::batch::{Batch, code};
pub use self::dense::{DenseKernel, KernelCallbacks, MoveBits, Pass, Reduction, RunResult};
pub use self::expand::ExpandKernel;
pub use self::outcome_encoding::OutcomeEncoding;
pub use self::rule_coverage::{CoverageEvent, RuleCoverage};
pub use self::shared_table::{Entry, OPEN, SPAN, SharedTable};
use self::statements::Sink;

/// The loop iterations allowed in one call. A position that needs more is left to the interpreter.
pub const FUEL: i64 = 4_000_000;

/// Why a kernel returned. Except for `Done`, the current position is unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitReason {
    Done,
    Fallback,
    OutOfFuel,
    CapacityExceeded,
}

const EXIT_REASONS: [ExitReason; 4] =
    [ExitReason::Done, ExitReason::Fallback, ExitReason::OutOfFuel, ExitReason::CapacityExceeded];

/// A kernel's only argument.
#[repr(C)]
struct Frame<T> {
    /// The index of the next position.
    index: u64,
    stop: u64,
    fuel: i64,
    flags: *mut u8,
    arguments: T,
}

const fn get_argument_offset<T>(offset: usize) -> usize {
    offset_of!(Frame<T>, arguments) + offset
}

/// A compiled function, freed on drop.
struct Code {
    module: Option<JITModule>,
    entry: *const u8,
    /// The constant tables, whose addresses are embedded in the code.
    _tables: Vec<Box<[i64]>>,
}

// SAFETY: once finalised, the code and its tables are only read, and the module is touched only on drop.
unsafe impl Send for Code {}
// SAFETY: as above; all that a call writes is reached through its own frame.
unsafe impl Sync for Code {}

impl Code {
    /// Returns `None` if Cranelift cannot compile for the host.
    fn compile(program: Program, build: impl FnOnce(&mut Generator<'_>, &Program)) -> Option<Self> {
        let mut flags = settings::builder();
        for (name, value) in [("opt_level", "speed"), ("enable_verifier", "false"), ("unwind_info", "false")]
        {
            flags.set(name, value).expect("Cranelift has this setting");
        }
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
        let mut code = Self { module: Some(module), entry: std::ptr::null(), _tables: Vec::new() };
        let module = code.module.as_mut()?;
        let mut context = module.make_context();
        context.func.signature.params.push(AbiParam::new(types::I64));
        context.func.signature.returns.push(AbiParam::new(types::I64));

        let mut scratch = FunctionBuilderContext::new();
        let mut generator =
            Generator::new(FunctionBuilder::new(&mut context.func, &mut scratch), &program.dag);
        build(&mut generator, &program);
        generator.finish().finalize(module.target_config());

        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        module.define_function(id, &mut context).ok()?;
        module.finalize_definitions().ok()?;
        code.entry = module.get_finalized_function(id);
        code._tables = program.dag.tables;
        Some(code)
    }

    /// # Safety
    /// The frame must be of the type that the code was generated for, with valid pointers.
    unsafe fn run<T>(&self, frame: &mut Frame<T>) -> ExitReason {
        // SAFETY: `compile` gave the function this signature, and `self` keeps it alive.
        let entry: extern "C" fn(*mut Frame<T>) -> u64 = unsafe { std::mem::transmute(self.entry) };
        EXIT_REASONS[entry(frame) as usize]
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `run` borrows `self`, so no call is under way and none can follow.
            unsafe { module.free_memory() }
        }
    }
}

struct Generator<'a> {
    builder: FunctionBuilder<'a>,
    dag: &'a Dag,
    frame: Value,
    /// The index of the current position.
    index: Variable,
    /// The fuel before the current position, if the rules have loops.
    fuel_before: Option<Variable>,
    inputs: Vec<Value>,
    /// The values that dominate the current block, by node, and the order of their definitions.
    values: Vec<Option<Value>>,
    computed: Vec<Id>,
    /// One block for each of `EXIT_REASONS`.
    exit_blocks: [Block; 4],
    /// The target of a fallback.
    fallback_block: Block,
}

impl<'a> Generator<'a> {
    fn new(mut builder: FunctionBuilder<'a>, dag: &'a Dag) -> Self {
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let (frame, index) = (builder.block_params(entry)[0], builder.declare_var(types::I64));
        let exit_blocks = EXIT_REASONS.map(|_| builder.create_block());
        let (values, fallback_block) = (vec![None; dag.len()], exit_blocks[ExitReason::Fallback as usize]);
        let mut generator = Self {
            builder,
            dag,
            frame,
            index,
            fuel_before: None,
            inputs: Vec::new(),
            values,
            computed: Vec::new(),
            exit_blocks,
            fallback_block,
        };
        let first = generator.load_field(offset_of!(Frame<()>, index));
        generator.builder.def_var(index, first);
        generator.fuel_before = dag.has_loops().then(|| generator.builder.declare_var(types::I64));
        generator
    }

    fn finish(mut self) -> FunctionBuilder<'a> {
        for (exit_reason, block) in self.exit_blocks.into_iter().enumerate() {
            self.builder.set_cold_block(block);
            self.builder.switch_to_block(block);
            let (index, exit_reason) = (self.builder.use_var(self.index), self.emit_int(exit_reason as i64));
            self.store_field(offset_of!(Frame<()>, index), index);
            // Refund the unfinished position, so that the total work does not depend on how calls are split.
            if let Some(before) = self.fuel_before {
                let fuel = self.builder.use_var(before);
                self.store_field(offset_of!(Frame<()>, fuel), fuel);
            }
            self.builder.ins().return_(&[exit_reason]);
        }
        self.builder.seal_all_blocks();
        self.builder
    }

    /// Saves the fuel and returns the index of the current position.
    fn begin_position(&mut self) -> Value {
        if let Some(before) = self.fuel_before {
            let fuel = self.load_field(offset_of!(Frame<()>, fuel));
            self.builder.def_var(before, fuel);
        }
        self.builder.use_var(self.index)
    }

    fn emit_int(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(types::I64, value)
    }

    fn declare_variable(&mut self, first: Value) -> Variable {
        let variable = self.builder.declare_var(types::I64);
        self.builder.def_var(variable, first);
        variable
    }

    fn load_field(&mut self, offset: usize) -> Value {
        self.builder.ins().load(types::I64, MemFlagsData::trusted(), self.frame, offset as i32)
    }

    fn store_field(&mut self, offset: usize, value: Value) {
        self.builder.ins().store(MemFlagsData::trusted(), value, self.frame, offset as i32);
    }

    fn emit_address(&mut self, base: Value, index: Value, bytes: usize) -> Value {
        let offset = self.builder.ins().imul_imm_s(index, bytes as i64);
        self.builder.ins().iadd(base, offset)
    }

    /// `base[index]`, widened.
    fn load(&mut self, ty: Type, base: Value, index: Value) -> Value {
        let address = self.emit_address(base, index, ty.bytes() as usize);
        let value = self.builder.ins().load(ty, MemFlagsData::trusted(), address, 0);
        self.zero_extend(value)
    }

    /// `base[index] = value`, narrowed.
    fn store(&mut self, ty: Type, base: Value, index: Value, value: Value) {
        let address = self.emit_address(base, index, ty.bytes() as usize);
        let value = if ty == types::I64 { value } else { self.builder.ins().ireduce(ty, value) };
        self.builder.ins().store(MemFlagsData::trusted(), value, address, 0);
    }

    fn zero_extend(&mut self, value: Value) -> Value {
        let narrow = self.builder.func.dfg.value_type(value) != types::I64;
        if narrow { self.builder.ins().uextend(types::I64, value) } else { value }
    }

    /// Branches to `target` if `condition` holds, and continues in a new block.
    fn branch_if(&mut self, condition: Value, target: Block) {
        let next = self.builder.create_block();
        self.builder.ins().brif(condition, target, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    fn exit_if(&mut self, condition: Value, exit_reason: ExitReason) {
        self.branch_if(condition, self.exit_blocks[exit_reason as usize]);
    }

    /// Ends the current block with a jump to `target`, and continues in `then`.
    fn jump(&mut self, target: Block, then: Block) {
        self.builder.ins().jump(target, &[]);
        self.builder.switch_to_block(then);
    }

    /// Calls an `extern "C"` function from 64-bit words to one.
    fn call(&mut self, function: *const (), arguments: &[Value]) -> Value {
        let mut signature = Signature::new(self.builder.func.signature.call_conv);
        signature.params.extend(arguments.iter().map(|_| AbiParam::new(types::I64)));
        signature.returns.push(AbiParam::new(types::I64));
        let (signature, address) = (self.builder.import_signature(signature), self.emit_int(function as i64));
        let call = self.builder.ins().call_indirect(signature, address, arguments);
        self.builder.inst_results(call)[0]
    }
}
