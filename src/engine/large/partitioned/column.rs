//! The weights of a part's states.

use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::extended;
use crate::engine::table::{Limbs, Transfer};
use crate::memory::prefetch;
use crate::weight::Weight;
use alloc::borrow::Cow;
use alloc::vec::Vec;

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

    pub(crate) fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        match self {
            Self::Whole(weights) => gauge.hold(weights).and_then(|()| gauge.hold_weights(weights)),
            Self::Packed(limbs) => limbs.charge(gauge),
        }
    }

    /// Drops the weights, and keeps their room.
    pub(crate) fn clear(&mut self, gauge: &mut Gauge<'_>) {
        match self {
            Self::Whole(weights) => weights.drain(..).for_each(|weight| gauge.forget(&weight)),
            Self::Packed(limbs) => limbs.reset(limbs.width()),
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
    /// under a rule whose moves have no weights.
    #[inline(always)]
    pub(crate) fn push_product(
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
                limbs.push_from(others, place, gauge)
            }
            _ => unreachable!("a step gives its columns one shape"),
        }
    }

    /// Grows to `len` weights, of which the new ones are zero, and makes the transfers from `terms`.
    pub(crate) fn add_along(
        &mut self,
        len: usize,
        terms: &Self,
        transfers: &[Transfer],
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        if terms.limbs().is_none() {
            self.reshape(None, gauge)?;
        }
        match (self, terms.limbs()) {
            (Self::Packed(sums), Some(terms)) => sums.add_along(len, terms, transfers, gauge)?,
            (Self::Packed(_), None) => unreachable!("the column has been unpacked"),
            (Self::Whole(sums), _) => {
                gauge.resize(sums, len, W::zero(context))?;
                for &Transfer { from, to } in transfers {
                    gauge.plus(&mut sums[to as usize], &terms.get(from as usize), context)?;
                }
            }
        }
        gauge.tick()
    }
}
