//! Knight walks beside `pathfinding`.

mod support;

use pathfinding::prelude::bfs;
use stagewise::knight::chessboard::{AllPairs, Bitboard, ChessSquare};
use std::hint::black_box;
use support::race;

fn over_all_pairs(mut squares_in_walk: impl FnMut(ChessSquare, ChessSquare) -> usize) -> usize {
    let pairs =
        Bitboard::FULL.iter().flat_map(|from| Bitboard::FULL.iter().map(move |to| (from, to)));
    pairs.map(|(from, to)| squares_in_walk(from, to)).sum()
}

fn main() {
    race(
        "4,096 walks, table build included / pathfinding bfs",
        || {
            let pairs: AllPairs = black_box(AllPairs::new as fn() -> AllPairs)();
            over_all_pairs(|from, to| black_box(pairs.walk(from, to)).squares().len())
        },
        || over_all_pairs(|from, to| bfs(&from, |at| at.attacks(), |&at| at == to).unwrap().len()),
    );
}
