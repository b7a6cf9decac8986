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
//!
//! | To build on | Use |
//! |---|---|
//! | squares and lines | [`ChessSquare`], [`File`], [`Rank`] |
//! | sets of squares, with shifts and symmetries | [`Bitboard`] |
//! | what a piece attacks | [`ChessSquare::attacks`] for the knight, [`ChessSquare::queen_attacks`] and those beside it |
//! | the padded board | [`PADDED`], [`MOVES`] and [`KING_MOVES`]; [`PaddedBoard`] for values of your own |
//! | the knight's graph | [`KnightMoves`], as a rule or as edges |

mod attacks;
mod bitboard;
mod lines;
mod padded_board;
mod square;
mod tables;
mod text;
mod walks;

pub use bitboard::{Bitboard, BitboardIter, BitboardSubsets};
pub use lines::{File, Rank};
pub use padded_board::PaddedBoard;
pub use square::{ChessSquare, PADDED, PADDED_SIDE, PADDING};
pub use tables::{ATTACKS, KING_MOVES, KnightMoves, MOVES};
pub use walks::{AllPairs, ChessWalk, walk};
