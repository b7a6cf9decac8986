//! A jump by repeated squaring, which is right in every semiring.

use super::system::{System, add_scaled};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use alloc::vec::Vec;

/// A gauge that holds two matrices beside the system, if they fit.
pub(super) fn room_for<'b, W: Weight>(
    system: &System<'b, W>,
    side: usize,
) -> Result<Gauge<'b>, GaveUp> {
    let mut gauge = system.gauge.clone();
    gauge.charge(0, side.saturating_mul(side).saturating_mul(2 * size_of::<W>())).map(|()| gauge)
}

/// The weights `steps` steps on. `mend` sees each power of the matrix, stored row by row.
pub(super) fn after<W: Weight>(
    system: &System<'_, W>,
    mut weights: Vec<W>,
    mut steps: u64,
    mut mend: impl FnMut(&mut [W]),
) -> Result<Vec<W>, GaveUp> {
    let (side, context) = (weights.len(), &system.context);
    let gauge = room_for(system, side)?;
    let mut power = system.budget().filled(W::zero(context), side * side)?;
    let one = W::one(context);
    for source in 0..side {
        for edge in system.edges.from(source) {
            power[source * side + edge.target].plus(edge.weight.unwrap_or(&one), context);
        }
    }
    while steps > 0 {
        let mut gauge = gauge.clone();
        gauge.hold_weights(power.iter().chain(&weights))?;
        if steps & 1 == 1 {
            weights = product(&weights, &power, side, context, &mut gauge)?;
        }
        steps >>= 1;
        if steps > 0 {
            power = product(&power, &power, side, context, &mut gauge)?;
            mend(&mut power);
        }
    }
    Ok(weights)
}

/// The product of some rows with a square matrix, all `side` wide and stored row by row.
fn product<W: Weight>(
    rows: &[W],
    square: &[W],
    side: usize,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<W>, GaveUp> {
    gauge.budget().spend(1)?;
    let mut result = gauge.budget().filled(W::zero(context), rows.len())?;
    for (sums, row) in result.chunks_mut(side).zip(rows.chunks(side)) {
        for (factor, terms) in row.iter().zip(square.chunks(side)) {
            add_scaled(sums, factor, terms, context, gauge)?;
        }
    }
    Ok(result)
}
