//! Tours, against Schwenk's theorem and against exhaustive search.

use crate::oracle::knight::{is_leap, tours};
use stagewise::knight::{Board, Error, NoTour, Tour, TourKind};
use stagewise::{Budget, GaveUp, Leap, Size, Square};

fn open(width: u32, height: u32) -> Board {
    Board::new(Size::new(width, height).unwrap()).unwrap()
}

/// Whether the board has such a tour. One that is found is checked, without the crate's checker.
#[track_caller]
fn has_tour(board: &Board, kind: TourKind, start: Option<Square>) -> bool {
    let find = if kind == TourKind::Closed { Board::closed_tour } else { Board::tour };
    let context = format!("{kind:?} from {start:?} on {board:?}");
    let tour = find(board, start, &Budget::new().with_steps(3_000_000)).expect(&context);
    let Some(walk) = tour.into_walk() else { return false };
    let leap = (board.leap().short(), board.leap().long());
    let mut sorted = walk.squares().to_vec();
    sorted.sort();
    assert!(
        sorted.into_iter().eq(board.size().squares().filter(|&at| !board.is_blocked(at))),
        "{context}"
    );
    assert!(walk.squares().windows(2).all(|hop| is_leap(leap, hop[0], hop[1])), "{context}");
    assert!(start.is_none_or(|start| start == walk.start()), "{context}");
    let closes = walk.moves() > 1 && is_leap(leap, walk.end(), walk.start());
    assert!(closes || kind == TourKind::Open, "{context}");
    assert_eq!(
        board.check_tour(walk.squares()),
        Ok(if closes { TourKind::Closed } else { TourKind::Open })
    );
    true
}

#[test]
fn every_board_that_has_a_tour_gets_one() {
    let small = (1..=40).flat_map(|width| (1..=40).map(move |height| (width, height)));
    let thin = (1..=7)
        .flat_map(|short| (3_001..=3_012).flat_map(move |long| [(short, long), (long, short)]));
    for (width, height) in small.chain(thin).chain([(64, 64), (199, 201), (500, 333)]) {
        let (m, n) = (width.min(height), width.max(height));
        let no_closed =
            m * n % 2 == 1 || [1, 2, 4].contains(&m) || m == 3 && [4, 6, 8].contains(&n);
        let no_open =
            m == 1 && n > 1 || m == 2 || m == 3 && [3, 5, 6].contains(&n) || n == 4 && m == 4;
        assert_eq!(
            has_tour(&open(width, height), TourKind::Closed, None),
            !no_closed,
            "{width}x{height}"
        );
        assert_eq!(
            has_tour(&open(width, height), TourKind::Open, None),
            !no_open,
            "{width}x{height}"
        );
    }
}

#[test]
fn every_start_that_no_theorem_forbids_gets_a_tour() {
    let odd = [5, 7, 9, 11, 13, 15, 21].into_iter().flat_map(|w| [5, 7, 11, 19].map(|h| (w, h)));
    let thin = (9..=35).map(|n| (n, 3)).chain((5..=12).map(|n| (4, n)));
    for (width, height) in odd.chain(thin).chain([(6, 5), (8, 8), (12, 13)]) {
        let board = open(width, height);
        for at in board.size().squares() {
            let rare_colour = width * height % 2 == 1 && (at.x() + at.y()) % 2 == 1;
            let inner_line = width == 4 && [1, 2].contains(&at.x());
            assert_eq!(
                has_tour(&board, TourKind::Open, Some(at)),
                !rare_colour && !inner_line,
                "{at} {board:?}"
            );
        }
    }
    for (board, start) in
        [(open(999, 5), (500, 2)), (open(3, 999), (1, 777)), (open(301, 301), (150, 296))]
    {
        assert!(has_tour(&board, TourKind::Open, Some(Square::new(start.0, start.1))));
    }
    assert!(has_tour(&open(50, 31), TourKind::Closed, Some(Square::new(17, 30))));
}

/// Compares every verdict with exhaustive search, and gives the number of directed tours.
fn agrees_with_exhaustive_search(board: &Board) -> u64 {
    let free: Vec<_> = board.size().squares().filter(|&at| !board.is_blocked(at)).collect();
    let (mut total, mut total_closed) = (0, 0);
    for &start in &free {
        let (all, closed) =
            tours((board.leap().short(), board.leap().long()), &free, &mut vec![start]);
        assert_eq!(has_tour(board, TourKind::Open, Some(start)), all > 0, "{start}\n{board}");
        assert_eq!(has_tour(board, TourKind::Closed, Some(start)), closed > 0, "{start}\n{board}");
        (total, total_closed) = (total + all, total_closed + closed);
    }
    assert_eq!(has_tour(board, TourKind::Open, None), total > 0, "{board}");
    assert_eq!(has_tour(board, TourKind::Closed, None), total_closed > 0, "{board}");
    total
}

#[test]
fn small_boards_agree_with_the_published_counts() {
    let counts = [
        (3, 3, 0),
        (3, 4, 16),
        (5, 3, 0),
        (3, 6, 0),
        (7, 3, 104),
        (3, 8, 792),
        (4, 4, 0),
        (5, 4, 164),
    ];
    for (width, height, count) in counts {
        assert_eq!(agrees_with_exhaustive_search(&open(width, height)), count);
    }
}

#[test]
fn obstacles_and_other_leapers_agree_with_exhaustive_search() {
    fn property(width: u8, height: u8, blocked: Vec<u8>, is_knight: bool) {
        let (width, height) = (u32::from(width % 3) + 3, u32::from(height % 4) + 1);
        let leap = if is_knight { Leap::KNIGHT } else { Leap::new(0, 1).unwrap() };
        let mut board = open(width, height).with_leap(leap);
        for place in blocked.into_iter().map(u32::from) {
            board.block(Square::new(place % width, place / width % height)).unwrap();
        }
        agrees_with_exhaustive_search(&board);
    }
    crate::support::check(5, property as fn(_, _, _, _));
}

#[test]
fn the_search_copes_with_larger_boards_or_gives_up() {
    for side in [8, 20, 60] {
        let mut holed = open(side, side);
        [Square::new(3, 3), Square::new(3, 4)].into_iter().for_each(|at| holed.block(at).unwrap());
        assert!(has_tour(&holed, TourKind::Open, None) && has_tour(&holed, TourKind::Closed, None));
    }
    let zebra = open(40, 40).with_leap(Leap::new(2, 3).unwrap());
    let capped = zebra.closed_tour(None, &Budget::new().with_steps(1_000));
    assert_eq!(capped, Err(GaveUp::Steps { limit: 1_000 }.into()));
}

#[test]
fn each_absence_has_its_reason() {
    let (budget, b1) = (Budget::new(), Some(Square::new(1, 0)));
    let camel = open(8, 8).with_leap(Leap::new(1, 3).unwrap());
    for (tour, reason) in [
        (open(50_000_000, 2).tour(None, &budget), NoTour::Disconnected),
        (camel.tour(None, &budget), NoTour::Disconnected),
        (open(9_999, 9_999).closed_tour(None, &budget), NoTour::UnevenColors),
        (open(9_999, 9_999).tour(b1, &budget), NoTour::StartOnRarerColor),
        (open(4, 9_999).closed_tour(None, &budget), NoTour::FourWide),
        (open(4, 9_999).tour(b1, &budget), NoTour::StartOnInnerLine),
        (open(3, 8).closed_tour(None, &budget), NoTour::Exhausted),
        ("x".parse::<Board>().unwrap().tour(None, &budget), NoTour::NoSquares),
    ] {
        assert_eq!(tour, Ok(Tour::Impossible(reason)));
    }
}

#[test]
fn the_checker_names_the_first_fault() {
    let board = open(6, 6);
    let tour = board.tour(None, &Budget::new()).unwrap().into_walk().unwrap().into_squares();
    assert_eq!(board.check_tour(&tour[..35]), Err(Error::Unvisited { square: tour[35] }));
    assert_eq!(
        board.check_tour(&[&tour[..], &tour[34..]].concat()),
        Err(Error::Revisited { number: 36, square: tour[34] })
    );
    assert_eq!(
        board.check_tour(&[tour[0], tour[2]]),
        Err(Error::NotALeap { number: 1, from: tour[0], to: tour[2] })
    );
    assert!(matches!(open(6, 5).check_tour(&tour), Err(Error::OffBoard { .. })));
}
