//! Allocation and prefetching for large tables.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut, Range};

/// Allocates a table that will be accessed at random, and commits its pages.
pub(crate) fn allocate_zeroed<T: Copy + Default>(length: usize) -> Vec<T> {
    let vector = vec![T::default(); length];
    #[cfg(target_os = "linux")]
    prefault_pages(&vector);
    vector
}

/// The number of 64-bit words in a cache line.
pub(crate) const CACHE_LINE_WORDS: usize = 8;

/// A slice of words that is aligned to a cache line.
pub(crate) struct AlignedWords {
    padded: Vec<u64>,
    range: Range<usize>,
}

impl AlignedWords {
    pub(crate) fn zeroed(words: usize) -> Self {
        let padded = allocate_zeroed(words + CACHE_LINE_WORDS - 1);
        let first = (padded.as_ptr() as usize / 8).wrapping_neg() % CACHE_LINE_WORDS;
        Self { padded, range: first..first + words }
    }
}

impl Deref for AlignedWords {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        // SAFETY: `zeroed` made the range within the vector, and neither changes.
        unsafe { self.padded.get_unchecked(self.range.clone()) }
    }
}

impl DerefMut for AlignedWords {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        // SAFETY: as for `deref`.
        unsafe { self.padded.get_unchecked_mut(self.range.clone()) }
    }
}

/// As [`Vec::reserve`], but grows by a quarter, so that little capacity beyond the memory limit is unused.
#[inline]
pub(crate) fn reserve_capacity<T>(vector: &mut Vec<T>, additional: usize) {
    if vector.capacity() - vector.len() < additional {
        vector.reserve_exact(additional.max(vector.len() / 4));
    }
}

/// Commits the pages of `items`. A page that is read before it is written would fault twice, and the second fault
/// stalls all threads. Huge pages are not requested, because in a virtual machine they cost more than they save.
#[cfg(target_os = "linux")]
fn prefault_pages<T>(items: &[T]) {
    const PAGE_BYTES: usize = 4096;
    const MIN_BYTES: usize = 128 << 10;
    let (start, bytes) = (items.as_ptr() as usize, size_of_val(items));
    if bytes >= MIN_BYTES {
        // SAFETY: this advice changes no contents and no permissions, only when the pages are provided.
        unsafe {
            libc::madvise(
                (start / PAGE_BYTES * PAGE_BYTES) as *mut _,
                bytes + start % PAGE_BYTES,
                libc::MADV_POPULATE_WRITE,
            )
        };
    }
}

/// Limits the number of glibc heaps. By default each thread gets its own, which reserves 64 MiB of address space and
/// never lends free memory to another. Call it before starting threads.
pub fn limit_malloc_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes two plain numbers and only changes which heap a new thread allocates from.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 3);
    }
}

/// Makes glibc return freed blocks of 1 MiB or more to the system. By default it keeps up to 64 MiB for each heap,
/// so evicting a table would not lower the process's memory.
pub fn limit_malloc_retention() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for parameter in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        // SAFETY: it takes two plain numbers and only changes where later allocations come from.
        unsafe { libc::mallopt(parameter, 1 << 20) };
    }
}

/// Prefetches `items[index]` into the cache. `index` may be out of bounds.
#[inline(always)]
pub(crate) fn prefetch_item<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has this instruction, and it never faults, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}
