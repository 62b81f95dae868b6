//! Large arrays: asking for one that may be refused, and hints that speed up their scattered use.

use std::cell::Cell;
use std::collections::HashMap;

thread_local! {
    static IS_ASKING: Cell<bool> = const { Cell::new(false) };
}

/// Makes room for `len` more items, if the memory is to be had.
pub fn try_reserve<T>(array: &mut Vec<T>, len: usize) -> bool {
    IS_ASKING.set(true);
    // The optimiser may drop an allocation that nothing looks at.
    let is_granted = std::hint::black_box(array).try_reserve_exact(len).is_ok();
    IS_ASKING.set(false);
    is_granted
}

/// Whether the allocation under way on this thread may fail. An allocator that ends the process at a
/// failure asks this first.
pub fn may_be_refused() -> bool {
    IS_ASKING.get()
}

/// What a hash map takes: each slot has a control byte, and an eighth of the slots stay empty.
pub(crate) fn map_bytes<K, V, S>(map: &HashMap<K, V, S>) -> usize {
    map.capacity() * (8 * (size_of::<(K, V)>() + 1)).div_ceil(7)
}

/// As `vec![value; len]`, on huge pages.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Vec<T> {
    let mut array = Vec::with_capacity(len);
    prefer_huge_pages(&array);
    array.resize(len, value);
    array
}

/// With small pages, most uses would miss the address cache. Call it before the array is filled.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "a system call")]
pub(crate) fn prefer_huge_pages<T>(array: &Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = array.as_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = (array.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within the vector's allocation, and the advice changes no contents.
        unsafe {
            libc::madvise(start.wrapping_add(skipped).cast_mut().cast(), len, libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_: &Vec<T>) {}

/// Starts to fetch an item, so that many misses overlap. An index out of range does no harm.
#[inline(always)]
#[allow(unsafe_code, reason = "a vector instruction")]
pub(crate) fn prefetch<T>(array: &[T], index: usize) {
    let _item = array.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes anything.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_item.cast());
    }
}
