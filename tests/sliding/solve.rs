//! The sliding puzzle's solvers, against breadth-first search and published lengths.

use stagewise::sliding::{Error, Goal, Moves, Position, Slides, Solver, Tables, solve_fast};
use stagewise::{Budget, GaveUp, Rule, Seed, Size, Stage};

fn solved(size: &str) -> Position {
    Goal::BlankLast.position(size.parse().unwrap()).unwrap()
}

/// The length of a solution, once it has been replayed.
#[track_caller]
fn replay(start: &Position, moves: Option<Moves>, goal: &Position) -> Option<usize> {
    moves
        .inspect(|moves| assert_eq!(start.after(moves).as_ref(), Ok(goal), "{start}"))
        .map(|moves| moves.len())
}

#[track_caller]
fn fewest(solver: &Solver, start: &Position) -> Option<usize> {
    replay(start, solver.solve(start, &Budget::new()).unwrap(), solver.goal())
}

fn prepared(goal: &Position, tables: Tables) -> Solver {
    let solver = Solver::new(goal.clone(), tables);
    solver.prepare(&Budget::new()).unwrap();
    solver
}

#[test]
fn the_cases_that_others_get_wrong() {
    for (start, goal, length) in [
        ("1 0/3 2", Goal::BlankLast, Some(1)),
        ("1 2/3 0/5 4", Goal::BlankLast, Some(1)),
        ("1 2 3/0 5 4", Goal::BlankLast, None),
        ("4x1/2 3 1 0", Goal::BlankLast, None),
        ("4x1/0 1 2 3", Goal::BlankLast, Some(3)),
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", Goal::BlankLast, None),
        ("1 2 3/0 8 4/7 6 5", Goal::Snail, Some(1)),
        ("7 8 0/6 5 4/1 2 3", Goal::BlankLast, Some(26)),
    ] {
        let start: Position = start.parse().unwrap();
        assert_eq!(
            fewest(&Solver::new(goal.position(start.size()).unwrap(), Tables::Compact), &start),
            length,
            "{start}"
        );
    }
}

#[test]
fn small_boards_agree_with_breadth_first_search() {
    let mut rng = Seed::new("goals").rng();
    for (size, every) in [("2x2", 1), ("3x2", 1), ("2x3", 1), ("4x2", 1), ("2x4", 11), ("3x3", 211)]
    {
        let usual = [Goal::BlankLast, Goal::BlankFirst, Goal::Snail]
            .map(|goal| goal.position(size.parse().unwrap()).unwrap());
        for goal in
            [usual[1].shuffled(&mut rng), usual[0].shuffled(&mut rng)].into_iter().chain(usual)
        {
            let mut layers = Slides.layers([goal.clone()]);
            layers.sizes(&Budget::new()).unwrap();
            let (compact, large) =
                (prepared(&goal, Tables::Compact), prepared(&goal, Tables::Large));
            for (index, (start, depth)) in layers.seen().step_by(every).enumerate() {
                assert_eq!(fewest(&compact, start), Some(depth as usize));
                if index % 40 == 0 {
                    let without_tables = Solver::new(goal.clone(), Tables::Large);
                    assert_eq!(
                        [&large, &without_tables].map(|solver| fewest(solver, start)),
                        [Some(depth as usize); 2]
                    );
                }
            }
        }
    }
}

#[test]
fn larger_boards_agree_with_the_search_without_tables() {
    let mut rng = Seed::new("larger").rng();
    let in_the_middle = solved("4x4").after(&"DR".parse::<Moves>().unwrap()).unwrap();
    let on_an_edge = Goal::Snail
        .position("4x4".parse().unwrap())
        .unwrap()
        .after(&"U".parse::<Moves>().unwrap())
        .unwrap();
    for goal in [solved("4x3"), solved("3x5"), solved("8x2"), in_the_middle, on_an_edge] {
        let scramble =
            |_| goal.after(&goal.random_walk(&mut rng).take(34).collect::<Moves>()).unwrap();
        let starts: Vec<_> = (0..12).map(scramble).collect();
        let answers = prepared(&goal, Tables::Compact).solve_all(&starts, &Budget::new()).unwrap();
        let without_tables = Solver::new(goal.clone(), Tables::Large);
        for (start, moves) in starts.iter().zip(answers) {
            assert_eq!(replay(start, moves, &goal), fewest(&without_tables, start));
        }
        assert!(
            format!("{without_tables:?}").contains("has_tables: false"),
            "easy positions wait for no tables"
        );
    }
}

#[test]
fn a_hard_position_builds_its_tables_or_gives_up() {
    // The first of Korf's hundred.
    let start: Position = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    let solver = Solver::new(Goal::BlankFirst.position(start.size()).unwrap(), Tables::Compact);
    assert!(matches!(
        solver.solve(&start, &Budget::new().with_memory(1 << 20)),
        Err(Error::GaveUp(GaveUp::Memory { .. }))
    ));
    assert_eq!(fewest(&solver, &start), Some(57));
    assert_eq!(
        solver.solve(&start, &Budget::new().with_steps(5_000)),
        Err(GaveUp::Steps { limit: 5_000 }.into())
    );
    assert!(matches!(solver.solve(&solved("3x3"), &Budget::new()), Err(Error::WrongSize { .. })));
}

#[test]
fn boards_past_sixteen_cells_solve_under_a_budget() {
    let solver = Solver::new(solved("6x5"), Tables::Compact);
    let layer = Slides.frontier([solved("6x5")]).after(12);
    assert!(layer.states().step_by(97).all(|start| fewest(&solver, start) == Some(12)));
    let shuffled = solved("6x5").shuffled(&mut Seed::new("far").rng());
    assert_eq!(
        solver.solve(&shuffled, &Budget::new().with_steps(9_999)),
        Err(GaveUp::Steps { limit: 9_999 }.into())
    );
}

#[test]
fn stored_tables_open_and_any_damage_is_refused() {
    let golden = include_bytes!("../golden/sliding-tables-2x3-v1.bin");
    let load = |goal: &Position, bytes: &[u8]| Solver::load(goal.clone(), bytes, &Budget::new());
    let goal = Goal::BlankFirst.position("3x2".parse().unwrap()).unwrap();
    let (solver, mut layers) = (load(&goal, golden).unwrap(), Slides.layers([goal.clone()]));
    layers.sizes(&Budget::new()).unwrap();
    assert!(layers.seen().all(|(start, depth)| fewest(&solver, start) == Some(depth as usize)));

    for place in 0..golden.len() {
        let mut damaged = golden.to_vec();
        damaged[place] ^= 1 << (place % 8);
        assert!(
            [&golden[..place], &damaged]
                .iter()
                .all(|bytes| matches!(load(&goal, bytes), Err(Error::BadTables { .. })))
        );
    }
    assert!(
        ["2x2", "3x3", "5x5"]
            .iter()
            .all(|size| matches!(load(&solved(size), golden), Err(Error::BadTables { .. })))
    );

    let mut file = Vec::new();
    Solver::new(solved("3x3"), Tables::Compact).save(&mut file, &Budget::new()).unwrap();
    assert_eq!(
        fewest(&load(&solved("3x3"), &file).unwrap(), &"780/654/123".parse().unwrap()),
        Some(26)
    );
}

#[test]
fn the_fast_solver_reaches_any_goal_on_any_board() {
    let mut rng = Seed::new("fast").rng();
    let small = (1..=9).flat_map(|width| (1..=9).map(move |height| (width, height)));
    for (width, height) in small.chain([(2, 120), (120, 2), (3, 70), (61, 5)]) {
        let mut goal = Goal::Snail.position(Size::new(width, height).unwrap()).unwrap();
        for _ in 0..(1_500 / (width * height)).min(40) {
            let start = goal.shuffled(&mut rng);
            assert!(
                replay(&start, solve_fast(&start, &goal, &Budget::new()).unwrap(), &goal).is_some()
            );
            goal = start;
        }
    }
    assert_eq!(solve_fast(&"2 1/3 0".parse().unwrap(), &solved("2x2"), &Budget::new()), Ok(None));
    let huge = solve_fast(
        &solved("1000").shuffled(&mut rng),
        &solved("1000"),
        &Budget::new().with_memory(1 << 30),
    );
    assert!(matches!(huge, Err(Error::GaveUp(GaveUp::Memory { .. }))));
}

#[test]
fn the_fast_solver_averages_at_most_two_n_cubed_moves() {
    let mut rng = Seed::new("average").rng();
    for n in [3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30] {
        let (goal, rounds) = (solved(&n.to_string()), 8_000 / (n * n));
        let length =
            |_| solve_fast(&goal.shuffled(&mut rng), &goal, &Budget::new()).unwrap().unwrap().len();
        let total: usize = (0..rounds).map(length).sum();
        assert!(
            total <= 2 * n * n * n * rounds,
            "{n}: {}",
            total as f64 / (n * n * n * rounds) as f64
        );
    }
}

#[test]
#[ignore = "needs the folder that STAGEWISE_CORPUS names, and --release"]
fn korfs_hundred_have_their_published_lengths() {
    let instances =
        crate::support::corpus::read("korf100.tsv").expect("STAGEWISE_CORPUS is not set");
    assert_eq!(instances.len(), 100);
    for tables in [Tables::Compact, Tables::Large] {
        let solver = prepared(&Goal::BlankFirst.position("4x4".parse().unwrap()).unwrap(), tables);
        for instance in &instances {
            assert_eq!(
                fewest(&solver, &instance.puzzle.parse().unwrap()),
                instance.answer.parse().ok(),
                "{}",
                instance.id
            );
        }
    }
}

#[test]
#[ignore = "takes half a minute, and needs --release"]
fn the_seventeen_hardest_positions_take_eighty_moves() {
    let solver = prepared(&solved("4x4"), Tables::Large);
    for tiles in [
        [0, 15, 9, 13, 11, 12, 10, 14, 3, 7, 6, 2, 4, 8, 5, 1],
        [0, 12, 9, 13, 15, 11, 10, 14, 8, 3, 6, 2, 4, 7, 5, 1],
        [0, 12, 9, 13, 15, 11, 10, 14, 7, 8, 6, 2, 4, 3, 5, 1],
        [0, 12, 9, 13, 15, 8, 10, 14, 11, 7, 6, 2, 4, 3, 5, 1],
        [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 5, 6, 4, 8, 2, 1],
        [0, 12, 9, 13, 15, 11, 10, 14, 7, 8, 5, 6, 4, 3, 2, 1],
        [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 6, 2, 4, 8, 5, 1],
        [0, 12, 9, 13, 15, 11, 14, 10, 3, 8, 6, 2, 4, 7, 5, 1],
        [0, 12, 10, 13, 15, 11, 9, 14, 7, 3, 6, 2, 4, 8, 5, 1],
        [0, 12, 14, 13, 15, 11, 9, 10, 8, 3, 6, 2, 4, 7, 5, 1],
        [0, 12, 10, 13, 15, 11, 14, 9, 7, 8, 6, 2, 4, 3, 5, 1],
        [0, 11, 9, 13, 12, 15, 10, 14, 3, 7, 6, 2, 4, 8, 5, 1],
        [0, 12, 14, 13, 15, 11, 9, 10, 3, 7, 6, 2, 4, 8, 5, 1],
        [0, 12, 10, 13, 15, 11, 14, 9, 3, 7, 6, 2, 4, 8, 5, 1],
        [0, 12, 11, 13, 15, 14, 10, 9, 3, 7, 6, 2, 4, 8, 5, 1],
        [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1],
        [0, 12, 10, 13, 15, 11, 14, 9, 3, 7, 2, 5, 4, 8, 6, 1],
    ] {
        assert_eq!(fewest(&solver, &Position::new(solver.goal().size(), tiles).unwrap()), Some(80));
    }
}
