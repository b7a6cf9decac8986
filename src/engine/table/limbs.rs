//! Exact counts of one width, side by side in one array, so that a count costs no allocation.

use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;
use num_bigint::BigUint;

/// Says to add the weight at one place of a list to that at a place of another.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub(crate) from: u32,
    pub(crate) to: u32,
}

/// Each count is `width` 64-bit limbs, the lowest first. They all widen when one must.
#[derive(Clone)]
pub(crate) struct Limbs {
    limbs: Vec<u64>,
    width: usize,
}

/// Evaluates `$fixed` with `$N` as a constant, if the width is a usual one, and else `$any`.
macro_rules! with_fixed_width {
    ($width:expr, |$N:ident| $fixed:expr, $any:expr) => {
        with_fixed_width!($width, $N, $fixed, $any, 1 2 3 4)
    };
    ($width:expr, $N:ident, $fixed:expr, $any:expr, $($usual:literal)*) => {
        match $width {
            $($usual => {
                const $N: usize = $usual;
                $fixed
            })*
            _ => $any,
        }
    };
}

impl Limbs {
    /// Past this, an allocation is little beside a sum, and short counts would waste much room.
    pub(crate) const WIDEST: usize = 16;

    pub(crate) fn new(width: usize) -> Self {
        Self { limbs: Vec::new(), width }
    }

    pub(crate) fn width_of(count: &BigUint) -> usize {
        count.iter_u64_digits().len()
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.hold(&self.limbs)
    }

    /// Empties the list, and keeps its room.
    pub(crate) fn reset(&mut self, width: usize) {
        self.limbs.clear();
        self.width = width;
    }

    fn at(&self, place: usize) -> &[u64] {
        &self.limbs[place * self.width..][..self.width]
    }

    pub(crate) fn get(&self, place: usize) -> BigUint {
        let halves = self.at(place).iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
        BigUint::from_slice(&halves.collect::<smallvec::SmallVec<[u32; 2 * Self::WIDEST]>>())
    }

    pub(crate) fn push(&mut self, count: &BigUint, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.widen(Self::width_of(count), gauge)?;
        gauge.reserve(&mut self.limbs, self.width)?;
        self.limbs.extend(count.iter_u64_digits().chain(core::iter::repeat(0)).take(self.width));
        Ok(())
    }

    #[inline]
    pub(crate) fn widen(&mut self, width: usize, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if width > self.width {
            let mut wider = gauge.filled(0, self.limbs.len() / self.width * width)?;
            for (new, old) in wider.chunks_mut(width).zip(self.limbs.chunks(self.width)) {
                new[..self.width].copy_from_slice(old);
            }
            gauge.free(core::mem::replace(&mut self.limbs, wider));
            self.width = width;
        }
        Ok(())
    }

    /// Grows to `len` counts, of which the new ones are zero, and makes the transfers from `terms`.
    pub(crate) fn add_along(
        &mut self,
        len: usize,
        terms: &Self,
        mut transfers: &[Transfer],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        self.widen(terms.width, gauge)?;
        gauge.resize(&mut self.limbs, len * self.width, 0)?;
        while let Some(overflowed) = self.add_until_overflow(terms, transfers) {
            self.widen(self.width + 1, gauge)?;
            self.limbs[(transfers[overflowed].to as usize + 1) * self.width - 1] = 1;
            transfers = &transfers[overflowed + 1..];
        }
        Ok(())
    }

    /// Stops after the first transfer that carries out of the top limb, and says which that was.
    fn add_until_overflow(&mut self, terms: &Self, transfers: &[Transfer]) -> Option<usize> {
        let (sums, width) = (self.limbs.as_mut_slice(), self.width);
        let mut places = transfers.iter().map(|one| (one.to as usize, one.from as usize));
        with_fixed_width!(
            if terms.width == width { width } else { 0 },
            |N| {
                let (sums, terms) = (sums.as_chunks_mut::<N>().0, terms.limbs.as_chunks::<N>().0);
                places.position(|(to, from)| add(&mut sums[to], &terms[from]))
            },
            places.position(|(to, from)| add(&mut sums[to * width..][..width], terms.at(from)))
        )
    }
}

/// What the chunks of a parallel tally need.
#[cfg(feature = "rayon")]
impl Limbs {
    pub(crate) fn len(&self) -> usize {
        self.limbs.len() / self.width
    }

    /// The limbs of all the counts.
    pub(crate) fn as_slice(&self) -> &[u64] {
        &self.limbs
    }

    pub(crate) fn reserve_to(&mut self, len: usize, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        gauge.reserve_to(&mut self.limbs, len * self.width)
    }

    pub(crate) fn remove(&mut self, places: core::ops::Range<usize>) {
        self.limbs.drain(places.start * self.width..places.end * self.width);
    }

    /// Moves some counts here from a list that is just as wide. There must be room for them.
    pub(crate) fn take_from(&mut self, other: &mut Self, places: core::ops::Range<usize>) {
        let taken = other.limbs.drain(places.start * self.width..places.end * self.width);
        self.limbs.extend_from_slice(taken.as_slice());
    }

    /// Appends the limbs of whole counts, and charges nothing.
    #[cfg(feature = "timely")]
    pub(crate) fn extend(&mut self, limbs: impl Iterator<Item = u64>) {
        self.limbs.extend(limbs);
    }

    /// Appends a count of a list that is just as wide: `WIDTH` limbs, unless that is 0.
    #[inline(always)]
    pub(crate) fn push_from<const WIDTH: usize>(
        &mut self,
        other: &Self,
        place: usize,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let width = if WIDTH == 0 { other.width } else { WIDTH };
        gauge.reserve(&mut self.limbs, width)?;
        crate::memory::prefetch(self.limbs.as_ptr_range().end.wrapping_add(16));
        self.limbs.extend_from_slice(&other.limbs[place * width..][..width]);
        Ok(())
    }

    /// Makes transfers within the list, each from a later place to an earlier one.
    pub(crate) fn add_within(
        &mut self,
        mut transfers: impl Iterator<Item = Transfer>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        #[inline(always)]
        fn carries(limbs: &mut [u64], width: usize, &Transfer { from, to }: &Transfer) -> bool {
            let (sums, terms) = limbs.split_at_mut(from as usize * width);
            add(&mut sums[to as usize * width..][..width], &terms[..width])
        }
        loop {
            let (limbs, width) = (self.limbs.as_mut_slice(), self.width);
            let overflowed = with_fixed_width!(
                width,
                |N| transfers.find(|transfer| carries(limbs, N, transfer)),
                transfers.find(|transfer| carries(limbs, width, transfer))
            );
            let Some(Transfer { to, .. }) = overflowed else { return Ok(()) };
            self.widen(width + 1, gauge)?;
            self.limbs[(to as usize + 1) * self.width - 1] = 1;
        }
    }

    /// Copies the counts at these rising places to the front.
    pub(crate) fn bring_forward(&mut self, places: &[u32]) {
        let (limbs, width) = (self.limbs.as_mut_slice(), self.width);
        let moves = places.iter().map(|&from| from as usize).enumerate();
        with_fixed_width!(
            width,
            |N| {
                let counts = limbs.as_chunks_mut::<N>().0;
                moves.for_each(|(to, from)| counts[to] = counts[from]);
            },
            moves.for_each(
                |(to, from)| limbs.copy_within(from * width..(from + 1) * width, to * width)
            )
        );
    }
}

/// Adds a number that is no wider, and tells whether the sum carried out of the top.
#[inline(always)]
fn add(sum: &mut [u64], term: &[u64]) -> bool {
    let mut carry = 0;
    for (place, limb) in sum.iter_mut().enumerate() {
        let total = u128::from(*limb) + u128::from(term.get(place).copied().unwrap_or(0)) + carry;
        (*limb, carry) = (total as u64, total >> 64);
    }
    carry != 0
}
