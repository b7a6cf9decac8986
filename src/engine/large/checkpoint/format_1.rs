//! How a file of format 1 tells one run from another.

use super::digest::checksum;
use super::error::RunError;
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Step};
use crate::engine::table::{Store, Table};
use crate::weight::Weight;
use serde::{Deserialize, Serialize};
use std::format;
use std::string::String;
use std::vec::Vec;

const SAMPLED_STEPS: u64 = 1_000;
const SAMPLED_STATES: usize = 8;
/// The logarithm of a chance that one more move may take out of range.
const NEAR_UNDERFLOW: f64 = -400.0;

/// The run's name, and checksums of what can be seen of the rest.
#[derive(Deserialize)]
pub(crate) struct Identity {
    name: String,
    first_step: u64,
    starts: u32,
    arithmetic: u32,
    /// The moves out of a few states at each of the first steps.
    moves: Vec<u32>,
}

impl Identity {
    /// The rule is asked only about states that a run of `steps` steps can reach.
    pub(super) fn new<M, W, K>(
        name: &str,
        tally: &Tally<M, W, K>,
        steps: u64,
    ) -> Result<Self, RunError>
    where
        M: AnyRule<W, State: Serialize>,
        W: Weight + Serialize,
        K: Store<M::State>,
    {
        let (first_step, context) = (tally.steps, &tally.context);
        // The starts' order is not part of a run, so the sample is those with the lowest checksums.
        let (mut sum, mut lowest) = (0_u32, Vec::new());
        for (state, weight) in tally.table.entries() {
            let own = checksum(&(&*state, &*weight))?;
            sum = sum.wrapping_add(own);
            let place = lowest.partition_point(|&(other, _)| other < own);
            lowest.insert(place, (own, (state.into_owned(), weight.into_owned())));
            lowest.truncate(SAMPLED_STATES);
        }
        let mut sample: Vec<(M::State, W)> = lowest.into_iter().map(|(_, start)| start).collect();
        let mut moves = Vec::new();
        for done in 0..steps.min(SAMPLED_STEPS) {
            let mut next = Vec::new();
            for (state, weight) in &sample {
                Step::new(&*tally.rule, first_step.saturating_add(done)).for_each(state, |one| {
                    let product = one
                        .weight
                        .map_or_else(|| weight.clone(), |factor| weight.times(&factor, context));
                    next.push((one.to, product));
                });
            }
            // The release that wrote the file let floats go below their normal range.
            if next.iter().any(|(_, weight)| {
                weight.to_additive().is_some_and(|size| size < NEAR_UNDERFLOW && !weight.is_zero())
            }) {
                break;
            }
            let own = checksum(&next)?;
            moves.push(own);
            next.retain(|(_, weight)| !weight.is_zero());
            // The checksum picks which go on, so that the sample wanders through the states.
            while next.len() > SAMPLED_STATES {
                next.swap_remove(own as usize % next.len());
            }
            sample = next;
        }
        let arithmetic = checksum(&powers_of_two::<W>(context))?;
        Ok(Self { name: name.into(), first_step, starts: sum, arithmetic, moves })
    }

    /// How another run differs from this one, if that shows.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let step = self.moves.iter().zip(&other.moves).position(|(ours, theirs)| ours != theirs);
        Some(if self.name != other.name {
            format!("it is named {:?}, and this one {:?}", other.name, self.name)
        } else if self.arithmetic != other.arithmetic {
            "it has another type of weight, or another modulus".into()
        } else if self.first_step != other.first_step {
            format!("it began at step {}, and this one at {}", other.first_step, self.first_step)
        } else if self.starts != other.starts {
            "it has other starts".into()
        } else {
            format!("its rule has other moves at step {}", self.first_step + step? as u64)
        })
    }
}

/// Zero, one and some powers of two, which few kinds of weight and no two moduli have in common.
fn powers_of_two<W: Weight>(context: &W::Context) -> Vec<W> {
    let mut power = W::one(context);
    let mut powers = std::vec![W::zero(context)];
    for _ in 0..130 {
        powers.push(power.clone());
        power.plus(&power.clone(), context);
    }
    powers
}
