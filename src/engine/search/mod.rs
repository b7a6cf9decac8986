//! Searches that keep parent links in the arena, and breadth-first layers that keep less.

/// What every kind of breadth-first layers has, given `states`, `step` and a `depth`.
macro_rules! breadth_first {
    ($name:ident $(, [$($of_state:tt)*] $($of_rule:tt)*)?) => {
        impl<M: AnyRule<W $(, $($of_state)*)?> $($($of_rule)*)?, W: Weight> $name<M, W> {
            /// Returns the number of moves from the nearest start to each state of this layer.
            pub fn depth(&self) -> u64 {
                self.depth
            }

            /// Returns the number of states in this layer.
            pub fn len(&self) -> usize {
                self.states().len()
            }

            /// Returns whether this layer is empty, which means that the search has ended.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// Runs the search to its end, and returns the size of this layer and of each later
            /// one.
            ///
            /// # Errors
            ///
            /// Fails if the budget runs out. The search is then left at the last layer that it
            /// completed.
            pub fn sizes(&mut self, budget: &Budget) -> Result<Vec<usize>, GaveUp> {
                let mut sizes = Vec::new();
                while !self.is_empty() {
                    sizes.push(self.len());
                    budget.hold_bytes(2 * size_of_val(sizes.as_slice()) as u64)?;
                    self.advance_within(budget)?;
                }
                Ok(sizes)
            }
        }

        impl<M: AnyRule<W $(, $($of_state)*)?> $($($of_rule)*)?, W: Weight> Stage for $name<M, W> {
            $crate::engine::stage::stage_by_steps!(depth);
        }
    };
}
#[cfg(feature = "rayon")]
pub(super) use breadth_first;

mod bellman_ford;
mod best_first;
mod cheapest_paths;
mod dense_layers;
mod dijkstra;
mod frontier;
mod idastar;
mod layers;
mod order;
mod path_tree;
mod queue;
mod tree;
mod yen;

pub use dense_layers::DenseLayers;
pub use frontier::Frontier;
pub use layers::Layers;
pub use path_tree::PathTree;
pub(super) use tree::shortest_path;

use core::fmt;

pub(super) fn describe_layer(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    depth: u64,
    len: usize,
) -> fmt::Result {
    f.debug_struct(name).field("depth", &depth).field("len", &len).finish_non_exhaustive()
}

/// Runs `undo` on what it holds if it is dropped unfinished, by an error or by a rule's panic.
struct Rollback<T, F: FnMut(&mut T)> {
    changed: T,
    undo: Option<F>,
}

impl<T, F: FnMut(&mut T)> Drop for Rollback<T, F> {
    fn drop(&mut self) {
        if let Some(undo) = &mut self.undo {
            undo(&mut self.changed);
        }
    }
}

/// Makes a change wholly or not at all.
fn all_or_nothing<T, E>(
    target: &mut T,
    change: impl FnOnce(&mut T) -> Result<(), E>,
    mut undo: impl FnMut(&mut T),
) -> Result<(), E> {
    let mut rollback = Rollback { changed: target, undo: Some(|target: &mut &mut T| undo(target)) };
    change(rollback.changed)?;
    rollback.undo = None;
    Ok(())
}
