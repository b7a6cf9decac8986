//! The knight on the 8x8 chessboard, with every table built at compile time.
//!
//! The board lies in a 12x12 array, with two squares of padding on each side. A move is then one
//! addition, and a move off the board lands on padding and cannot wrap round an edge.
//!
//! ```
//! use stagewise::knight::chessboard::{self, AllPairs};
//!
//! let walk = chessboard::walk("a1".parse()?, "b2".parse()?);
//! assert_eq!(walk.moves(), 4);
//!
//! static PAIRS: AllPairs = AllPairs::new();
//! assert_eq!(PAIRS.longest().map(|walk| walk.moves()).collect::<Vec<_>>(), [6; 4]);
//! # Ok::<(), stagewise::knight::Error>(())
//! ```

mod bitboard;
mod square;
mod tables;
mod walks;

pub use bitboard::{Bitboard, BitboardIter};
pub use square::ChessSquare;
pub use tables::{ATTACKS, KnightMoves, MOVES, PADDED};
pub use walks::{AllPairs, ChessWalk, walk};
