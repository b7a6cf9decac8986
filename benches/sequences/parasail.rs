//! The few calls of the C library `parasail` that the comparisons need.

use std::ffi::{CStr, CString, c_char, c_int, c_void};

type Function =
    unsafe extern "C" fn(*const u8, c_int, *const u8, c_int, c_int, c_int, Matrix) -> *mut c_void;

/// The first fields of `parasail_matrix_t`.
#[repr(C)]
struct MatrixHead {
    name: *const c_char,
    scores: *const c_int,
    index_of_byte: *const c_int,
    size: c_int,
}

/// A substitution matrix, which is never freed.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Matrix(&'static MatrixHead);

#[link(name = "parasail")]
unsafe extern "C" {
    fn parasail_lookup_function(name: *const c_char) -> Option<Function>;
    fn parasail_matrix_lookup(name: *const c_char) -> Option<Matrix>;
    fn parasail_matrix_create(alphabet: *const c_char, same: c_int, other: c_int)
    -> Option<Matrix>;
    fn parasail_result_get_score(result: *mut c_void) -> c_int;
    fn parasail_result_is_saturated(result: *mut c_void) -> c_int;
    fn parasail_result_is_trace(result: *mut c_void) -> c_int;
    fn parasail_result_get_cigar(
        result: *mut c_void,
        a: *const u8,
        a_len: c_int,
        b: *const u8,
        b_len: c_int,
        matrix: Matrix,
    ) -> *mut c_void;
    fn parasail_cigar_free(cigar: *mut c_void);
    fn parasail_result_free(result: *mut c_void);
}

impl Matrix {
    pub fn named(name: &CStr) -> Self {
        // SAFETY: the name ends with a zero.
        unsafe { parasail_matrix_lookup(name.as_ptr()) }.expect("parasail has this matrix")
    }

    pub fn dna(same: i32, other: i32) -> Self {
        // SAFETY: the alphabet ends with a zero.
        unsafe { parasail_matrix_create(c"ACGT".as_ptr(), same, other) }.expect("there is memory")
    }

    /// The score of each pair of bytes.
    pub fn table(self) -> Vec<[i32; 256]> {
        let MatrixHead { scores, index_of_byte, size, .. } = *self.0;
        // SAFETY: each of the 256 bytes has an index below `size`, and there are `size²` scores.
        let score = |x: usize, y: usize| unsafe {
            *scores.add((*index_of_byte.add(x) * size + *index_of_byte.add(y)) as usize)
        };
        (0..256).map(|x| std::array::from_fn(|y| score(x, y))).collect()
    }
}

/// One of parasail's functions, such as `sw_trace_striped_16`.
pub struct Method(Function);

impl Method {
    pub fn named(name: &str) -> Self {
        let name = CString::new(name).unwrap();
        // SAFETY: the name ends with a zero.
        Self(
            unsafe { parasail_lookup_function(name.as_ptr()) }.expect("parasail has this function"),
        )
    }

    /// The score, unless the lanes were too narrow. A method that traces also makes its CIGAR.
    pub fn score(
        &self,
        a: &[u8],
        b: &[u8],
        (open, extend): (u32, u32),
        matrix: Matrix,
    ) -> Option<i64> {
        let (a, a_len, b, b_len) = (a.as_ptr(), a.len() as c_int, b.as_ptr(), b.len() as c_int);
        // SAFETY: each sequence has its length, and each result is used only before it is freed.
        unsafe {
            let result = self.0(a, a_len, b, b_len, open as c_int, extend as c_int, matrix);
            if result.is_null() {
                return None;
            }
            let is_exact: bool = parasail_result_is_saturated(result) == 0;
            if is_exact && parasail_result_is_trace(result) != 0 {
                parasail_cigar_free(parasail_result_get_cigar(result, a, a_len, b, b_len, matrix));
            }
            let score: i64 = parasail_result_get_score(result).into();
            parasail_result_free(result);
            is_exact.then_some(score)
        }
    }
}
