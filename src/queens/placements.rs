//! The placements of the queens rule, by rank.

use super::rule::{Queens, QueensState};
use crate::budget::{Budget, GaveUp};
use crate::engine::{Path, Paths, Rule};
use crate::grid::Square;
use alloc::vec::Vec;
use core::cmp::Reverse;
use num_bigint::BigUint;
use rand_core::Rng;

/// All placements of some [`Queens`], made by [`Queens::placements`].
///
/// A placement lists its queens from the top row down. The placements are sorted by those lists, in
/// reading order, as [`solutions`](super::solutions) are. Ranks count from 0.
#[derive(Clone, Debug)]
pub struct Placements {
    rule: Queens,
    paths: Paths<QueensState>,
}

impl Queens {
    /// The placements, to count, list, rank and sample. They are this rule's [`paths`](Rule::paths).
    ///
    /// ```
    /// use stagewise::{Budget, queens::Queens};
    ///
    /// let placements = Queens::new("8x8".parse()?, 8)?.placements(&Budget::new())?;
    /// assert_eq!(placements.count(), &92_u32.into());
    ///
    /// let last = placements.unrank(91).unwrap();
    /// assert_eq!(last.iter().map(|queen| queen.x()).collect::<Vec<_>>(), [7, 3, 0, 2, 5, 1, 6, 4]);
    /// assert_eq!(placements.rank(last), Some(91_u32.into()));
    /// # Ok::<(), stagewise::queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The budget ran out. Each queen costs one step, and every state is held.
    #[doc(alias("k_queens", "kth_solution"))]
    pub fn placements(&self, budget: &Budget) -> Result<Placements, GaveUp> {
        let paths = self.paths([self.start()], self.queens().into(), |_| true, budget)?;
        Ok(Placements { rule: self.clone(), paths })
    }
}

fn queens_of(path: Path<QueensState>) -> Vec<Square> {
    path.states().iter().filter_map(QueensState::queen).collect()
}

impl Placements {
    /// How many there are.
    pub fn count(&self) -> &BigUint {
        self.paths.count()
    }

    /// The placements in order, each built when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Square>> {
        self.paths.iter().map(queens_of)
    }

    /// The placement at `rank`, or `None` if there are not that many.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<Vec<Square>> {
        self.paths.unrank(rank).map(queens_of)
    }

    /// The rank of the placement with these queens, in any order, or `None` if it is not one of these.
    pub fn rank(&self, queens: impl IntoIterator<Item = Square>) -> Option<BigUint> {
        let mut queens: Vec<Square> = queens.into_iter().collect();
        queens.sort_unstable_by_key(|queen| Reverse(queen.y()));
        let mut states = Vec::from([self.rule.start()]);
        for queen in queens {
            let mut placed = None;
            self.rule.successors(states.last()?, |next| {
                if next.queen() == Some(queen) {
                    placed = Some(next);
                }
            });
            states.push(placed?);
        }
        self.paths.rank(&self.paths.through(&states)?)
    }

    /// One placement, each exactly as likely as any other, or `None` if there are none.
    ///
    /// ```
    /// use stagewise::{Budget, Seed, queens::Queens};
    ///
    /// let placements = Queens::new("9x5".parse()?, 4)?.placements(&Budget::new())?;
    /// let fair = placements.sample(&mut Seed::new("any text").rng()).unwrap();
    /// assert!(fair.len() == 4 && placements.rank(fair).is_some());
    /// # Ok::<(), stagewise::queens::Error>(())
    /// ```
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<Vec<Square>> {
        self.paths.sample(rng).map(queens_of)
    }
}
