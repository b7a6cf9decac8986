//! A path drawn in proportion to its weight.

use super::weighted::{Hop, Trellis};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::random;
use crate::weight::Proportional;
use alloc::vec::Vec;
use rand_core::Rng;

impl<M: AnyRule<W>, W: Proportional> Trellis<M, W> {
    /// Draws a path with probability proportional to its weight, or returns `None` if there is no
    /// path.
    ///
    /// It takes one word from the generator for each state on the path, and each choice has the
    /// right probability to within 10⁻¹⁵. For exactly uniform paths, use
    /// [`Paths::sample`](crate::Paths::sample). A negative weight is not a probability, so a draw
    /// that meets one also returns `None`.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::{Budget, Seed, weight::Prob, weighted_rule};
    ///
    /// // A thousand tosses of a fair coin, given that only ten were heads.
    /// let toss =
    ///     weighted_rule(|heads: u32| (heads..=10.min(heads + 1)).map(|to| (to, Prob::new(0.5))));
    /// let trellis = toss.tally([0]).trellis(1_000, |&heads| heads == 10, &Budget::new()).unwrap();
    /// let path = trellis.sample(&mut Seed::new("example").rng()).unwrap();
    /// assert_eq!((path.moves(), path.end()), (1_000, &10));
    /// # }
    /// ```
    #[doc(alias(
        "posterior sample",
        "forward filtering backward sampling",
        "stochastic traceback"
    ))]
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<Path<M::State>> {
        let (mut hops, mut options): (Vec<Hop>, Vec<(Hop, f64)>) = (Vec::new(), Vec::new());
        loop {
            let at = hops.last().map(|hop| hop.to);
            if at.is_some_and(|node| self.is_last(node)) {
                return Some(self.path_along(hops));
            }
            let whole = at.map_or(&self.total, |node| &self.backward[self.number(node)]);
            options.clear();
            self.for_each_hop(at, &self.backward, |hop, weight, rest| {
                options.push((hop, weight.times(rest, &self.lattice.context).share_of(whole)));
            });
            hops.push(draw(&options, rng)?);
        }
    }
}

/// `None` unless the shares are chances.
fn draw(options: &[(Hop, f64)], rng: &mut (impl Rng + ?Sized)) -> Option<Hop> {
    if !options.iter().all(|(_, share)| (0.0..f64::INFINITY).contains(share)) {
        return None;
    }
    let mut left = random::fraction(rng) * options.iter().map(|(_, share)| share).sum::<f64>();
    let mut drawn = None;
    // Rounding may leave a little over, which goes to the last option that has a share.
    for &(hop, share) in options.iter().filter(|&&(_, share)| share > 0.0) {
        drawn = Some(hop);
        left -= share;
        if left < 0.0 {
            break;
        }
    }
    drawn
}
