//! The knight on the padded 8x8 board.

use crate::oracle::knight::{distances, is_leap};
use crate::support::numbered::assert_numbered;
use stagewise::knight::chessboard::{
    self, AllPairs, Bitboard, ChessSquare, File, KING_MOVES, KnightMoves, PADDED, PaddedBoard, Rank,
};
use stagewise::{BigUint, Budget, Rule, Square, Stage, rule};
use std::collections::BTreeSet;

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

#[test]
fn bitboards_behave_as_sets_of_squares() {
    fn property(a: u64, b: u64) {
        let (a, b) = (Bitboard::from(a), Bitboard::from(b));
        let (left, right) = (BTreeSet::from_iter(a), BTreeSet::from_iter(b));
        let mut assigned = [a; 4];
        assigned[0] |= b;
        assigned[1] &= b;
        assigned[2] ^= b;
        assigned[3] -= b;
        assert_eq!(assigned, [a | b, a & b, a ^ b, a - b]);
        let expected = [&left | &right, &left & &right, &left ^ &right, &left - &right];
        assert_eq!(assigned.map(BTreeSet::from_iter), expected);
        assert_eq!((a.first(), a.last()), (left.first().copied(), left.last().copied()));
        assert!(a.iter().rev().eq(left.iter().rev().copied()));
        assert_eq!(
            (a.is_subset(b), a.is_disjoint(b)),
            (left.is_subset(&right), left.is_disjoint(&right))
        );
        for text in [format!("{a}"), format!("{a:#}"), format!("{a:#x}")] {
            assert_eq!(text.parse(), Ok(a), "{text}");
        }
    }
    crate::support::check(100, property as fn(_, _));
}

#[test]
fn a_set_shifts_and_turns_as_its_squares_do() {
    fn property(bits: u64) {
        let set = Bitboard::from(bits);
        let amounts = || (-9..=9).chain([i32::MIN, i32::MAX]);
        for (files, ranks) in amounts().flat_map(|files| amounts().map(move |ranks| (files, ranks)))
        {
            assert_eq!(
                set.shift(files, ranks),
                set.iter().filter_map(|at| at.offset(files, ranks)).collect()
            );
        }
        for (way, image) in set.symmetries().into_iter().enumerate() {
            assert_eq!(image, set.iter().map(|at| at.symmetries()[way]).collect());
        }
        assert_eq!(
            set.flip_anti_diagonal(),
            set.iter().map(ChessSquare::flip_anti_diagonal).collect()
        );
        assert_eq!((set << 64, set >> 8), (Bitboard::EMPTY, set.shift(0, -1)));
    }
    crate::support::check(100, property as fn(_));
}

#[test]
fn a_queens_attacks_equal_a_slide_over_the_padded_board() {
    fn property(a: u64, b: u64) {
        let blockers = Bitboard::from(a & b);
        let is_open = PaddedBoard::from(!blockers);
        for from in ChessSquare::ALL {
            let mut expected = Bitboard::EMPTY;
            for direction in KING_MOVES {
                let mut index = from.padded().wrapping_add_signed(direction);
                expected.extend(ChessSquare::from_padded(index));
                while is_open[index] {
                    index = index.wrapping_add_signed(direction);
                    expected.extend(ChessSquare::from_padded(index));
                }
            }
            assert_eq!(from.queen_attacks(blockers), expected);
            assert_eq!(from.queen_attacks(Bitboard::FULL), from.king_attacks());
        }
    }
    crate::support::check(100, property as fn(_, _));
}

#[test]
fn a_faulty_set_names_its_fault() {
    for (text, fault) in [
        ("", "expected a set of squares"),
        ("a1 i9", "i9 is not on the 8x8 board"),
        ("a1 b", "column 4: expected a square"),
        ("x./..", "a grid of 8x8 squares"),
        ("0x1_0000_0000_0000_0000", "16 hex digits"),
    ] {
        let message = text.parse::<Bitboard>().unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
    assert_eq!(format!("{:#}", Bitboard::FULL).parse(), Ok(Bitboard::FULL));
}

#[test]
fn a_padded_board_reads_back_and_names_its_faults() {
    let numbers: PaddedBoard<u8> = ChessSquare::ALL.iter().map(|&at| (at, at.number())).collect();
    let text = numbers.to_string();
    assert_eq!(text.parse(), Ok(numbers));
    assert_eq!(format!("\n{}", text.replace('\n', " \r\n")).parse(), Ok(numbers));
    for (text, fault) in [
        (text.replace("58", "x"), "line 1, column 4: expected a value of the board's type"),
        (text.replace("58", "256"), "a value of the board's type"),
        (text.replace("58", ""), "expected eight values"),
        (text.replace("58", "5 8"), "nothing after the eighth value"),
        (text[24..].into(), "expected eight rows"),
        (text.repeat(2), "line 9, column 1: expected nothing after the eighth row"),
    ] {
        let message = text.parse::<PaddedBoard<u8>>().unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn squares_files_and_ranks_are_states_of_a_dense_tally() {
    let budget = Budget::new();
    let walks = KnightMoves.tally::<BigUint>([ChessSquare::A1]);
    let (hashed, dense) = (walks.clone().after(6), walks.dense(64, &budget).unwrap().after(6));
    assert_eq!(dense.get(&ChessSquare::H8), 108_u32.into());
    assert!(ChessSquare::ALL.iter().all(|square| dense.get(square) == hashed.get(square)));

    let sideways = rule(|file: File| [-1, 1].into_iter().filter_map(move |by| file.offset(by)));
    let files = sideways.tally::<BigUint>([File::A]).dense(8, &budget).unwrap().after(6);
    assert_eq!(files.get(&File::A), 5_u32.into());
    let pawn = rule(|rank: Rank| [1, 2].into_iter().filter_map(move |by| rank.offset(by)));
    let ranks = pawn.tally::<BigUint>([Rank::First]).dense(8, &budget).unwrap().after(4);
    assert_eq!(ranks.get(&Rank::Eighth), 4_u32.into());

    let too_large = ChessSquare::try_from(64).unwrap_err();
    assert_eq!(too_large.to_string(), "the index 64 is too large; it must be below 64");
    assert!(File::try_from(8).is_err() && Rank::try_from(usize::MAX).is_err());
}

#[test]
fn squares_files_and_ranks_convert_and_hash_as_their_indices() {
    assert_numbered(&ChessSquare::ALL);
    assert_numbered(&File::ALL);
    assert_numbered(&Rank::ALL);
}
