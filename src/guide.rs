//! The manual. Each page is a file in `docs/`, and its examples run as tests.

#[doc = include_str!("../docs/stages.md")]
pub mod stages {}

#[doc = include_str!("../docs/cookbook.md")]
pub mod cookbook {}

#[doc = include_str!("../docs/keypad.md")]
pub mod keypad {}

#[doc = include_str!("../docs/queens.md")]
pub mod queens {}

#[doc = include_str!("../docs/knight.md")]
pub mod knight {}

#[doc = include_str!("../docs/housie.md")]
pub mod housie {}

#[doc = include_str!("../docs/sliding.md")]
pub mod sliding {}

#[doc = include_str!("../docs/reactive.md")]
pub mod reactive {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
