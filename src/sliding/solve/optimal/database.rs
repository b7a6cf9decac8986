//! Pattern databases that share out all the tiles, so that their distances add up.

use super::frame::{Cells, Frame};
use super::pattern::Pattern;
use super::space::Space;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub(super) const MOST_GROUPS: usize = 3;

pub(super) struct Database {
    pub(super) frame: Frame,
    pub(super) patterns: Vec<Pattern>,
}

impl Database {
    /// Makes one pattern for each group. Groups with as many tiles share their space.
    ///
    /// `pattern` is also told the bytes that the spaces and the earlier patterns take.
    pub(super) fn assemble<E>(
        frame: Frame,
        groups: &[Cells],
        mut pattern: impl FnMut(Cells, Arc<Space>, u64) -> Result<Pattern, E>,
    ) -> Result<Self, E> {
        let (mut patterns, mut held): (Vec<Pattern>, u64) = (Vec::new(), 0);
        for &homes in groups {
            let alike: Option<&Pattern> =
                patterns.iter().find(|other| other.homes.count_ones() == homes.count_ones());
            let new_space = || Arc::new(Space::new(frame, homes.count_ones() as usize));
            let space: Arc<Space> = alike.map_or_else(new_space, |other| Arc::clone(&other.space));
            held += if alike.is_none() { space.bytes() } else { 0 };
            let bytes: u64 = Pattern::bytes(&space);
            patterns.push(pattern(homes, space, held)?);
            held += bytes;
        }
        Ok(Self { frame, patterns })
    }
}
