//! Searches for paths: breadth first, best first, Bellman and Ford's, Yen's and IDA*.

mod layers;

mod dijkstra;

mod bellman_ford;
mod best_first;
mod breadth_first;
mod dense_layers;
mod frontier;
mod idastar;
mod order;
mod path_tree;
mod queue;
mod yen;

pub(super) use best_first::{BestFirst, no_heuristic};
pub(super) use breadth_first::shortest_path;
pub use dijkstra::Within;
pub use frontier::Frontier;
pub use layers::Layers;
#[cfg(feature = "rayon")]
pub(super) use layers::{Memory, Remembers};
pub(super) use order::{BestEnd, unscored};
pub use path_tree::PathTree;
