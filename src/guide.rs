//! The manual.
//!
//! Start with [stages and rules](stages) and the [cookbook]. Each page is a file in `docs/`, and its
//! examples run as tests.

#[doc = include_str!("../docs/stages.md")]
pub mod stages {}

#[doc = include_str!("../docs/cookbook.md")]
pub mod cookbook {}

#[doc = include_str!("../docs/search.md")]
pub mod search {}

#[doc = include_str!("../docs/optimize.md")]
pub mod optimize {}

#[doc = include_str!("../docs/large-stages.md")]
pub mod large_stages {}

#[doc = include_str!("../docs/weights.md")]
pub mod weights {}

#[doc = include_str!("../docs/chances.md")]
pub mod chances {}

#[doc = include_str!("../docs/trees.md")]
pub mod trees {}

#[doc = include_str!("../docs/sequences.md")]
pub mod sequences {}

#[doc = include_str!("../docs/keypad.md")]
pub mod keypad {}

#[cfg(feature = "queens")]
#[doc = include_str!("../docs/queens.md")]
pub mod queens {}

#[cfg(feature = "knight")]
#[doc = include_str!("../docs/knight.md")]
pub mod knight {}

#[cfg(feature = "housie")]
#[doc = include_str!("../docs/housie.md")]
pub mod housie {}

#[cfg(feature = "sliding")]
#[doc = include_str!("../docs/sliding.md")]
pub mod sliding {}

#[doc = include_str!("../docs/text.md")]
pub mod text {}

#[doc = include_str!("../docs/cli.md")]
pub mod cli {}

#[doc = include_str!("../docs/limits.md")]
pub mod limits {}

#[doc = include_str!("../docs/compatibility.md")]
pub mod compatibility {}

#[doc = include_str!("../docs/comparison.md")]
pub mod comparison {}

#[doc = include_str!("../docs/benchmarks.md")]
pub mod benchmarks {}

#[doc = include_str!("../docs/architecture.md")]
pub mod architecture {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
