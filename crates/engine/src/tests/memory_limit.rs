//! Measures the allocations of searches that reach their memory limit.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gamespec_model::State;

use crate::testing::*;
use crate::*;

thread_local! {
    /// The bytes that this thread holds, and their peak.
    static ALLOCATED: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn record_allocation(delta: isize) {
    ALLOCATED.set({
        let (current, peak) = ALLOCATED.get();
        (current + delta, peak.max(current + delta))
    });
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: every method passes its arguments on to `System` unchanged, and the counter does not allocate.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record_allocation(layout.size() as isize);
        // SAFETY: the caller has the same obligations.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record_allocation(-(layout.size() as isize));
        // SAFETY: the caller has the same obligations.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record_allocation(new_size as isize - layout.size() as isize);
        // SAFETY: the caller has the same obligations.
        unsafe { System.realloc(pointer, layout, new_size) }
    }
}

#[test]
fn peak_allocation_stays_near_the_memory_limit() {
    for (case, text) in [
        (
            "wide batch",
            "state c[900] = 0\nmove put(i in 0..899, v in 1..9) when c[i] == 0: c[i] = v * 10**17",
        ),
        ("rehash", "state a = 0\nstate b = 0\nmove a += 1\nmove b += 1"),
        ("retrograde", "state a = 0\nstate b = 0\nmove a += 1\nmove m(k in 0..9): b = (b + k) % 50"),
        ("widening", "state n = 0\nstate c[10] = 0\nmove n += 1\nmove when n == 30_000: c[0] = 10**17"),
    ] {
        let game = parse_game(text).unwrap();
        let compiled = CompiledGame::new(&game.schema, &game.rules);
        for max_memory_bytes in [3_000_000, 7_000_000] {
            let limits = Limits { max_positions: 1 << 30, max_memory_bytes, thread_count: 1 };
            ALLOCATED.set((0, 0));
            let table =
                compiled.solve_table(&OutcomeObjective, &game.starts.concat(), limits, &NoMonitor).unwrap();
            let peak_bytes = ALLOCATED.get().1 as u64;
            assert_eq!(
                table.space().truncation().map(|truncation| truncation.reason),
                Some(ExceededLimit::Memory),
                "{case}"
            );
            // A vector has up to a quarter of unused capacity.
            assert!(
                peak_bytes <= max_memory_bytes / 4 * 5,
                "{case}: {peak_bytes} bytes at a limit of {max_memory_bytes}"
            );
        }
    }
}

#[test]
fn queries_about_many_wide_states_stay_within_the_memory_limit() {
    let game = parse_game("state c[900] = 0\nmove c[0] += 1").unwrap();
    let limits = Limits { max_positions: 10, max_memory_bytes: 3_000_000, thread_count: 1 };
    let mut solver = TestSolver::new(&game, OutcomeObjective, INTERPRETED, limits);
    ALLOCATED.set((0, 0));
    // The keys of these states take 14 MB.
    for value in 0..2000 {
        let state = State { cells: std::iter::repeat_n((1 << 50) + value, 900).collect(), turn: 0 };
        let bounds = solver.solve_state(&state, &|bounds: &OutcomeBounds| bounds.is_exact()).unwrap();
        assert_eq!(bounds.get_outcome(), None);
    }
    let peak_bytes = ALLOCATED.get().1 as u64;
    assert!(peak_bytes <= limits.max_memory_bytes, "{peak_bytes} bytes");
}
