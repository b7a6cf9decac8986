//! The tables that hold states, weights and links. They charge a gauge as they grow, and give up
//! where the system refuses them memory.

mod arena;
mod batch;
mod coordinates;
mod dense;
mod edges;
mod hashed;
mod indexer;
mod inverse;
mod limbs;
mod path;
mod state_map;
mod store;
mod sums;
mod swiss;
mod weights;

pub(super) use arena::{Arena, Link};
pub(super) use batch::Batch;
pub use coordinates::Coordinates;
pub(super) use coordinates::{cell_of, coordinates_of};
pub(super) use dense::{DenseTable, Slots, add_to_slot};
pub(super) use edges::{Edge, Edges};
pub(super) use hashed::{HashedTable, Packed};
pub use indexer::{Dense, DenseBy, DenseGrid};
pub(super) use indexer::{Indexer, IsDense};
pub(super) use inverse::Inverse;
#[cfg(feature = "rayon")]
pub(super) use limbs::Limbs;
pub(super) use limbs::Transfer;
pub use path::Path;
pub(super) use state_map::{StateMap, StateSet, hash};
pub(super) use store::{Entries, Listing, Table, Tables, write_table};
pub use store::{Hashed, Store};
pub(super) use sums::{Exact, Sums};
pub(super) use swiss::make_room_in;
