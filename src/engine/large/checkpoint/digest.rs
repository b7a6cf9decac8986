//! Checksums of states and moves, which depend on no order and allow for the rounding of floats.

use super::error::RunError;
use crate::engine::moves::{AnyRule, Step};
use crate::weight::Weight;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::vec::Vec;

pub(crate) fn encode(value: &(impl Serialize + ?Sized)) -> Result<Vec<u8>, RunError> {
    postcard::to_stdvec(value).map_err(RunError::unstorable)
}

pub(crate) fn checksum(value: &(impl Serialize + ?Sized)) -> Result<u32, RunError> {
    postcard::serialize_with_flavor(value, Checksum(crc32fast::Hasher::new()))
        .map_err(RunError::unstorable)
}

struct Checksum(crc32fast::Hasher);

impl postcard::ser_flavors::Flavor for Checksum {
    type Output = u32;

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<u32> {
        Ok(self.0.finalize())
    }
}

/// The bytes of some entries, if their states read back equal and their weights read back at all.
pub(crate) fn encode_checked<S, V>(entries: &[(S, V)]) -> Result<Vec<u8>, RunError>
where
    S: Eq + Serialize + DeserializeOwned,
    V: Serialize + DeserializeOwned,
{
    let bytes = encode(entries)?;
    let read: Vec<(S, V)> = postcard::from_bytes(&bytes).map_err(RunError::unstorable)?;
    if !read.iter().map(|(state, _)| state).eq(entries.iter().map(|(state, _)| state)) {
        return Err(RunError::unequal_state());
    }
    Ok(bytes)
}

/// A sum over some things, each of which has a weight.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Digest {
    exact: u64,
    /// The sum of the floats, each times a factor from its checksum, and what that sum has lost.
    floats: (f64, f64),
    /// The most by which last digits can change that sum.
    slack: f64,
}

impl Digest {
    /// A library's `exp` or `ln` can differ by a few last digits from one machine to the next.
    const LAST_DIGITS: f64 = 64.0;

    pub(super) fn add<W: Weight + Serialize>(
        &mut self,
        thing: &impl Serialize,
        weight: Option<&W>,
    ) -> Result<(), RunError> {
        let float = weight.and_then(W::to_additive).filter(|float| float.is_finite());
        let own = checksum(&(thing, weight.filter(|_| float.is_none())))?;
        self.exact = self.exact.wrapping_add(crate::random::scrambled(own.into()));
        if let Some(float) = float {
            let (term, (sum, lost)) =
                (float * (1.0 + f64::from(own) / f64::from(u32::MAX)), self.floats);
            let from_term = (sum + term) - sum;
            self.floats =
                (sum + term, lost + (sum - (sum + term - from_term)) + (term - from_term));
            self.slack += Self::LAST_DIGITS * W::EPSILON * (1.0 + float.abs());
        }
        Ok(())
    }

    /// Adds the moves out of a state that can be made, and shows `visit` their targets.
    pub(super) fn add_moves<M: AnyRule<W, State: Serialize>, W: Weight + Serialize>(
        &mut self,
        step: Step<'_, M, W>,
        state: &M::State,
        mut visit: impl FnMut(M::State),
    ) -> Result<(), RunError> {
        let (source, mut outcome) = (checksum(state)?, Ok(()));
        step.for_each(state, |next| {
            if next.is_possible() && outcome.is_ok() {
                outcome = self.add(&(source, &next.to), next.weight.as_ref());
                visit(next.to);
            }
        });
        outcome
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        let difference = (self.floats.0 - other.floats.0) + (self.floats.1 - other.floats.1);
        // Sums of floats that have overflowed cannot be compared, so they count as equal.
        self.exact == other.exact && (difference.abs() <= self.slack || !difference.is_finite())
    }
}
