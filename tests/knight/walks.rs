//! Distances and walks on any board.

use crate::oracle::knight::{distances, is_leap};
use crate::support::{big, check, looks_uniform};
use stagewise::knight::{Board, Error, Walk, infinite_distance};
use stagewise::{Budget, GaveUp, Leap, Rule, Seed, Size, Square};

const A1: Square = Square::new(0, 0);

fn open(width: u32, height: u32) -> Board {
    Board::new(Size::new(width, height).unwrap()).unwrap()
}

fn leap_of(board: &Board) -> (u32, u32) {
    (board.leap().short(), board.leap().long())
}

fn is_free(board: &Board, square: Square) -> bool {
    board.size().contains(square) && !board.is_blocked(square)
}

fn is_legal(board: &Board, walk: &Walk) -> bool {
    walk.squares().iter().all(|&square| is_free(board, square))
        && walk.squares().windows(2).all(|hop| is_leap(leap_of(board), hop[0], hop[1]))
}

/// A board of any shape, leap and share of blocked squares, and its free squares in random order.
fn scrambled(most: u32, mut seed: u64) -> (Board, Vec<Square>) {
    let mut below = |bound: u32| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as u32 % bound
    };
    let reach = [3, 3, 10][below(3) as usize];
    let leap = Leap::new(below(reach), below(reach)).unwrap_or(Leap::KNIGHT);
    let mut board = open(1 + below(most), 1 + below(most)).with_leap(leap);
    let (tenths, mut free) = (below(3) * 2, Vec::new());
    for square in board.size().squares() {
        if square != A1 && below(10) < tenths {
            board.block(square).unwrap();
        } else {
            free.insert(below(free.len() as u32 + 1) as usize, square);
        }
    }
    (board, free)
}

#[test]
fn fields_equal_a_plain_search_on_any_board() {
    fn property(seed: u64, starts: u8) {
        let (board, free) = scrambled(80, seed);
        let starts: Vec<_> = free.iter().copied().cycle().take(usize::from(starts % 4)).collect();
        let expected = distances(leap_of(&board), &starts, |square| is_free(&board, square));
        let field = board.distances(starts.clone(), &Budget::new()).unwrap();
        assert_eq!(field.greatest(), expected.values().copied().max());
        assert_eq!(field.iter().collect::<std::collections::HashMap<_, _>>(), expected);
        for &end in free.iter().take(10) {
            let walk = field.walk_to(end);
            assert_eq!(walk.as_ref().map(|walk| walk.moves() as u32), expected.get(&end).copied());
            assert!(walk.is_none_or(|w| is_legal(&board, &w)
                && starts.contains(&w.start())
                && w.end() == end));
        }
        assert_eq!(board.to_string().parse::<Board>().unwrap().with_leap(board.leap()), board);
    }
    check(100, property as fn(_, _));
}

#[test]
fn walks_equal_the_plain_rule_on_any_board() {
    fn property(seed: u64, moves: u8) {
        let ((board, free), budget) = (scrambled(14, seed), Budget::new());
        let (from, to, moves) = (free[0], free[free.len() - 1], u64::from(moves % 7));
        let plain = (&board).shortest_paths([from], |&at| at == to, &budget).unwrap();
        assert_eq!(board.distance(from, to, &budget).unwrap().map(|d| d as usize), plain.moves());
        assert_eq!(&board.count_shortest_walks(from, to, &budget).unwrap(), plain.count());
        let walk = board.shortest_walk(from, to, &budget).unwrap();
        assert_eq!(
            walk.is_some_and(|walk| plain.through(walk.squares()).is_some()),
            plain.moves().is_some()
        );

        let listed = |paths: &stagewise::Paths<Square>| {
            (
                paths.count().clone(),
                paths.iter().take(50).map(|path| path.into_states()).collect::<Vec<_>>(),
            )
        };
        assert_eq!(listed(&board.shortest_walks(from, to, &budget).unwrap()), listed(&plain));
        assert!(listed(&plain).1.is_sorted());
        let exact = (&board).paths([from], moves, |&at| at == to, &budget).unwrap();
        assert_eq!(listed(&board.walks(from, to, moves, &budget).unwrap()), listed(&exact));
    }
    check(100, property as fn(_, _));
}

#[test]
fn the_longest_walk_equals_a_search_from_every_square() {
    fn property(seed: u64) {
        let (board, free) = scrambled(13, seed);
        let from = |start| distances(leap_of(&board), &[start], |square| is_free(&board, square));
        let walk = board.longest_walk(&Budget::new()).unwrap().unwrap();
        assert_eq!(
            Some(walk.moves() as u32),
            free.iter().flat_map(|&start| from(start).into_values()).max()
        );
        assert!(is_legal(&board, &walk) && from(walk.start())[&walk.end()] == walk.moves() as u32);
    }
    check(100, property as fn(_));
    assert_eq!("xx".parse::<Board>().unwrap().longest_walk(&Budget::new()), Ok(None));
}

#[test]
fn every_pair_on_every_board_to_14x14_has_its_true_distance() {
    for size in
        Size::new(14, 14).unwrap().squares().map(|at| Size::new(at.x() + 1, at.y() + 1).unwrap())
    {
        let (board, budget, mut longest) = (Board::new(size).unwrap(), Budget::new(), 0);
        for from in size.squares() {
            let expected = distances((1, 2), &[from], |square| size.contains(square));
            for to in size.squares() {
                assert_eq!(
                    board.distance(from, to, &budget),
                    Ok(expected.get(&to).copied()),
                    "{size} {from} {to}"
                );
            }
            longest = expected.into_values().fold(longest, u32::max);
        }
        assert_eq!(
            board.longest_walk(&budget).unwrap().unwrap().moves(),
            longest as usize,
            "{size}"
        );
    }
}

#[test]
fn the_infinite_board_agrees_with_search_and_never_overflows() {
    let centre = Square::new(40, 40);
    for (at, distance) in distances((1, 2), &[centre], |at| at.x() <= 80 && at.y() <= 80) {
        assert_eq!(
            infinite_distance((40, 40), (at.x().into(), at.y().into())),
            u64::from(distance)
        );
    }
    // Two moves gain 3 on both axes, and 3 divides 2^64 - 1.
    assert_eq!(infinite_distance((i64::MIN, i64::MAX), (i64::MAX, i64::MIN)), u64::MAX / 3 * 2);
}

#[test]
fn square_boards_match_the_reference() {
    let budget = Budget::new();
    for (n, moves, walks) in [
        (1, Some(0), "1"),
        (2, None, "0"),
        (3, Some(4), "2"),
        (4, Some(2), "2"),
        (5, Some(4), "8"),
        (8, Some(6), "108"),
        (11, Some(8), "858"),
        (17, Some(12), "32814"),
        (29, Some(20), "23127208"),
        (30, Some(20), "2720952"),
        (50, Some(34), "1004794266060"),
        (100, Some(66), "7219428434016265740"),
        (200, Some(134), "12415267738820962944299447188252402392721800"),
        (300, Some(200), "17573584002860757598061907713592520596713257097202497314490640"),
    ] {
        let corner = Square::new(n - 1, n - 1);
        assert_eq!(open(n, n).distance(A1, corner, &budget), Ok(moves));
        assert_eq!(open(n, n).count_shortest_walks(A1, corner, &budget), Ok(big(walks)));
    }
    for (n, longest) in (1..).zip([
        0, 0, 4, 5, 4, 4, 5, 6, 6, 7, 8, 8, 9, 10, 10, 11, 12, 12, 13, 14, 14, 15, 16, 16, 17, 18,
        18, 19, 20, 20,
    ]) {
        assert_eq!(open(n, n).longest_walk(&budget).unwrap().unwrap().moves(), longest);
    }
    let field = open(1000, 1000).distances([A1], &budget).unwrap();
    assert_eq!(field.iter().map(|(_, distance)| u64::from(distance)).sum::<u64>(), 361_527_786);
    assert_eq!(field.get(Square::new(999, 999)), Some(666));
}

#[test]
fn other_leapers_match_the_reference() {
    for (a, b, pairs, longest) in
        [(1, 3, 2048, 5), (2, 3, 4096, 7), (1, 4, 4096, 8), (3, 4, 4096, 13)]
    {
        let (board, budget) = (open(8, 8).with_leap(Leap::new(a, b).unwrap()), Budget::new());
        let reach = |from| board.distances([from], &budget).unwrap().iter().count();
        assert_eq!(board.size().squares().map(reach).sum::<usize>(), pairs);
        assert_eq!(board.longest_walk(&budget).unwrap().unwrap().moves(), longest);
    }
}

#[test]
fn a_sampled_walk_is_uniform() {
    let walks = open(8, 8).shortest_walks(A1, Square::new(7, 7), &Budget::new()).unwrap();
    let (mut seen, mut rng) = ([0; 108], Seed::new("walks").rng());
    for _ in 0..10_000 {
        seen[usize::try_from(walks.rank(&walks.sample(&mut rng).unwrap()).unwrap()).unwrap()] += 1;
    }
    assert!(looks_uniform(&seen));
}

#[test]
fn a_cap_on_moves_is_not_mistaken_for_no_way() {
    let (h8, cap) = (Square::new(7, 7), |moves| Budget::new().with_steps(moves));
    let mut obstacles = open(8, 8);
    obstacles.block(Square::new(0, 7)).unwrap();
    for board in [open(8, 8), obstacles] {
        assert_eq!(board.shortest_walk(A1, h8, &cap(5)), Err(GaveUp::Steps { limit: 5 }.into()));
        assert_eq!(board.shortest_walk(A1, h8, &cap(6)).unwrap().unwrap().moves(), 6);
    }
    assert_eq!(open(3, 3).shortest_walk(A1, Square::new(1, 1), &cap(5)), Ok(None));
}

#[test]
fn bad_boards_and_squares_are_refused() {
    let (board, budget): (Board, _) = ("../x.".parse().unwrap(), Budget::new());
    assert_eq!(board.distance(A1, Square::new(1, 1), &budget), Err(Error::Blocked { square: A1 }));
    assert_eq!(
        board.distances([Square::new(2, 0)], &budget).unwrap_err().to_string(),
        "c1 is not on the 2x2 board"
    );
    assert!(".Q".parse::<Board>().unwrap_err().to_string().starts_with("line 1, column 2"));
    let huge = Board::new(Size::new(4_000_000_000, 4_000_000_000).unwrap()).unwrap_err();
    assert!(
        huge.to_string().ends_with("has 16000000000000000000 squares, and the limit is 100000000")
    );
    let cramped = open(10_000, 10_000).distances([A1], &Budget::new().with_memory(1 << 20));
    assert!(matches!(cramped, Err(Error::GaveUp(GaveUp::Memory { .. }))));
    let giant = open(9, 9).with_leap(Leap::new(u32::MAX, u32::MAX - 1).unwrap());
    assert_eq!(giant.distance(A1, Square::new(1, 0), &budget), Ok(None));
}

#[test]
fn pictures_show_the_walk_and_the_field() {
    let board: Board = "x../.../...".parse().unwrap();
    let picture = board.draw(&[A1, Square::new(1, 2), Square::new(2, 0)]).unwrap().to_svg();
    assert!(picture.contains(r#"d="M0.5 2.5l1 -2 1 2""#) && picture.contains("M0 0h1v1h-1z"));
    let heat_map = board.distances([A1], &Budget::new()).unwrap().to_svg();
    assert_eq!(heat_map.matches(r#"font-size="40""#).count(), 7);
    assert!(open(2000, 900).distances([A1], &Budget::new()).unwrap().to_svg().len() < 1 << 20);
}
