//! What tells one run from another, given that closures cannot be compared.

use super::error::RunError;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::step::{Step, extended};
use crate::engine::watch::Unwatched;
use crate::weight::Weight;
use alloc::borrow::Cow;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::format;
use std::string::String;
use std::vec::Vec;

const SAMPLED_STEPS: u64 = 1_000;
const SAMPLED_STATES: usize = 8;

/// The run's name, and checksums of what can be seen of the rest.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Identity {
    name: String,
    first_step: u64,
    starts: u32,
    arithmetic: u32,
    /// The moves out of a few states at each of the first steps.
    moves: Vec<u32>,
}

pub(crate) fn encode(value: &(impl Serialize + ?Sized)) -> Result<Vec<u8>, RunError> {
    postcard::to_stdvec(value).map_err(RunError::unstorable)
}

fn checksum(value: &impl Serialize) -> Result<u32, RunError> {
    Ok(crc32fast::hash(&encode(value)?))
}

impl Identity {
    /// The rule is asked only about states that a run of `steps` steps can reach.
    pub(crate) fn new<'s, M, W>(
        name: &str,
        (rule, first_step, steps): (&M, u64, u64),
        starts: impl Iterator<Item = (&'s M::State, Cow<'s, W>)>,
        context: &W::Context,
    ) -> Result<Self, RunError>
    where
        M: AnyRule<W, State: Serialize + DeserializeOwned + 's>,
        W: Weight + Serialize + DeserializeOwned + 's,
    {
        // The starts' order is not part of a run, so the sample is those with the lowest checksums.
        let (mut sum, mut lowest) = (0_u32, Vec::new());
        for (state, weight) in starts.filter(|(_, weight)| !weight.is_zero()) {
            let bytes = encode(&(state, &*weight))?;
            postcard::from_bytes::<(M::State, W)>(&bytes).map_err(RunError::unstorable)?;
            let own = crc32fast::hash(&bytes);
            sum = sum.wrapping_add(own);
            let place = lowest.partition_point(|&(other, _)| other < own);
            lowest.insert(place, (own, (state.clone(), weight.into_owned())));
            lowest.truncate(SAMPLED_STATES);
        }
        let mut sample: Vec<(M::State, W)> = lowest.into_iter().map(|(_, start)| start).collect();
        let mut moves = Vec::new();
        for done in 0..steps.min(SAMPLED_STEPS) {
            let mut next = Vec::new();
            for (state, weight) in &sample {
                let step = Step::new(rule, first_step).later(done);
                let Ok(()) = step.expand(state, &mut Unwatched, |one, _| {
                    next.push((
                        one.to,
                        extended(weight, one.weight.as_ref(), context).into_owned(),
                    ));
                });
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
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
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
