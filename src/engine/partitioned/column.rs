//! The weights of a part's states.

use crate::budget::{Gauge, GaveUp};
use crate::engine::limbs::{Limbs, Transfer};
use crate::engine::step::extended;
use crate::engine::watch::Watch;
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
            Self::Packed(limbs) if W::AS_BIG_UINT.is_some() => Some(limbs),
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
    pub(crate) fn reshape(&mut self, shape: Shape) {
        match (&mut *self, shape) {
            (Self::Whole(_), _) => {}
            (Self::Packed(limbs), Some(width)) => limbs.widen(width),
            (Self::Packed(limbs), None) => {
                let places = 0..limbs.len();
                *self = Self::Whole(places.map(|place| self.get(place).into_owned()).collect());
            }
        }
    }

    pub(crate) fn bytes_each(&self) -> usize {
        self.limbs().map_or(size_of::<W>(), Limbs::bytes_each)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Whole(weights) => weights.iter().map(W::heap_bytes).sum(),
            Self::Packed(_) => 0,
        }
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> Cow<'_, W> {
        match (self, W::AS_BIG_UINT) {
            (Self::Whole(weights), _) => Cow::Borrowed(&weights[place]),
            (Self::Packed(limbs), Some(big)) => Cow::Owned((big.make)(limbs.get(place))),
            (Self::Packed(_), None) => unreachable!("only exact counts are packed"),
        }
    }

    /// No count is packed unless it is of some way.
    #[inline]
    pub(crate) fn is_zero(&self, place: usize) -> bool {
        matches!(self, Self::Whole(weights) if weights[place].is_zero())
    }

    pub(crate) fn push(&mut self, weight: W) {
        if let (Self::Packed(limbs), Some(big)) = (&mut *self, W::AS_BIG_UINT)
            && (1..=Limbs::WIDEST).contains(&Limbs::width_of((big.view)(&weight)))
        {
            return limbs.push((big.view)(&weight));
        }
        self.reshape(None);
        if let Self::Whole(weights) = self {
            weights.push(weight);
        }
    }

    /// Appends a weight of a column of the same shape, times a move's. Packed counts meet none.
    #[inline(always)]
    pub(crate) fn push_product(
        &mut self,
        (other, place): (&Self, usize),
        factor: Option<&W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) {
        match (self, other) {
            (Self::Whole(weights), Self::Whole(others)) => {
                prefetch(weights.as_ptr_range().end.wrapping_byte_add(128));
                weights.push(gauge.keep(extended(&others[place], factor, context).into_owned()));
            }
            (Self::Packed(limbs), Self::Packed(others)) if W::AS_BIG_UINT.is_some() => {
                limbs.push_from(others, place);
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
            self.reshape(None);
        }
        match (self, terms.limbs()) {
            (Self::Packed(sums), Some(terms)) => sums.add_along(len, terms, transfers),
            (Self::Packed(_), None) => unreachable!("the column has been unpacked"),
            (Self::Whole(sums), _) => {
                sums.resize(len, W::zero(context));
                for &Transfer { from, to } in transfers {
                    gauge.plus(&mut sums[to as usize], &terms.get(from as usize), context);
                }
            }
        }
        gauge.tick()
    }
}
