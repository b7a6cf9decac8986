//! Dynamic programming one stage at a time.
//!
//! Name the moves out of one state, and get exact counts, best paths, the k-th solution, fair
//! samples and stage 10¹⁸. One closure is enough:
//!
//! ```
//! use stagewise::{BigUint, Budget, Rule, Stage, rule};
//!
//! // Strings of bits without two ones in a row. The state is the last bit.
//! let bits = rule(|last: u8| 0..=1 - last);
//! let budget = Budget::new();
//!
//! let exact = bits.tally::<BigUint>([0]).after(100).total();
//! assert_eq!(exact.to_string(), "927372692193078999176");
//!
//! let modular = bits.tally_mod([0], 1_000_000_007)?;
//! let far = modular.jump(10_u64.pow(18), &budget)?.total();
//! assert_eq!(far.get(), 889_840_849);
//!
//! let strings = bits.paths([0], 8, |_| true, &budget)?;
//! assert_eq!(strings.unrank(33).unwrap().states()[1..], [0, 1, 0, 1, 0, 1, 0, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Or name a whole [`Stage`] and its `next`:
//!
//! ```
//! use stagewise::{Stage, stage};
//!
//! let fibonacci = stage((0_u64, 1_u64), |&(a, b)| (b, a + b));
//! assert_eq!(fibonacci.after(10).value().0, 55);
//! ```
//!
//! Puzzles prove the engine, each with a plain form to learn from beside the tuned one:
//!
//! ```
//! use stagewise::{Budget, count_dials, queens};
//!
//! // The numbers that a chess knight can dial in 100 moves from the key 1.
//! let dials = count_dials(100, 1)?;
//! assert_eq!(dials.to_string(), "844717965965394256507071038618599424");
//! assert_eq!(queens::count(8, &Budget::new())?, 92);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to go
//!
//! - [The stage idea](guide::stages), then the [cookbook](guide::cookbook) of whole problems.
//! - [`engine`] says which call answers which question, and [`weight`] lists the kinds of count.
//! - The puzzles: [`keypad`], [`queens`], [`knight`], [`housie`] and [`sliding`].
//! - [`reactive`]: events and behaviours, on which the sliding puzzle is played.
//! - [Limits](guide::limits), [compatibility](guide::compatibility), and
//!   [when to use another crate](guide::comparison).
//!
//! Counts never wrap, and no result depends on hash order. Long work takes a [`Budget`], and
//! [giving up](GaveUp) is never confused with "there is none".
//!
//! # Features
//!
//! | Feature | Default | Gives | Brings in |
//! |---|---|---|---|
//! | `std` | yes | timeouts, files and hints; without it the crate is `no_std` with `alloc` | `crc32fast` |
//! | `simd` | yes | AVX2 where the CPU has it, chosen at run time | `fearless_simd` |
//! | `seed` | yes | `Seed`, for samples that repeat on every machine; Housie games and callers | `chacha20`, `sha2` |
//! | `rayon` | no | long searches on every thread of the current pool | `rayon` |
//! | `fast-bigint` | no | exact dials, exact jumps and [`to_decimal`] in close to linear time, for counts of millions of digits | `dashu-int` |
//! | `serde` | no | `Serialize` and `Deserialize` for values and shard records | `serde` |
//! | `json` | no | shard records and Housie books as JSON | `serde_json` |
//! | `csv` | no | Housie books as CSV | `csv` |
//! | `pdf` | no | Housie books as PDF | `pdf-writer` |
//! | `quickcheck` | no | `Arbitrary` for squares, boards, tickets, positions and the like | `quickcheck` |
//! | `cli` | no | the `stagewise` command | the above but `quickcheck`; `clap`, `ratatui`, `image` and a few more |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod big;
mod budget;
mod cpu;
pub mod engine;
pub mod grid;
#[cfg(any(doc, doctest))]
pub mod guide;
pub mod housie;
mod interop;
pub mod keypad;
pub mod knight;
mod memory;
mod parallel;
pub mod queens;
mod random;
pub mod reactive;
#[cfg(feature = "seed")]
mod seed;
pub mod sliding;
mod sort;
#[cfg(feature = "std")]
pub mod store;
mod svg;
pub mod text;
pub mod weight;

pub use big::to_decimal;
pub use budget::{Budget, GaveUp, Progress};
#[doc(no_inline)]
pub use engine::{
    LabeledMoves, Path, Paths, Rule, Stage, StepMoves, Tally, WeightedMoves, WeightedStepMoves,
    decision_process, labeled_rule, memoize, rule, stage, step_rule, weighted_rule,
    weighted_step_rule,
};
#[doc(no_inline)]
pub use grid::{Leap, Size, Square};
#[doc(inline)]
pub use keypad::count_dials;
#[doc(no_inline)]
pub use num_bigint::{self, BigUint};
pub use rand_core;
#[cfg(feature = "seed")]
pub use seed::{Seed, SeededRng};
