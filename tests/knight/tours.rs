//! Tours, against Schwenk's theorem and against exhaustive search.

use crate::hard_boards::HARD_BOARDS;
use crate::oracle::knight::{is_leap, tours};
use crate::support::random_play::part_played;
use stagewise::knight::{Board, Error, NoTour, Tour, TourKind};
use stagewise::{Budget, GaveUp, Leap, Seed, Size, Square};

fn open(width: u32, height: u32) -> Board {
    Board::new(Size::new(width, height).unwrap()).unwrap()
}

/// Whether the board has such a tour. One that is found is checked, without the crate's checker.
#[track_caller]
fn has_tour(board: &Board, kind: TourKind, start: Option<Square>) -> bool {
    has_tour_within(3_000_000, board, kind, start)
}

#[track_caller]
fn has_tour_within(steps: u64, board: &Board, kind: TourKind, start: Option<Square>) -> bool {
    let find = if kind == TourKind::Closed { Board::closed_tour } else { Board::tour };
    let context = format!("{kind:?} from {start:?} on {board:?}");
    let tour = find(board, start, &Budget::new().with_steps(steps)).expect(&context);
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
        let (all, closed) = tours((board.leap().short(), board.leap().long()), &free, start);
        assert_eq!(has_tour(board, TourKind::Open, Some(start)), all > 0, "{start}\n{board}");
        assert_eq!(has_tour(board, TourKind::Closed, Some(start)), closed > 0, "{start}\n{board}");
        (total, total_closed) = (total + all, total_closed + closed);
    }
    assert_eq!(has_tour(board, TourKind::Open, None), total > 0, "{board}");
    assert_eq!(has_tour(board, TourKind::Closed, None), total_closed > 0, "{board}");
    // Each cycle was found from each of its squares, in both directions.
    let cycles = total_closed / (2 * free.len() as u64).max(1);
    assert_eq!(board.count_closed_tours(&Budget::new()), Ok(cycles.into()), "{board}");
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

#[test]
fn part_played_boards_that_defeat_backtracking_are_settled_in_few_steps() {
    for (from, expected, rows) in HARD_BOARDS {
        let board: Board = rows.parse().unwrap();
        assert_eq!(has_tour_within(1_000, &board, TourKind::Open, Some(from.into())), expected);
    }
}

#[test]
fn boards_from_random_play_are_settled_in_few_steps_and_rightly() {
    let (mut rng, mut verdicts) = (Seed::new("random play").rng(), [0; 2]);
    for game in 0..2_000 {
        let (board, at) = part_played(8, 2 + game % 40, &mut rng);
        let goes_on = has_tour_within(5_000, &board, TourKind::Open, Some(at));
        let anywhere = has_tour_within(20_000, &board, TourKind::Open, None);
        let closes = has_tour_within(5_000, &board, TourKind::Closed, Some(at));
        assert!(closes <= goes_on && goes_on <= anywhere);
        verdicts[usize::from(goes_on)] += 1;
    }
    assert!(verdicts[0] > 300 && verdicts[1] > 300, "{verdicts:?}");

    // The frontier shares nothing with the searches, so it can vouch for "there is none".
    for game in 0..300 {
        let (board, at) = part_played(6, 2 + game % 9, &mut rng);
        let count = board.count_closed_tours(&Budget::new()).unwrap();
        assert_eq!(has_tour(&board, TourKind::Closed, Some(at)), count.bits() > 0, "{board}");
    }
    for game in 0..300 {
        let (board, at) = part_played(5, 1 + game % 6, &mut rng);
        let (all, _) = tours((1, 2), &board.free_squares().collect::<Vec<_>>(), at);
        assert_eq!(has_tour(&board, TourKind::Open, Some(at)), all > 0, "{at}\n{board}");
    }
}

#[test]
fn the_picture_of_a_closed_tour_shows_its_closing_move() {
    let (board, budget) = (open(6, 5), Budget::new());
    let is_closed = |squares: &[Square]| {
        let picture = board.draw(squares).unwrap().to_svg();
        picture.lines().find(|line| line.contains("stroke-linejoin")).unwrap().ends_with("z\"/>")
    };
    let tour = board.closed_tour(None, &budget).unwrap().into_walk().unwrap();
    assert!(is_closed(tour.squares()) && !is_closed(&tour.squares()[1..]));
    assert!(!is_closed(&[(0, 0), (1, 2), (3, 3), (2, 1)].map(Square::from)));
}

fn closed_tours(board: &Board) -> String {
    board.count_closed_tours(&Budget::new()).unwrap().to_string()
}

#[test]
fn closed_tours_match_the_published_counts_either_way_round() {
    for (width, height, count) in [
        (1, 1, 0),
        (3, 8, 0),
        (4, 9_999, 0),
        (9_999, 9_999, 0),
        (3, 10, 16),
        (3, 12, 176),
        (5, 6, 8),
        (5, 8, 44_202),
        (6, 6, 9_862),
        (6, 7, 1_067_638),
    ] {
        assert_eq!(closed_tours(&open(width, height)), count.to_string());
        assert_eq!(closed_tours(&open(height, width)), count.to_string());
    }
    assert_eq!(closed_tours(&open(8, 6)), "55488142");
    // The Hamiltonian cycles of a grid, OEIS A003763.
    assert_eq!(closed_tours(&open(10, 10).with_leap(Leap::new(0, 1).unwrap())), "467260456608");
}

#[test]
fn long_boards_count_the_same_with_a_jump_as_step_by_step() {
    for (width, height, leap) in [(3, 64, (1, 2)), (3, 1_000, (1, 2)), (4, 301, (0, 1))] {
        let leap = Leap::new(leap.0, leap.1).unwrap();
        // A blocked column changes no tour, but rules out the jump and the mirror.
        let mut wider = open(width + 1, height).with_leap(leap);
        (0..height).for_each(|y| wider.block(Square::new(width, y)).unwrap());
        let expected = closed_tours(&wider);
        assert!(expected.len() > 20);
        assert_eq!(closed_tours(&open(height, width).with_leap(leap)), expected);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn a_count_is_the_same_on_any_number_of_threads() {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| closed_tours(&open(6, 8))), "55488142");
    }
}

#[test]
fn a_count_keeps_to_its_budget_and_its_width() {
    let count = |board: Board, budget: Budget| board.count_closed_tours(&budget).unwrap_err();
    assert_eq!(count(open(8, 8), Budget::new().with_steps(9)), GaveUp::Steps { limit: 9 }.into());
    let cramped = count(open(8, 8), Budget::new().with_memory(1 << 20));
    assert!(matches!(cramped, Error::GaveUp(GaveUp::Memory { .. })));
    for side in [14, 10_000] {
        assert!(count(open(side, side), Budget::new()).to_string().contains("too wide"));
    }
}

#[test]
#[ignore = "takes some seconds in a release build"]
fn the_7x8_board_is_counted_within_the_default_budget() {
    assert_eq!(closed_tours(&open(7, 8)), "34524432316");
}
