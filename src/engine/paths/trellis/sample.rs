//! A path drawn in proportion to its weight.

use super::weighted::{Hop, Trellis};
use crate::engine::moves::AnyRule;
use crate::engine::table::Path;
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
            let whole =
                at.map_or_else(|| self.total.clone(), |node| self.backward.get(self.number(node)));
            options.clear();
            self.for_each_hop(at, |hop, weight, target| {
                let through = weight.times(&self.backward.get(target), &self.origin.context);
                options.push((hop, through.share_of(&whole)));
            });
            hops.push(random::by_shares(&options, rng)?);
        }
    }
}
