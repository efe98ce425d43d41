//! The default for `--memory` and `gamespec.memory`.

use sysinfo::{MemoryRefreshKind, System};

/// Assumed where the size of physical memory cannot be read.
const FALLBACK_MEMORY_BYTES: u64 = 4 << 30;

/// Half of physical memory, and less than the process is allowed to allocate.
pub(crate) fn get_command_default() -> u64 {
    (get_physical_bytes() / 2).min(get_process_limit() / 3 * 2)
}

/// Lower than for a command: the server runs for long beside other programs, and has more thread stacks.
pub(crate) fn get_server_default() -> u64 {
    (get_physical_bytes() / 4).min(get_process_limit() / 3)
}

/// Returns the size of physical memory, or the cgroup's limit if that is lower.
fn get_physical_bytes() -> u64 {
    let Ok(mut system) = System::new() else { return FALLBACK_MEMORY_BYTES };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        0 => FALLBACK_MEMORY_BYTES,
        total => system.cgroup_limits().map_or(total, |limits| limits.total_memory.min(total)),
    }
}

/// Returns the limit that `ulimit -d` or `ulimit -v` has set. An allocation beyond it would abort the process.
fn get_process_limit() -> u64 {
    cfg_select! {
        unix => [rlimit::Resource::DATA, rlimit::Resource::AS]
            .iter()
            .filter_map(|resource| resource.get_soft().ok())
            .fold(u64::MAX, u64::min),
        _ => u64::MAX,
    }
}
