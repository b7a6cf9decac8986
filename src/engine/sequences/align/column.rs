//! The vector arithmetic of one column: the pass down its rows, and the carry across its lanes.

use crate::cpu::{Lane, Lanes, Scores};

/// What a pass down a column takes from one row of the lanes to the next.
pub(super) struct Pass<V> {
    /// What opening a gap adds to a score, and what extending one does.
    pub(super) open: V,
    pub(super) extend: V,
    /// The finished score of the row above, in the column before.
    pub(super) diagonal: V,
    /// The best gap from the rows above in the same lane.
    pub(super) down: V,
    /// The best gap from the lanes above, in the column before.
    pub(super) carry: V,
    /// The best score so far in the tile. Only a local alignment keeps it.
    pub(super) highest: V,
}

impl<V: Copy> Pass<V> {
    /// Moves one row of each lane on by a column. Only in a local alignment do gaps fade as they extend.
    #[inline(always)]
    pub(super) fn step<L: Lane, const LOCAL: bool>(
        &mut self,
        lanes: impl Lanes<L, Vector = V>,
        pair: &Scores<L>,
        score: &mut Scores<L>,
        across: &mut Scores<L>,
    ) {
        let (pair, before, gap) = (lanes.read(pair), lanes.read(score), lanes.read(across));
        let extend: V = self.extend;
        let faded = |gap: V| if LOCAL { lanes.saturating_add(gap, extend) } else { gap };
        let best: V = lanes.max(lanes.saturating_add(self.diagonal, pair), gap);
        let opened: V = lanes.saturating_add(best, self.open);
        *score = lanes.write(lanes.max(best, self.down));
        *across = lanes.write(lanes.max(faded(gap), opened));
        self.down = lanes.max(faded(self.down), opened);
        self.diagonal = lanes.max(before, self.carry);
        if LOCAL {
            self.carry = faded(self.carry);
            self.highest = lanes.max(self.highest, best);
        }
    }
}

/// A loss that may span the whole range of a lane, and so is taken in two parts.
#[derive(Clone, Copy)]
pub(super) struct Fall<V>([V; 2]);

impl<V: Copy> Fall<V> {
    #[inline(always)]
    pub(super) fn new<L: Lane>(lanes: impl Lanes<L, Vector = V>, loss: i64) -> Self {
        let first: L = L::nearest(-loss);
        Self([lanes.repeat(first), lanes.repeat(L::nearest(-loss - first.into()))])
    }

    #[inline(always)]
    pub(super) fn of<L: Lane>(self, lanes: impl Lanes<L, Vector = V>, vector: V) -> V {
        let lower: V = lanes.saturating_add(vector, self.0[0]);
        // Wider lanes are chosen so that no loss within a tile needs the second part.
        if size_of::<L>() == 1 { lanes.saturating_add(lower, self.0[1]) } else { lower }
    }
}

/// Finds the best gap into each lane from those out of each, by doubling the distance.
pub(super) struct Carries<L: Lane, V: Lanes<L>, const FADES: bool> {
    lanes: V,
    /// What a gap loses through 1, 2, 4, 8 and 16 lanes.
    falls: [Fall<V::Vector>; 5],
}

impl<L: Lane, V: Lanes<L>, const FADES: bool> Carries<L, V, FADES> {
    #[inline(always)]
    pub(super) fn new(lanes: V, loss_in_a_lane: i64) -> Self {
        let mut falls = [Fall::new(lanes, 0); 5];
        for (power, fall) in falls.iter_mut().enumerate() {
            *fall = Fall::new(lanes, loss_in_a_lane << power);
        }
        Self { lanes, falls }
    }

    #[inline(always)]
    pub(super) fn of(&self, leaving: V::Vector, from_above: L) -> V::Vector {
        let lanes: V = self.lanes;
        let mut carry = lanes.shift(leaving, 1, from_above);
        // Where scores are low, no gap outlasts a lane.
        if FADES && lanes.are_equal(self.falls[0].of(lanes, carry), lanes.repeat(L::LEAST)) {
            return carry;
        }
        for power in 0..L::COUNT.ilog2() as usize {
            let passed = lanes.shift(carry, 1 << power, L::LEAST);
            carry =
                lanes.max(carry, if FADES { self.falls[power].of(lanes, passed) } else { passed });
        }
        carry
    }
}
