//! The allocator: smaller and quicker than the default, and able to say how much is in use.

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::ptr::NonNull;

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

struct Heap(TalcCell<Growth, WasmBinning>);

// SAFETY: the module is built without threads.
unsafe impl Sync for Heap {}

// SAFETY: each call is passed on as it is.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(address, layout) }
    }

    unsafe fn realloc(&self, address: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { self.0.realloc(address, layout, size) }
    }
}

#[global_allocator]
static HEAP: Heap = Heap(TalcCell::new(Growth { end: None }));

#[wasm_bindgen(js_name = bytesInUse)]
pub fn bytes_in_use() -> usize {
    HEAP.0.counters().allocated_bytes
}
