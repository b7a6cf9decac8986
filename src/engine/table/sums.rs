//! The weights of a forward or a backward pass, of which floats are kept with a wide exponent.

use crate::budget::GaveUp;
use crate::weight::arithmetic::{is_float, narrow, widen};
use crate::weight::{Proportional, Scaled, Weight};
use alloc::vec::Vec;

/// Only one of its lists is used, and the type of the weight says which.
#[derive(Clone)]
pub(crate) struct Sums<W> {
    own: Vec<W>,
    wide: Vec<Scaled>,
}

/// One of the sums, or a product of them.
#[derive(Clone, Debug)]
pub(crate) enum Exact<W> {
    Own(W),
    Wide(Scaled),
}

impl<W: Weight> Sums<W> {
    pub(crate) fn own(own: Vec<W>) -> Self {
        Self { own, wide: Vec::new() }
    }

    pub(crate) fn wide(wide: Vec<Scaled>) -> Self {
        Self { own: Vec::new(), wide }
    }

    pub(crate) fn len(&self) -> usize {
        self.own.len() + self.wide.len()
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> Exact<W> {
        if const { is_float::<W>() } {
            Exact::Wide(self.wide[place])
        } else {
            Exact::Own(self.own[place].clone())
        }
    }
}

impl<W: Weight> Exact<W> {
    #[inline]
    pub(crate) fn new(weight: W) -> Self {
        if const { is_float::<W>() } { Self::Wide(widen(&weight)) } else { Self::Own(weight) }
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        match self {
            Self::Own(weight) => weight.is_zero(),
            Self::Wide(number) => number.is_zero(),
        }
    }

    #[inline]
    pub(crate) fn plus(&mut self, other: &Self, context: &W::Context) {
        match (self, other) {
            (Self::Own(sum), Self::Own(term)) => sum.plus(term, context),
            (Self::Wide(sum), Self::Wide(term)) => *sum = sum.sum(*term),
            _ => unreachable!("the type of the weight decides the form"),
        }
    }

    #[inline]
    pub(crate) fn times(&self, other: &Self, context: &W::Context) -> Self {
        match (self, other) {
            (Self::Own(a), Self::Own(b)) => Self::Own(a.times(b, context)),
            (Self::Wide(a), Self::Wide(b)) => Self::Wide(a.product(*b)),
            _ => unreachable!("the type of the weight decides the form"),
        }
    }

    #[inline]
    pub(crate) fn share_of(&self, whole: &Self) -> f64
    where
        W: Proportional,
    {
        match (self, whole) {
            _ if self.is_zero() => 0.0,
            (Self::Own(part), Self::Own(whole)) => part.share_of(whole),
            (Self::Wide(part), Self::Wide(whole)) => part.share_of(whole),
            _ => unreachable!("the type of the weight decides the form"),
        }
    }

    #[inline]
    pub(crate) fn into_weight(self) -> W {
        match self {
            Self::Own(weight) => weight,
            Self::Wide(number) => narrow(number),
        }
    }

    /// Fails if this is no weight that can be shown.
    pub(crate) fn check(&self) -> Result<(), GaveUp> {
        let shown = self.clone().into_weight();
        if shown.is_zero() && !self.is_zero() { Err(GaveUp::Underflow) } else { shown.check() }
    }
}
