//! The knight on the padded 8x8 board.

use crate::oracle::knight::{distances, is_leap};
use stagewise::knight::chessboard::{self, AllPairs, Bitboard, ChessSquare, KnightMoves, PADDED};
use stagewise::{Budget, Rule, Square};

static PAIRS: AllPairs = AllPairs::new();

#[test]
fn every_walk_has_the_right_ends_moves_and_length() {
    let mut by_distance = [0; 7];
    for from in Bitboard::FULL {
        let expected = distances((1, 2), &[from.square()], |at| at.x() < 8 && at.y() < 8);
        let mut plain = KnightMoves.layers([from]);
        plain.sizes(&Budget::new()).unwrap();
        for to in Bitboard::FULL {
            let distance = expected[&to.square()] as usize;
            for walk in [chessboard::walk(from, to), PAIRS.walk(from, to)] {
                let squares = walk.squares();
                assert_eq!((squares[0], squares[distance], walk.moves()), (from, to, distance));
                assert!(squares.windows(2).all(|hop| is_leap(
                    (1, 2),
                    hop[0].into(),
                    hop[1].into()
                )));
            }
            assert_eq!(plain.depth_of(&to), Some(distance as u64));
            by_distance[PAIRS.distance(from, to) as usize] += 1;
        }
    }
    assert_eq!(by_distance, [64, 336, 1080, 1536, 900, 176, 4]);
}

#[test]
fn the_longest_walks_join_opposite_corners() {
    let ends = PAIRS.longest().map(|walk| format!("{}-{}", walk.squares()[0], walk.squares()[6]));
    assert_eq!(ends.collect::<Vec<_>>(), ["a1-h8", "h1-a8", "a8-h1", "h8-a1"]);
}

#[test]
fn attack_sets_hold_exactly_the_knights_moves() {
    for from in Bitboard::FULL {
        let leaps = Bitboard::FULL.iter().filter(|&to| is_leap((1, 2), from.into(), to.into()));
        assert_eq!(from.attacks(), leaps.collect());
    }
}

#[test]
fn the_numberings_round_trip_and_refuse_the_rest() {
    fn property(number: u8, padded: u8, x: u8, y: u8) -> bool {
        let (number, square) = (number % 80, Square::new(u32::from(x) % 12, u32::from(y) % 12));
        let inside =
            |index: usize| (2..10).contains(&(index / 12)) && (2..10).contains(&(index % 12));
        let padded = usize::from(padded);
        ChessSquare::from_number(number).map(ChessSquare::number)
            == (1..=64).contains(&number).then_some(number)
            && ChessSquare::from_padded(padded).map(ChessSquare::padded)
                == inside(padded).then_some(padded)
            && ChessSquare::try_from(square).ok().map(Square::from)
                == (square.x() < 8 && square.y() < 8).then_some(square)
    }
    crate::support::check(100, property as fn(_, _, _, _) -> _);
    assert!(Bitboard::FULL.iter().all(|at| PADDED[at.padded()] == at.number()));
    assert_eq!("i1".parse::<ChessSquare>().unwrap_err().to_string(), "i1 is not on the 8x8 board");
}
