//! Ways to the goal: the shortest, or one that is quick to find.

pub(super) mod fast;
pub(super) mod optimal;
