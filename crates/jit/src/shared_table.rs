//! An atomic view of a dense table, shared by threads and kernels.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32};

use cranelift_codegen::ir::{Type, types};

/// The entry of a reached position that has no value yet. An unreached position has 0.
pub const OPEN: u32 = 1;

/// The number of entries in a span. The marking pass flags each span that it writes, and other spans are never read.
pub const SPAN: usize = 512;

pub struct SharedTable<'a, T: Entry> {
    pub entries: &'a [T::Shared],
    /// One flag for each span. Only the marking pass requires it.
    pub touched: &'a [AtomicBool],
}

impl<T: Entry> Clone for SharedTable<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Entry> Copy for SharedTable<'_, T> {}

impl<'a, T: Entry> SharedTable<'a, T> {
    pub fn new(entries: &'a mut [T], touched: &'a mut [bool]) -> Self {
        const { assert!(size_of::<T>() == size_of::<T::Shared>() && align_of::<T>() == align_of::<T::Shared>()) };
        // SAFETY: each atomic type has the layout and the values of its plain one, and the borrows are exclusive.
        unsafe {
            Self {
                entries: &*(std::ptr::from_mut(entries) as *const [T::Shared]),
                touched: &*(std::ptr::from_mut(touched) as *const [AtomicBool]),
            }
        }
    }

    #[inline]
    pub fn mark_open(self, index: usize) {
        T::write(&self.entries[index], OPEN);
        self.touched[index / SPAN].store(true, Relaxed);
    }
}

pub trait Entry: Copy + Default + Ord + Into<u32> + Send + Sync + 'static {
    type Shared: Sync;
    const TYPE: Type;
    fn from_u32(value: u32) -> Self;
    fn read(entry: &Self::Shared) -> u32;
    fn write(entry: &Self::Shared, value: u32);
}

macro_rules! entry {
    ($plain:ty, $shared:ty, $ir:expr) => {
        impl Entry for $plain {
            type Shared = $shared;
            const TYPE: Type = $ir;

            #[inline]
            fn from_u32(value: u32) -> Self {
                value as Self
            }

            #[inline]
            fn read(entry: &$shared) -> u32 {
                entry.load(Relaxed).into()
            }

            #[inline]
            fn write(entry: &$shared, value: u32) {
                entry.store(Self::from_u32(value), Relaxed);
            }
        }
    };
}

entry!(u16, AtomicU16, types::I16);
entry!(u32, AtomicU32, types::I32);
