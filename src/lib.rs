//! Dynamic programming for Rust. You write the moves out of one state, and get exact counts, best paths,
//! chances, the k-th solution, uniform samples and stage 10¹⁸.
//!
//! Five puzzles come ready to use. The simplest is [`count_dials`]:
//!
//! ```
//! use stagewise::count_dials;
//!
//! // How many numbers can a chess knight dial on a keypad, in 100 moves from the key 1?
//! assert_eq!(count_dials(100, 1)?.to_string(), "844717965965394256507071038618599424");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a problem of your own, write a [`rule`], which lists the states that one move leads to:
//!
//! ```
//! use stagewise::{BigUint, Budget, Rule, Stage, rule};
//!
//! // Strings of bits without two ones in a row. The state is the last bit.
//! let bits = rule(|last: u8| 0..=1 - last);
//! let budget = Budget::new();
//!
//! // How many have 100 bits?
//! let exact = bits.tally::<BigUint>([0]).after(100).total();
//! assert_eq!(exact.to_string(), "927372692193078999176");
//!
//! // How many have 10^18 bits, modulo a prime?
//! let far = bits.tally_mod([0], 1_000_000_007)?.jump(10_u64.pow(18), &budget)?;
//! assert_eq!(far.total().get(), 889_840_849);
//!
//! // Which is number 33 of those with eight bits?
//! let strings = bits.paths([0], 8, |_| true, &budget)?;
//! assert_eq!(strings.unrank(33).unwrap().states()[1..], [0, 1, 0, 1, 0, 1, 0, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No count that the crate keeps ever wraps, and no result depends on a hash or on the number of threads.
//! Long work takes a [`Budget`], and [giving up](GaveUp) is never confused with there being no solution.
//!
//! # From question to call
//!
//! Start from the kind of problem that you have. A *rule* lists the moves out of one state, and its *tally*
//! holds a *weight* for each state. The type of the weight decides whether you get counts, chances or costs.
//!
//! | Your problem | You write | You call | Read |
//! |---|---|---|---|
//! | counting, or chances after n steps | a [`rule`] | [`after`](Stage::after), or [`jump`](Tally::jump) for n = 10¹⁸ | [stages and rules](guide::stages) |
//! | a cheapest or shortest path | a [`weighted_rule`] | [`dijkstra`](Tally::dijkstra), [`astar`](Tally::astar), [`shortest_path`](Tally::shortest_path) | [searching by cost](guide::search) |
//! | a row of decisions, as in a knapsack | a [`weighted_step_rule`] | [`best_path`](Tally::best_path) | [cookbook](guide::cookbook) |
//! | a parse, a folding or another tree | a [`tree_rule`] | [`chart`](engine::TreeRule::chart) | [trees and lattices](guide::trees) |
//! | two sequences to compare | a score, or a cell | [`align`], [`wavefront`] | [sequences](guide::sequences) |
//! | one sequence to cut up | the cost of a piece | [`segments`] | [sequences](guide::sequences) |
//! | a game, or choices against chance | the moves, or the actions | [`retrograde`], [`decision_process`] | [chances and decisions](guide::chances) |
//! | any other recursion | the recursion | [`memoize`] | [cookbook](guide::cookbook) |
//!
//! The same rule then answers more: the k-th path, uniform samples, the k best paths, marginals and how a Markov
//! chain ends. [Every question](guide::stages#every-question) is listed with its time and memory.
//!
//! The [manual](guide) also has the [limits](guide::limits), and says
//! [when to use another crate](guide::comparison).
//!
//! # The puzzles
//!
//! Each module but `keypad` is built only with the feature of its name.
//!
//! | Module | Gives |
//! |---|---|
//! | [`keypad`] | the numbers that a knight, or any other piece, can dial on any pad |
//! | `queens` | counts, solutions and completions of n queens, on bitboards |
//! | `knight` | distances, walks and tours on any board, and bitboards for the chessboard |
//! | `housie` | exactly fair Housie (tambola) books, with printing, calling and claims |
//! | `sliding` | solvers for the Fifteen Puzzle, and a game on the `reactive` layer |
//!
//! # Features
//!
//! | Feature | Default | Gives | Brings in |
//! |---|---|---|---|
//! | `std` | yes | timeouts, files, recursion of any depth and a watch on the size of the process; without it the crate is `no_std` with `alloc` | `crc32fast`, `corosensei`, `memory-stats` |
//! | `simd` | yes | AVX2 where the CPU has it, chosen at run time | |
//! | `seed` | yes | `Seed`, for samples that repeat on every machine; Housie games and callers | `chacha20`, `sha2` |
//! | `queens`, `knight` | yes | those puzzles | |
//! | `housie` | no | that puzzle | `formats` |
//! | `sliding` | no | that puzzle, with its game | `formats`, `reactive` |
//! | `reactive` | no | events, behaviours and pictures | |
//! | `formats` | no | `text::decode` for UTF-16 files; JSON objects and quoted CSV cells in every parser | `encoding_rs`, `serde_json`, `csv-core` |
//! | `rayon` | no | `parallel()`, and long searches on every thread of the current pool | `rayon` |
//! | `checkpoint` | no | long runs that save their stage and resume after a kill | `serde`, `postcard` |
//! | `timely` | no | one stage shared among several machines | the two above, `timely`, `snow`, `sha2`, `socket2`, `bincode`, `serde_bytes` |
//! | `fast-bigint` | no | exact dials, exact jumps and [`to_decimal`] in close to linear time, for counts of millions of digits | `dashu-int` |
//! | `serde` | no | `Serialize` and `Deserialize` for values, weights and shard records | `serde` |
//! | `json` | no | shard records and Housie books as JSON | `serde`, `formats` |
//! | `csv` | no | Housie books as CSV | `housie`, `csv` |
//! | `pdf` | no | Housie books as PDF | `housie`, `pdf-writer` |
//! | `quickcheck` | no | `Arbitrary` for squares, boards, tickets, positions and the like | `quickcheck` |
//! | `cli` | no | the `stagewise` command | `clap`, `ratatui`, `image`, every puzzle and most of the above |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(all(feature = "queens", feature = "knight", feature = "housie", feature = "sliding")),
    allow(dead_code, reason = "each puzzle uses its own part of the shared helpers")
)]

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
#[cfg(feature = "housie")]
pub mod housie;
mod interop;
pub mod keypad;
#[cfg(feature = "knight")]
pub mod knight;
mod memory;
mod parallel;
#[cfg(feature = "queens")]
pub mod queens;
mod random;
#[cfg(feature = "reactive")]
pub mod reactive;
#[cfg(feature = "seed")]
mod seed;
#[cfg(feature = "sliding")]
pub mod sliding;
mod sort;
#[cfg(feature = "std")]
pub mod store;
#[cfg(any(feature = "queens", feature = "knight", feature = "housie", feature = "reactive"))]
mod svg;
pub mod text;
pub mod weight;

pub use big::to_decimal;
pub use budget::{Budget, GaveUp, Progress};
#[doc(no_inline)]
pub use engine::{
    LabeledMoves, Outcome, Path, Paths, Rule, Stage, StepMoves, Tally, WeightedMoves,
    WeightedStepMoves, align, decision_process, labeled_rule, memoize, retrograde, rule, segments,
    stage, step_rule, tree_rule, wavefront, weighted_rule, weighted_step_rule,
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
