//! The example programs, from the text that they read to the text that they print.
#![allow(dead_code, reason = "the programs' own `main`s are not used")]
#![allow(clippy::duplicate_mod, reason = "each program brings the module that they share")]

#[path = "../../docs/examples/optimize/bin_packing.rs"]
mod bin_packing_example;
#[cfg(feature = "timely")]
#[path = "../../docs/examples/grid_paths/main.rs"]
mod grid_paths_example;
#[path = "../../docs/examples/optimize/knapsack.rs"]
mod knapsack_example;
#[path = "../../docs/examples/optimize/tsptw.rs"]
mod tsptw_example;

mod bin_packing;
#[cfg(feature = "timely")]
mod grid_paths;
mod knapsack;
mod programs;
mod tsptw;
