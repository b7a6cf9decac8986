//! A game in play: the draw, the prizes and who wins them.

#[cfg(feature = "seed")]
pub(super) mod caller;
pub(super) mod calls;
mod calls_text;
#[cfg(all(feature = "seed", feature = "std"))]
pub(super) mod game_file;
pub(super) mod hall;
pub(super) mod odds;
pub(super) mod pattern;
pub(super) mod prize;
