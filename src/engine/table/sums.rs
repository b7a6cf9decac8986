//! The weights of a forward or a backward pass, of which floats are kept with a wide exponent.

use crate::budget::GaveUp;
use crate::weight::wide::{does_underflow_matter, has_floats};
use crate::weight::{Proportional, Ranked, Weight, Wide};
use alloc::vec::Vec;

/// Only one of its lists is used, and the type of the weight says which.
#[derive(Clone)]
pub(crate) struct Sums<W> {
    own: Vec<W>,
    wide: Vec<Wide<W>>,
}

/// One of the sums, or a product of them.
#[derive(Clone, Debug)]
pub(crate) enum Exact<W> {
    Own(W),
    Wide(Wide<W>),
}

impl<W: Weight> Sums<W> {
    pub(crate) fn own(own: Vec<W>) -> Self {
        Self { own, wide: Vec::new() }
    }

    pub(crate) fn wide(wide: Vec<Wide<W>>) -> Self {
        Self { own: Vec::new(), wide }
    }

    pub(crate) fn len(&self) -> usize {
        self.own.len() + self.wide.len()
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> Exact<W> {
        if const { has_floats::<W>() } {
            Exact::Wide(self.wide[place].clone())
        } else {
            Exact::Own(self.own[place].clone())
        }
    }
}

impl<W: Weight> Exact<W> {
    #[inline]
    pub(crate) fn new(weight: W) -> Self {
        if const { has_floats::<W>() } { Self::Wide(Wide::new(&weight)) } else { Self::Own(weight) }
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
            (Self::Wide(sum), Self::Wide(term)) if const { has_floats::<W>() } => {
                sum.plus(term, context)
            }
            _ => unreachable!("the type of the weight decides the form"),
        }
    }

    #[inline]
    pub(crate) fn times(&self, other: &Self, context: &W::Context) -> Self {
        match (self, other) {
            (Self::Own(a), Self::Own(b)) => Self::Own(a.times(b, context)),
            (Self::Wide(a), Self::Wide(b)) if const { has_floats::<W>() } => {
                Self::Wide(a.times(b, context))
            }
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
            (Self::Wide(part), Self::Wide(whole)) => part.to_scaled().share_of(&whole.to_scaled()),
            _ => unreachable!("the type of the weight decides the form"),
        }
    }

    #[inline]
    pub(crate) fn into_weight(self) -> W {
        match self {
            Self::Own(weight) => weight,
            Self::Wide(wide) if const { has_floats::<W>() } => wide.narrow(),
            Self::Wide(_) => unreachable!("the type of the weight decides the form"),
        }
    }

    #[inline]
    pub(crate) fn into_score(self) -> W::Score
    where
        W: Ranked,
    {
        match self {
            Self::Wide(wide) if const { has_floats::<W>() } => wide.score(),
            own => own.into_weight().into_score(),
        }
    }

    /// Fails if this is no weight that can be shown.
    pub(crate) fn check(&self, context: &W::Context) -> Result<(), GaveUp> {
        match self {
            Self::Wide(wide) if const { has_floats::<W>() } => {
                let is_lost = does_underflow_matter([wide].into_iter(), context);
                if is_lost { Err(GaveUp::Underflow) } else { wide.narrow().check() }
            }
            _ => self.clone().into_weight().check(),
        }
    }

    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Own(weight) => weight.heap_bytes(),
            Self::Wide(wide) => wide.heap_bytes(),
        }
    }
}
