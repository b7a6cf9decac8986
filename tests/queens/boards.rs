//! Queens: boards, the plain form, and finding and completing solutions.

use crate::support::check;
use stagewise::queens::{self, Board, Boards, Completions, Error, Solution, Symmetry, Tile};
use stagewise::{Budget, GaveUp, Seed, Square, Stage};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn boards_with_k_queens_match_the_reference() {
    let table: [&[usize]; 9] = [
        &[1, 1],
        &[1, 4, 0],
        &[1, 9, 8, 0],
        &[1, 16, 44, 24, 2],
        &[1, 25, 140, 204, 82, 10],
        &[1, 36, 340, 1024, 982, 248, 4],
        &[1, 49, 700, 3628, 7002, 4618, 832, 40],
        &[1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92],
        &[1, 81, 2184, 25096, 131248, 310496, 312956, 119180, 13848, 352],
    ];
    for (size, expected) in (1..).zip(table) {
        let sizes = Boards::new(size).unwrap().iterate().map(|stage| stage.boards().len());
        assert_eq!(sizes.take(expected.len() + 1).collect::<Vec<_>>(), [expected, &[0]].concat());
    }
}

#[test]
fn the_last_stage_and_the_iterator_both_list_the_solutions_in_order() {
    for size in 0..=8 {
        let expected = crate::oracle::queens::solutions(size, &|_, _| true);
        let columns = |solution: Solution| solution.columns().to_vec();
        assert_eq!(queens::solutions(size).unwrap().map(columns).collect::<Vec<_>>(), expected);
        let full = Boards::new(size).unwrap().after_within(size.into(), &Budget::new()).unwrap();
        let listed = full.boards().iter().map(|board| columns(board.solution().unwrap()));
        assert_eq!(listed.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn first_solutions_match_the_reference() {
    let table: [&[u32]; 8] = [
        &[1, 3, 0, 2],
        &[1, 3, 5, 0, 2, 4],
        &[0, 4, 7, 5, 2, 6, 1, 3],
        &[0, 2, 4, 1, 8, 11, 9, 12, 3, 5, 7, 10, 6],
        &[0, 2, 4, 1, 12, 8, 13, 11, 14, 5, 15, 6, 3, 10, 7, 9],
        &[0, 2, 4, 1, 3, 12, 14, 11, 17, 19, 16, 8, 15, 18, 7, 9, 6, 13, 5, 10],
        &[0, 2, 4, 1, 3, 8, 10, 12, 14, 18, 20, 23, 19, 24, 22, 5, 7, 9, 6, 13, 15, 17, 11, 16, 21],
        &[
            0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 19, 23, 25, 20, 28, 26, 24, 27, 7, 11, 6, 15, 9, 16,
            21, 13, 17, 22, 18,
        ],
    ];
    for expected in table {
        let found = queens::first(expected.len() as u32, &Budget::new()).unwrap();
        assert_eq!(found.unwrap().columns(), expected);
    }
    assert_eq!([2, 3].map(|size| queens::first(size, &Budget::new())), [Ok(None), Ok(None)]);
    let drawn = queens::first(8, &Budget::new()).unwrap().unwrap().to_string();
    assert_eq!(
        drawn,
        "Q _ _ _ _ _ _ _ \n_ _ _ _ Q _ _ _ \n_ _ _ _ _ _ _ Q \n_ _ _ _ _ Q _ _ \n_ _ Q _ _ _ _ _ \n_ _ _ _ _ _ Q _ \n_ Q _ _ _ _ _ _ \n_ _ _ Q _ _ _ _ \n"
    );
}

#[test]
fn tiles_follow_from_the_queens_and_a_refused_queen_changes_nothing() {
    fn property(size: u8, tries: Vec<(u8, u8)>) {
        let size = u32::from(size) % 64 + 1;
        let (mut board, mut placed) = (Board::new(size).unwrap(), Vec::<Square>::new());
        let tile = |placed: &[Square], at: Square| {
            let apart = |queen: &Square| (queen.x().abs_diff(at.x()), queen.y().abs_diff(at.y()));
            match placed.iter().map(apart).any(|(dx, dy)| dx == 0 || dy == 0 || dx == dy) {
                true if placed.contains(&at) => Tile::Queen,
                true => Tile::Danger,
                false => Tile::Safe,
            }
        };
        for at in
            tries.into_iter().map(|(x, y)| Square::new(u32::from(x) % size, u32::from(y) % size))
        {
            let before = board.clone();
            assert_eq!(board.place(at).is_ok(), tile(&placed, at) == Tile::Safe);
            if board != before {
                placed.push(at);
            }
        }
        let mut squares = stagewise::Size::new(size, size).unwrap().squares();
        assert!(squares.all(|at| board.tile(at) == Some(tile(&placed, at))));
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    check(30, property as fn(_, _));
}

#[test]
fn each_refusal_names_its_cause() {
    let mut board: Board = "Q.../...x/..../....".parse().unwrap();
    assert_eq!(board.place(square("a4")), Err(Error::Occupied { square: square("a4") }));
    assert_eq!(board.block(square("a4")), Err(Error::Occupied { square: square("a4") }));
    assert_eq!(board.place(square("d3")), Err(Error::Blocked { square: square("d3") }));
    assert_eq!(board.place(square("e1")), Err(Error::OffBoard { square: square("e1"), size: 4 }));
    assert_eq!(
        board.place(square("d1")),
        Err(Error::Clash { first: square("a4"), second: square("d1") })
    );
    assert_eq!(
        "Q./.Q".parse::<Board>(),
        Err(Error::Clash { first: square("a2"), second: square("b1") })
    );
    assert_eq!("../../..".parse::<Board>(), Err(Error::NotSquare { width: 2, height: 3 }));
    assert_eq!(Board::new(65), Err(Error::TooLarge { size: 65, limit: 64 }));
    assert_eq!(Solution::new([0, 7]), Err(Error::NoSuchColumn { column: 7, size: 2 }));
}

#[test]
fn the_checker_accepts_exactly_the_solutions() {
    let all = crate::oracle::queens::solutions(5, &|_, _| true);
    for code in 0..5_u32.pow(5) {
        let columns: Vec<u32> = (0..5).map(|row| code / 5_u32.pow(row) % 5).collect();
        assert_eq!(Solution::new(columns.clone()).is_ok(), all.contains(&columns));
    }
}

#[test]
fn long_searches_keep_to_their_budget() {
    let budget = Budget::new().with_steps(10_000);
    assert_eq!(queens::first(64, &budget), Err(GaveUp::Steps { limit: 10_000 }.into()));
    let unfinished = Boards::new(64).unwrap().after_within(9, &Budget::new().with_memory(1 << 24));
    assert!(matches!(unfinished.unwrap_err().cause(), GaveUp::Memory { .. }));
}

#[test]
fn constructed_and_random_solutions_pass_the_checker() {
    let mut rng = Seed::new("queens").rng();
    for size in (0..400).chain([99_998, 99_999]) {
        for found in [queens::any(size).unwrap(), queens::random(size, &mut rng).unwrap()] {
            assert_eq!(
                found.as_ref().map(Solution::size),
                (size != 2 && size != 3).then_some(size)
            );
            assert!(
                found.is_none_or(|solution| Solution::new(solution.columns()).is_ok()),
                "{size}"
            );
        }
    }
    let too_large = Err(Error::TooLarge { size: 10_000_001, limit: 10_000_000 });
    assert_eq!(
        [queens::any(10_000_001), queens::random(10_000_001, &mut rng)],
        [too_large.clone(), too_large]
    );
}

#[test]
fn random_reaches_every_solution() {
    let mut rng = Seed::new("all").rng();
    let seen: std::collections::BTreeSet<_> =
        (0..5_000).map(|_| queens::random(8, &mut rng).unwrap().unwrap()).collect();
    assert!(seen.into_iter().eq(queens::solutions(8).unwrap()));
}

#[test]
fn solutions_read_back_as_grids_and_as_lists() {
    for solution in [8, 64, 65].map(|size| queens::any(size).unwrap().unwrap()) {
        assert_eq!(solution.to_string().parse().as_ref(), Ok(&solution));
        assert_eq!(format!("{:?}", solution.columns()).parse(), Ok(solution));
    }
    assert_eq!("1 3 0 2".parse::<Board>(), Ok(".Q../...Q/Q.../..Q.".parse().unwrap()));
    assert_eq!(
        ".Q../..../..../....".parse::<Solution>(),
        Err(Error::Incomplete { queens: 1, size: 4 })
    );
}

#[test]
fn images_are_solutions_and_share_their_canonical_form() {
    for size in [4, 5, 6, 8, 9] {
        let all: Vec<_> = queens::solutions(size).unwrap().collect();
        for solution in &all {
            let images = solution.images();
            assert!(
                images.iter().all(|image| all.contains(image) && image.canonical() == images[0])
            );
            let expected =
                [(8, Symmetry::Asymmetric), (4, Symmetry::HalfTurn), (2, Symmetry::QuarterTurn)];
            assert!(expected.contains(&(images.len(), solution.symmetry())));
        }
        let canonical = all.iter().filter(|&solution| solution.canonical() == *solution).count();
        assert_eq!(queens::count_fundamental(size, &Budget::new()), Ok(canonical as u64));
    }
}

#[test]
fn completion_agrees_with_a_plain_search() {
    fn property(size: u8, marks: Vec<(u16, u8)>) {
        let size = u32::from(size) % 12 + 1;
        let mut board = Board::new(size).unwrap();
        for (place, kind) in marks.into_iter().cycle().take((size * size * size / 16) as usize) {
            let at = Square::new(u32::from(place) % size, u32::from(place) / size % size);
            let _refused_if_unsafe = if kind % 32 == 7 { board.place(at) } else { board.block(at) };
        }
        let allowed =
            |row, column| board.tile(Square::new(column, size - 1 - row)) != Some(Tile::Danger);
        let (all, budget) = (crate::oracle::queens::solutions(size, &allowed), Budget::new());
        let is_real = |solution: &Solution| all.iter().any(|columns| columns == solution.columns());
        assert_eq!(board.count_completions(&budget), Ok(all.len() as u64));
        assert_eq!(
            board.complete(&budget).unwrap().is_some_and(|found| is_real(&found)),
            !all.is_empty()
        );
        match board.completions(&budget).unwrap() {
            Completions::None => assert!(all.is_empty()),
            Completions::Unique(only) => assert!(is_real(&only) && all.len() == 1),
            Completions::Several(one) => assert!(is_real(&one) && all.len() > 1),
        }
    }
    check(200, property as fn(_, _));
}

#[test]
fn every_size_of_board_completes_around_its_queens() {
    for size in 4..=64 {
        let solution = queens::any(size).unwrap().unwrap();
        for given in [0, size / 3, size] {
            let mut board = Board::new(size).unwrap();
            solution.queens().take(given as usize).for_each(|queen| board.place(queen).unwrap());
            let found = board.complete(&Budget::new()).unwrap().unwrap();
            assert_eq!(found.columns()[..given as usize], solution.columns()[..given as usize]);
            assert!(Solution::new(found.columns()).is_ok());
        }
    }
}

#[test]
fn pictures_show_each_queen_and_blocked_square() {
    let picture = ".Q../..../xx../....".parse::<Board>().unwrap().to_svg();
    assert!(
        picture.contains(r##"<use href="#queen" x="1" y="0"/>"##)
            && picture.contains("M0 2h2v1h-2z")
    );
    assert_eq!(queens::any(500).unwrap().unwrap().to_svg().matches("<use").count(), 500);
}

#[test]
#[ignore = "needs the folder that STAGEWISE_CORPUS names"]
fn every_verdict_on_the_corpus_is_right() {
    for (file, len) in [("blocked-queens.tsv", 200), ("excluded-diagonals.tsv", 100)] {
        let instances = crate::support::corpus::read(file).expect("STAGEWISE_CORPUS is not set");
        assert_eq!(instances.len(), len);
        for instance in instances {
            let mut board: Board = instance.puzzle.parse().unwrap();
            let found = board.complete(&Budget::new()).unwrap();
            assert_eq!(found.is_some(), instance.answer == "solvable", "{}", instance.id);
            found.iter().flat_map(Solution::queens).for_each(|queen| board.place(queen).unwrap());
        }
    }
}
