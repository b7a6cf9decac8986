//! Hints about large tables, for the processor and the system. They change no result, and do
//! nothing where they cannot be given.

use alloc::vec::Vec;

/// Starts to load what `address` points at into the cache. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse", not(miri)))]
    #[expect(unsafe_code, reason = "large stages wait on memory without it")]
    // SAFETY: the target has SSE, and a prefetch neither reads nor faults at any address.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}

/// Asks Linux for huge pages under a large list, which it often gives only on request. With small
/// ones, a table that is read at random spends most of its time on faults and on finding its pages.
pub(crate) fn prefer_huge_pages<T>(list: &Vec<T>) {
    prefer_huge_pages_at(list.as_ptr().addr(), list.capacity() * size_of::<T>());
}

pub(crate) fn prefer_huge_pages_at(address: usize, bytes: usize) {
    #[cfg(all(feature = "std", target_os = "linux", target_arch = "x86_64", not(miri)))]
    #[expect(unsafe_code, reason = "large tables take twice the time without it")]
    {
        use core::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(address: *mut c_void, len: usize, advice: c_int) -> c_int;
        }
        const MADV_HUGEPAGE: c_int = 14;
        const PAGE: usize = 4 << 10;
        const FEWEST_BYTES: usize = 4 << 20;

        let offset = address % PAGE;
        if bytes >= FEWEST_BYTES {
            let first_page = core::ptr::without_provenance_mut(address - offset);
            // SAFETY: this advice changes neither the contents nor the protection of any page.
            unsafe { madvise(first_page, offset + bytes, MADV_HUGEPAGE) };
        }
    }
    let _ = (address, bytes);
}
