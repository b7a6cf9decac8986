//! The weights of a chunk's states.

use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::extended;
use crate::engine::table::{Limbs, Transfer};
use crate::memory::prefetch;
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ops::Range;

/// Exact counts are packed in limbs while they are short enough. Any other weight is whole.
#[derive(Clone)]
pub(crate) enum Column<W> {
    Whole(Vec<W>),
    Packed(Limbs),
}

/// The width of packed counts, or `None` for whole weights.
pub(crate) type Shape = Option<usize>;

impl<W: Weight> Column<W> {
    pub(crate) fn new(shape: Shape) -> Self {
        shape.map_or(Self::Whole(Vec::new()), |width| Self::Packed(Limbs::new(width)))
    }

    #[cfg(feature = "timely")]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Whole(weights) => weights.len(),
            Self::Packed(limbs) => limbs.len(),
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.limbs().map(Limbs::width)
    }

    /// The test of the type leaves no trace of limbs in the code for other weights.
    #[inline(always)]
    fn limbs(&self) -> Option<&Limbs> {
        match self {
            Self::Packed(limbs) if W::ARITHMETIC.big_uint.is_some() => Some(limbs),
            _ => None,
        }
    }

    /// Empties the column, and keeps its room if it can.
    pub(crate) fn reset(&mut self, shape: Shape) {
        match (&mut *self, shape) {
            (Self::Whole(weights), None) => weights.clear(),
            (Self::Packed(limbs), Some(width)) => limbs.reset(width),
            _ => *self = Self::new(shape),
        }
    }

    /// Takes a shape that is no narrower.
    pub(crate) fn reshape(&mut self, shape: Shape, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        match (&mut *self, shape) {
            (Self::Whole(_), _) => {}
            (Self::Packed(limbs), Some(width)) => limbs.widen(width, gauge)?,
            (Self::Packed(limbs), None) => {
                let (places, mut weights) = (0..limbs.len(), gauge.with_capacity(limbs.len())?);
                for place in places {
                    weights.push(gauge.keep(self.get(place).into_owned())?);
                }
                *self = Self::Whole(weights);
            }
        }
        Ok(())
    }

    pub(crate) fn charge_room(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        match self {
            Self::Whole(weights) => gauge.hold(weights),
            Self::Packed(limbs) => limbs.charge(gauge),
        }
    }

    /// The bytes of the weights, with what they own.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Whole(weights) => {
                size_of_val(&weights[..]) + weights.iter().map(W::heap_bytes).sum::<usize>()
            }
            Self::Packed(limbs) => size_of_val(limbs.as_slice()),
        }
    }

    /// Widens whichever of two columns is the narrower.
    pub(crate) fn match_shapes(
        &mut self,
        other: &mut Self,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let shape = self.shape().zip(other.shape()).map(|(own, other)| own.max(other));
        self.reshape(shape, gauge).and_then(|()| other.reshape(shape, gauge))
    }

    pub(crate) fn reserve_to(&mut self, len: usize, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        match self {
            Self::Whole(weights) => gauge.reserve_to(weights, len),
            Self::Packed(limbs) => limbs.reserve_to(len, gauge),
        }
    }

    /// Moves some weights here from a column of the same shape. There must be room for them.
    pub(crate) fn take_from(&mut self, other: &mut Self, places: Range<usize>) {
        match (self, other) {
            (Self::Whole(weights), Self::Whole(others)) => weights.extend(others.drain(places)),
            (Self::Packed(limbs), Self::Packed(others)) => limbs.take_from(others, places),
            _ => unreachable!("the shapes have been matched"),
        }
    }

    pub(crate) fn remove(&mut self, places: Range<usize>, gauge: &mut Gauge<'_>) {
        match self {
            Self::Whole(weights) => weights.drain(places).for_each(|weight| gauge.forget(&weight)),
            Self::Packed(limbs) => limbs.remove(places),
        }
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> Cow<'_, W> {
        match (self, W::ARITHMETIC.big_uint) {
            (Self::Whole(weights), _) => Cow::Borrowed(&weights[place]),
            (Self::Packed(limbs), Some(big)) => Cow::Owned((big.make)(limbs.get(place))),
            (Self::Packed(_), None) => unreachable!("only exact counts are packed"),
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, place: usize) {
        match (self, self.limbs()) {
            (_, Some(limbs)) => {
                prefetch(limbs.as_slice().as_ptr().wrapping_add(place * limbs.width()))
            }
            (Self::Whole(weights), None) => prefetch(weights.as_ptr().wrapping_add(place)),
            (Self::Packed(_), None) => {}
        }
    }

    /// A packed count is never zero.
    #[inline]
    pub(crate) fn is_zero(&self, place: usize) -> bool {
        matches!(self, Self::Whole(weights) if weights[place].is_zero())
    }

    pub(crate) fn push(&mut self, weight: W, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if let (Self::Packed(limbs), Some(big)) = (&mut *self, W::ARITHMETIC.big_uint)
            && (1..=Limbs::WIDEST).contains(&Limbs::width_of((big.view)(&weight)))
        {
            return limbs.push((big.view)(&weight), gauge);
        }
        self.reshape(None, gauge)?;
        let Self::Whole(weights) = self else { unreachable!("the column has been unpacked") };
        let weight = gauge.keep(weight)?;
        gauge.push(weights, weight)
    }

    /// Appends a weight of a column of the same shape, times a move's. Counts are packed only
    /// under a rule whose moves have no weights. `WIDTH` is theirs, or 0 if it is not known.
    #[inline(always)]
    pub(crate) fn push_product<const WIDTH: usize>(
        &mut self,
        (other, place): (&Self, usize),
        factor: Option<&W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        match (self, other) {
            (Self::Whole(weights), Self::Whole(others)) => {
                prefetch(weights.as_ptr_range().end.wrapping_byte_add(128));
                let product = gauge.keep(extended(&others[place], factor, context).into_owned())?;
                gauge.push(weights, product)
            }
            (Self::Packed(limbs), Self::Packed(others)) if W::ARITHMETIC.big_uint.is_some() => {
                limbs.push_from::<WIDTH>(others, place, gauge)
            }
            _ => unreachable!("a step gives its columns one shape"),
        }
    }

    /// Makes transfers within the column, each from a later place to an earlier one.
    pub(crate) fn add_within(
        &mut self,
        transfers: impl Iterator<Item = Transfer>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        match self {
            Self::Packed(limbs) => limbs.add_within(transfers, gauge),
            Self::Whole(weights) => transfers.into_iter().try_for_each(|Transfer { from, to }| {
                let (sums, terms) = weights.split_at_mut(from as usize);
                gauge.plus(&mut sums[to as usize], &terms[0], context)
            }),
        }
    }

    /// Brings the weights at these rising places to the front.
    pub(crate) fn bring_forward(&mut self, places: &[u32]) {
        match self {
            Self::Whole(weights) => bring_forward(weights, places),
            Self::Packed(limbs) => limbs.bring_forward(places),
        }
    }
}

/// Brings the items at these rising places to the front.
pub(super) fn bring_forward<T>(items: &mut [T], places: &[u32]) {
    for (to, &from) in places.iter().enumerate() {
        items.swap(to, from as usize);
    }
}
