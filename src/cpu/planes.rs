//! A short list of values whose fields are stored apart, so that a loop over it can load the same
//! field of several values as one vector.
//!
//! A value is cut into words as wide as its alignment, and each word has a plane of its own. For an
//! array, or a struct of like fields, those words are the fields. Any other value has one plane,
//! which is an ordinary list.
#![expect(unsafe_code, reason = "safe code cannot take apart a value of any type")]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Deref;
use core::ptr::copy_nonoverlapping;

/// Always holds [`LEN`](Self::LEN) values. Word `w` of value `i` is word `w * LEN + i` after `SKIPPED`.
#[repr(transparent)]
pub(crate) struct Planes<T> {
    values: PhantomData<T>,
    bytes: [Line],
}

/// Room for one vector.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Line(MaybeUninit<[u8; 32]>);

impl<T: Copy> Planes<T> {
    /// Three lists of this length fit in the nearest cache. It is a constant so that the compiler
    /// can see that the planes do not overlap.
    pub(crate) const LEN: usize = match size_of::<T>() {
        0..=4 => 1024,
        5..=16 => 512,
        17..=64 => 128,
        _ => 32,
    } + 16;
    const PLANES: usize = match size_of::<T>() / align_of::<T>() {
        words @ 2..=8 => words,
        _ => 1,
    };
    const WORD: usize = size_of::<T>() / Self::PLANES;
    /// These bytes put value 1 at the start of a line, since most loops store from there.
    const SKIPPED: usize = size_of::<Line>() - Self::WORD % size_of::<Line>();

    /// Copies of `value`, or `None` if the system has no memory for them.
    #[inline]
    pub(crate) fn filled(value: T) -> Option<Box<Self>> {
        let lines: usize = (Self::SKIPPED + Self::LEN * size_of::<T>()).div_ceil(size_of::<Line>());
        let mut bytes: Vec<Line> = Vec::new();
        bytes.try_reserve_exact(lines).ok()?;
        bytes.resize(lines, Line(MaybeUninit::uninit()));
        // SAFETY: the type is transparent over the slice.
        let mut planes =
            unsafe { Box::from_raw(Box::into_raw(bytes.into_boxed_slice()) as *mut Self) };
        (0..Self::LEN).for_each(|index| planes.set(index, value));
        Some(planes)
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> T {
        Run::new(self, index, 1).get(0)
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, value: T) {
        Run::new(self, index, 1).set(0, value);
    }
}

/// Some values in a row of borrowed [`Planes`]. As with a slice, a loop up to its length needs no
/// check of bounds.
pub(crate) struct Run<P> {
    planes: P,
    start: usize,
    len: usize,
}

impl<T: Copy, P: Deref<Target = Planes<T>>> Run<P> {
    #[inline(always)]
    pub(crate) fn new(planes: P, start: usize, len: usize) -> Self {
        assert!(start <= Planes::<T>::LEN && len <= Planes::<T>::LEN - start);
        Self { planes, start, len }
    }

    /// The first byte of one word of a value.
    #[inline(always)]
    fn place(&self, index: usize, plane: usize) -> usize {
        assert!(index < self.len);
        let word: usize = plane * Planes::<T>::LEN + self.start + index;
        Planes::<T>::SKIPPED + word * Planes::<T>::WORD
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> T {
        let mut value: MaybeUninit<T> = MaybeUninit::uninit();
        let (from, to) = (self.planes.bytes.as_ptr().cast::<u8>(), value.as_mut_ptr().cast::<u8>());
        let word: usize = Planes::<T>::WORD;
        // SAFETY: there is room for `PLANES * LEN` words, a value has `PLANES`, and `start + index` is below
        // `LEN`. The copies are untyped, and put back every byte of the value that was last set here.
        unsafe {
            for plane in 0..Planes::<T>::PLANES {
                copy_nonoverlapping(from.add(self.place(index, plane)), to.add(plane * word), word);
            }
            value.assume_init()
        }
    }
}

impl<T: Copy> Run<&mut Planes<T>> {
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, value: T) {
        let (from, word) = ((&raw const value).cast::<u8>(), Planes::<T>::WORD);
        for plane in 0..Planes::<T>::PLANES {
            let place: usize = self.place(index, plane);
            let to = self.planes.bytes.as_mut_ptr().cast::<u8>();
            // SAFETY: the words are in bounds as in `get`, and `MaybeUninit` may hold any bytes.
            unsafe { copy_nonoverlapping(from.add(plane * word), to.add(place), word) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_a_list<T: Copy + PartialEq + core::fmt::Debug>(value: impl Fn(usize) -> T) {
        let mut planes = Planes::filled(value(1)).unwrap();
        let mut list: Vec<T> = alloc::vec![value(1); Planes::<T>::LEN];
        for index in (0..list.len()).rev().step_by(3) {
            planes.set(index, value(index));
            list[index] = value(index);
        }
        assert_eq!(Vec::from_iter((0..list.len()).map(|index| planes.get(index))), list);
    }

    #[test]
    fn values_of_any_layout_come_back_whole() {
        agrees_with_a_list(|_| ());
        agrees_with_a_list(|n| [n as u16, 7, !n as u16]);
        agrees_with_a_list(|n| (n as u8, n as f64));
        agrees_with_a_list(|n| (n % 2 == 0).then_some(&"planes"[n % 5..]));
        agrees_with_a_list(|n| [n; 20]);
    }
}
