//! Tests of the solver that span several modules.

mod arenas;
mod memory_limit;
mod turn_order;
