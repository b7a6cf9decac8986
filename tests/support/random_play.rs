use stagewise::knight::Board;
use stagewise::rand_core::Rng;
use stagewise::{Size, Square};

/// A board after up to this many random moves, with the squares left blocked, and the knight's square.
pub fn part_played(side: u32, moves: u32, rng: &mut impl Rng) -> (Board, Square) {
    let mut board = Board::new(Size::new(side, side).unwrap()).unwrap();
    let mut at = Square::new(rng.next_u32() % side, rng.next_u32() % side);
    for _ in 0..moves {
        let onward: Vec<Square> = board.moves_from(at).collect();
        if !onward.is_empty() {
            board.block(at).unwrap();
            at = onward[rng.next_u32() as usize % onward.len()];
        }
    }
    (board, at)
}
