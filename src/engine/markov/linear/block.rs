//! The equations of a set of states that the chain is sure to leave.
//!
//! Moves from a state to itself are left out, and the chance to move on is the sum of the others. So
//! nothing is ever taken from 1, which would lose the digits of a small chance.

use crate::budget::{Gauge, GaveUp};
use crate::weight::{Field, sum};
use alloc::vec::Vec;

/// What is asked of each state. With `p` for the chances and `b` for what is known:
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unknown {
    /// `x[j] = b[j] + Σ x[i] p[i][j]`: the expected visits, from what flows in.
    Visits,
    /// `x[i] = b[i] + Σ p[i][j] x[j]`: the expected gain, from that of one move.
    Values,
}

/// Some states, each with a chance. No state comes twice.
pub(super) type Row<N> = Vec<(u32, N)>;

#[derive(Clone)]
pub(crate) struct Block<N> {
    /// The moves out of each state to others of the block, by rising target at first.
    pub(super) rows: Vec<Row<N>>,
    /// The chance to leave the block from each state.
    pub(super) leaks: Vec<N>,
}

impl<N: Field> Block<N> {
    pub(super) const MOVE_BYTES: usize = 2 * size_of::<(u32, N)>();

    pub(crate) fn new() -> Self {
        Self { rows: Vec::new(), leaks: Vec::new() }
    }

    /// Adds a state. A move without a target leaves the block.
    pub(crate) fn push(
        &mut self,
        moves: impl Iterator<Item = (Option<u32>, N)>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let (mut row, mut leak) = (Row::new(), N::zero(&()));
        for (target, chance) in moves {
            match target {
                Some(target) => row.push((target, gauge.keep(chance)?)),
                None => gauge.plus(&mut leak, &chance, &())?,
            }
        }
        row.sort_by_key(|&(target, _)| target);
        row.dedup_by(|later, earlier| {
            (later.0 == earlier.0).then(|| earlier.1.plus(&later.1, &())).is_some()
        });
        gauge.make_room(row.len() * Self::MOVE_BYTES + 2 * size_of::<(Row<N>, N)>())?;
        self.rows.push(row);
        self.leaks.push(leak);
        gauge.tick()
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// The moves out of `state` to others of the block, and its chance to leave.
    pub(crate) fn moves(&self, state: usize) -> (&[(u32, N)], &N) {
        (&self.rows[state], &self.leaks[state])
    }

    /// Makes every move to `home` leave the block, so that a walk ends when it gets there.
    pub(crate) fn end_at(&mut self, home: usize) {
        for (row, leak) in self.rows.iter_mut().zip(&mut self.leaks) {
            if let Ok(place) = row.binary_search_by_key(&(home as u32), |&(target, _)| target) {
                leak.plus(&row.remove(place).1, &());
            }
        }
    }

    /// A guess at a state that is often visited, if no move leaves the block. Iteration needs round
    /// trips that are not too long.
    pub(crate) fn often_visited(&self, gauge: &mut Gauge<'_>) -> Result<usize, GaveUp> {
        const GUESSING_STEPS: usize = 32;
        let mut weights = gauge.clone().filled(1.0, self.len())?;
        for _ in 0..GUESSING_STEPS {
            // Half of the weight stays, so that a periodic chain settles too.
            let mut next = weights.clone();
            for (state, (row, weight)) in self.rows.iter().zip(weights).enumerate() {
                next[state] += weight;
                for (target, chance) in row {
                    let moved = weight * chance.nearest_float();
                    next[*target as usize] += moved;
                    next[state] -= moved;
                }
                gauge.tick()?;
            }
            weights = next;
        }
        Ok((0..self.len()).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0))
    }

    pub(super) fn move_count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// The chance that a move from `state` leads anywhere else.
    pub(super) fn chance_to_move_on(&self, state: usize) -> N {
        sum::<N>(self.rows[state].iter().map(|(_, chance)| chance).chain([&self.leaks[state]]), &())
    }
}
