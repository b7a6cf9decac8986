//! One level of wide floats as plain `f64`s with one scale between them.
//!
//! A move then costs one product and one sum, and the range is checked once for each node. Whatever
//! does not fit shows as NaN or as a tiny sum, and is worked out again in full.

use crate::budget::{Gauge, GaveUp};
use crate::weight::arithmetic::scaled_of;
use crate::weight::{Scaled, Weight};
use alloc::vec::Vec;

/// Beside a sum of this size, a product that has underflowed is far below the last digit.
const LEAST_SAFE_SUM: f64 = 1e-270;

#[derive(Default)]
pub(super) struct Flat {
    scale: i64,
    pub(super) floats: Vec<f64>,
}

impl Flat {
    /// Takes in a level, and tells whether its weights are wide floats that are near enough in
    /// size.
    #[inline]
    pub(super) fn load<W: Weight>(
        &mut self,
        level: &[W],
        gauge: &mut Gauge<'_>,
    ) -> Result<bool, GaveUp> {
        let Some(wide) = W::ARITHMETIC.wide_float else { return Ok(false) };
        let scale = level.iter().find_map(|weight| (wide.to_scaled)(weight).central_scale());
        self.scale = scale.unwrap_or(0);
        gauge.resize(&mut self.floats, level.len(), 0.0)?;
        Ok(self.floats.iter_mut().zip(level).all(|(float, weight)| {
            (wide.to_scaled)(weight).mantissa_at(self.scale).map(|found| *float = found).is_some()
        }))
    }

    /// The weight of a move, where `None` is one.
    #[inline(always)]
    pub(super) fn factor<W: Weight>(weight: Option<W>) -> f64 {
        weight.map_or(1.0, |weight| scaled_of(&weight).mantissa_if_at(0))
    }

    /// The `plus` of `W`, for two of these floats.
    #[inline]
    pub(super) fn plus<W: Weight>(a: f64, b: f64) -> f64 {
        W::ARITHMETIC.wide_float.map_or(f64::NAN, |wide| (wide.plus)(a, b))
    }

    /// The weight that a sum of these floats times factors stands for, if it can be trusted.
    #[inline]
    pub(super) fn weight<W: Weight>(&self, sum: f64) -> Option<W> {
        let wide =
            W::ARITHMETIC.wide_float.filter(|_| (LEAST_SAFE_SUM..f64::INFINITY).contains(&sum))?;
        Some((wide.from_scaled)(Scaled::at_scale(sum, self.scale)))
    }
}
