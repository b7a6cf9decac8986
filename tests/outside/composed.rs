//! The outside crate's answers, and the chessboard beside that of `cozy-chess`.

use cozy_chess as cozy;
use stagewise::keypad::{self, Key, KeySet};
use stagewise::knight::chessboard::{Bitboard, ChessSquare};
use stagewise::{Budget, Rule, Stage};
use stagewise_outside::{CENTRE, Dodger, dials_avoiding, queens_by_rank};
use std::collections::BTreeSet;

fn ours(set: cozy::BitBoard) -> Bitboard {
    set.0.into()
}

fn squares() -> impl Iterator<Item = (ChessSquare, cozy::Square)> {
    ChessSquare::ALL.into_iter().zip(cozy::Square::ALL)
}

#[test]
fn the_eight_queens_fall_into_twelve_classes() {
    let solutions = queens_by_rank().tally::<bool>([Bitboard::EMPTY]).after(8);
    let classes = solutions.iter().map(|(queens, _)| queens.symmetries().into_iter().min());
    assert_eq!((solutions.len(), BTreeSet::from_iter(classes).len()), (92, 12));
}

#[test]
fn a_search_of_the_padded_board_agrees_with_the_engine() {
    const DODGER: Dodger = Dodger::new(ChessSquare::D5, CENTRE.without(ChessSquare::D5));
    let by_hand = DODGER.distances(ChessSquare::H1);
    let mut layers = DODGER.layers([ChessSquare::H1]);
    assert_eq!(layers.sizes(&Budget::new()).unwrap(), [1, 2, 8, 16, 10, 8]);
    assert!(by_hand.iter().all(|(square, &distance)| layers.depth_of(&square) == distance));
}

#[test]
fn broken_keys_cut_the_keypads_graph() {
    assert_eq!(Ok(dials_avoiding(KeySet::EMPTY, 50)), keypad::dial_counts(50));
    // Without 0 and 5 the graph is a ring of eight keys.
    let ring = dials_avoiding("0 5".parse().unwrap(), 10);
    assert_eq!((ring.total(), &ring[Key::Seven]), (8_192_u32.into(), &1_024_u32.into()));
}

#[test]
fn sliding_attacks_equal_those_of_cozy_chess_for_every_set_of_blockers_on_their_lines() {
    for (square, theirs) in squares() {
        let (straight, slanted) = (cozy::get_rook_rays(theirs), cozy::get_bishop_rays(theirs));
        let others = slanted.iter_subsets().collect::<Vec<_>>();
        for (on_rook_lines, on_bishop_lines) in straight.iter_subsets().zip(others.iter().cycle()) {
            let blockers = on_rook_lines | *on_bishop_lines;
            let rook = cozy::get_rook_moves(theirs, blockers);
            let bishop = cozy::get_bishop_moves(theirs, blockers);
            assert_eq!(square.rook_attacks(ours(blockers)), ours(rook));
            assert_eq!(square.bishop_attacks(ours(blockers)), ours(bishop));
            let and_elsewhere = ours(blockers | !(straight | slanted));
            assert_eq!(square.queen_attacks(and_elsewhere), ours(rook | bishop));
        }
    }
}

#[test]
fn squares_lines_and_mirrors_equal_those_of_cozy_chess() {
    for (square, theirs) in squares() {
        assert_eq!(square.to_string(), theirs.to_string());
        assert_eq!(square.attacks(), ours(cozy::get_knight_moves(theirs)));
        assert_eq!(square.king_attacks(), ours(cozy::get_king_moves(theirs)));
        assert_eq!(Bitboard::from(square.file()), ours(theirs.file().bitboard()));
        assert_eq!(Bitboard::from(square.rank()), ours(theirs.rank().bitboard()));
        assert_eq!(square.is_dark(), cozy::BitBoard::DARK_SQUARES.has(theirs));
        let set = cozy::get_knight_moves(theirs);
        assert_eq!(ours(set).flip_files(), ours(set.flip_files()));
        assert_eq!(ours(set).flip_ranks(), ours(set.flip_ranks()));
        assert!(ours(set).subsets().eq(set.iter_subsets().map(ours)));
        for (other, their_other) in squares() {
            assert_eq!(square.between(other), ours(cozy::get_between_rays(theirs, their_other)));
            assert_eq!(square.line_through(other), ours(cozy::get_line_rays(theirs, their_other)));
        }
    }
    assert_eq!(
        [Bitboard::EDGES, Bitboard::CORNERS, Bitboard::LIGHT_SQUARES],
        [cozy::BitBoard::EDGES, cozy::BitBoard::CORNERS, cozy::BitBoard::LIGHT_SQUARES].map(ours)
    );
}
