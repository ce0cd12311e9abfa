//! The allocator: smaller and quicker than the default, and able to say how much is in use.

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::cell::Cell;
use std::ptr::{NonNull, null_mut};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcCell;
use talc::source::Source;
use talc::wasm::WasmBinning;
use wasm_bindgen::prelude::*;

const PAGE: usize = 1 << 16;

/// Grows memory by a quarter at least, since each growth makes the runtime replace its buffer.
#[derive(Debug)]
struct Growth {
    end: Option<NonNull<u8>>,
}

// SAFETY: it allocates nothing, and nothing else grows the memory, so new pages follow on from the last.
unsafe impl Source for Growth {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        let pages = (layout.size() / PAGE + 2).max(memory_size::<0>() / 4);
        let start = memory_grow::<0>(pages).checked_mul(PAGE).ok_or(())? as *mut u8;
        talc.source.end = match talc.source.end {
            Some(end) => Some(unsafe { talc.extend(end, start.wrapping_add(pages * PAGE)) }),
            None => unsafe { talc.claim(start, pages * PAGE) },
        };
        Ok(())
    }
}

/// Small blocks come in multiples of this.
const STEP: usize = 16;
const SIZES: usize = 32;
/// Of each size.
const MAX_SPARES: u32 = 256;

/// Freed blocks of one size, each holding the address of the next.
struct Spares {
    first: Cell<*mut u8>,
    count: Cell<u32>,
}

/// A call makes and frees hundreds of small blocks, and joining and splitting them again was a sixth of its
/// time. So a few of each size are kept as they are.
struct Heap {
    talc: TalcCell<Growth, WasmBinning>,
    spares: [Spares; SIZES],
}

// SAFETY: the module is built without threads.
unsafe impl Sync for Heap {}

impl Heap {
    /// For a small block, the spares of its size, and the layout that all of those have.
    #[inline(always)]
    fn spares_for(&self, layout: Layout) -> Option<(&Spares, Layout)> {
        let place = (layout.size() - 1) / STEP;
        let spares = self.spares.get(place).filter(|_| layout.align() <= align_of::<u64>())?;
        Some((spares, Layout::from_size_align((place + 1) * STEP, align_of::<u64>()).ok()?))
    }
}

// SAFETY: a small block is always given to and taken from talc with its rounded layout, which has room and
// alignment for an address. A spare is in one list, and is not in use.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some((spares, rounded)) = self.spares_for(layout) else {
            return unsafe { self.talc.alloc(layout) };
        };
        if spares.count.get() == 0 {
            return unsafe { self.talc.alloc(rounded) };
        }
        spares.count.update(|count| count - 1);
        spares.first.replace(unsafe { *spares.first.get().cast() })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        match self.spares_for(layout) {
            Some((spares, _)) if spares.count.get() < MAX_SPARES => {
                spares.count.update(|count| count + 1);
                unsafe { *address.cast() = spares.first.replace(address) };
            }
            small => unsafe { self.talc.dealloc(address, small.map_or(layout, |(_, rounded)| rounded)) },
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, address: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.size().min(size) > SIZES * STEP {
            return unsafe { self.talc.realloc(address, layout, size) };
        }
        let moved = unsafe { self.alloc(Layout::from_size_align_unchecked(size, layout.align())) };
        if !moved.is_null() {
            unsafe { moved.copy_from_nonoverlapping(address, layout.size().min(size)) };
            unsafe { self.dealloc(address, layout) };
        }
        moved
    }
}

#[global_allocator]
static HEAP: Heap = Heap {
    talc: TalcCell::new(Growth { end: None }),
    spares: [const { Spares { first: Cell::new(null_mut()), count: Cell::new(0) } }; SIZES],
};

#[wasm_bindgen(js_name = bytesInUse)]
pub fn bytes_in_use() -> usize {
    HEAP.talc.counters().allocated_bytes
}
