//! The optimal solver on Korf's hundred and beside `pathfinding`, and the fast solver.

mod support;

use pathfinding::prelude::idastar;
use stagewise::sliding::{Goal, Position, Solver, Tables, solve_fast};
use stagewise::{Budget, Seed, Size};
use std::time::Duration;
use support::{corpus, is_wanted, median, on_threads, race, time};

/// The ten of Korf's instances that Manhattan distance solves soonest.
const EASIEST: [&str; 10] = ["12", "79", "55", "42", "73", "94", "85", "48", "31", "19"];

fn square_goal(goal: &Goal, side: u32) -> Position {
    goal.position(Size::new(side, side).unwrap()).unwrap()
}

fn lengths(solver: &Solver, starts: &[Position], budget: &Budget) -> Vec<usize> {
    solver
        .solve_all(starts, budget)
        .unwrap()
        .into_iter()
        .map(|moves| moves.unwrap().len())
        .collect()
}

/// A state is the tiles, the blank's cell, and the Manhattan distance, which each move updates.
fn manhattan_ida_star(start: &Position) -> usize {
    let apart = |cell: usize, tile: u8| {
        ((cell / 4).abs_diff(usize::from(tile / 4)) + (cell % 4).abs_diff(usize::from(tile % 4)))
            as u8
    };
    let tiles: [u8; 16] = std::array::from_fn(|cell| start.tiles()[cell] as u8);
    let distance: u8 =
        (0..16).filter(|&cell| tiles[cell] != 0).map(|cell| apart(cell, tiles[cell])).sum();
    let slides = |&(tiles, blank, distance): &([u8; 16], usize, u8)| {
        let sources = [
            blank.checked_sub(4),
            (blank < 12).then_some(blank + 4),
            (blank % 4 != 0).then(|| blank - 1),
            (blank % 4 != 3).then_some(blank + 1),
        ];
        sources.into_iter().flatten().map(move |source| {
            let mut next: [u8; 16] = tiles;
            next.swap(source, blank);
            (
                (
                    next,
                    source,
                    distance + apart(blank, tiles[source]) - apart(source, tiles[source]),
                ),
                1_u8,
            )
        })
    };
    let root = (tiles, tiles.iter().position(|&tile| tile == 0).unwrap(), distance);
    idastar(&root, slides, |state| state.2, |state| state.2 == 0).unwrap().1.into()
}

fn korf(tables: Tables, instances: &[corpus::Instance]) {
    let starts = |wanted: &dyn Fn(&str) -> bool| -> Vec<Position> {
        instances
            .iter()
            .filter(|instance| wanted(&instance.id))
            .map(|instance| instance.puzzle.parse().unwrap())
            .collect()
    };
    let (all, easiest) = (starts(&|_| true), starts(&|id| EASIEST.contains(&id)));
    let solver = Solver::new(square_goal(&Goal::BlankFirst, 4), tables);
    let ((), build) = time(|| solver.prepare(&Budget::new()).unwrap());
    for threads in 1..=2 {
        let budget = Budget::new();
        let solve = |_| {
            let (found, took) = on_threads(threads, || time(|| lengths(&solver, &all, &budget)));
            assert!(
                found
                    .iter()
                    .zip(instances)
                    .all(|(length, instance)| length.to_string() == instance.answer)
            );
            took
        };
        let took: Duration = median(&mut (0..5).map(solve).collect::<Vec<Duration>>());
        let nodes: u64 = budget.progress().steps() / 500;
        println!(
            "Korf's 100, {tables:?}, threads: {threads}: build {build:.2?}, solve {took:.2?}, {nodes} nodes an instance"
        );
    }
    race(
        &format!("Korf's easiest ten, {tables:?} / pathfinding idastar"),
        || on_threads(1, || lengths(&solver, &easiest, &Budget::new())),
        || easiest.iter().map(manhattan_ida_star).collect(),
    );
}

fn main() {
    match corpus::read("korf100.tsv") {
        Some(instances) => [Tables::Compact, Tables::Large]
            .into_iter()
            .filter(|tables| is_wanted(&format!("Korf's easiest ten, {tables:?}")))
            .for_each(|tables| korf(tables, &instances)),
        None => println!("Korf's 100: set STAGEWISE_CORPUS"),
    }
    let mut rng = Seed::new("bench").rng();
    for (side, rounds) in
        [(4, 500), (10, 200), (20, 50), (50, 5), (100, 3)].into_iter().filter(|_| is_wanted("fast"))
    {
        let goal: Position = square_goal(&Goal::BlankLast, side);
        let solve = |start: Position| {
            time(|| solve_fast(&start, &goal, &Budget::new()).unwrap().unwrap().len())
        };
        let (moves, mut times): (Vec<usize>, Vec<Duration>) =
            (0..rounds).map(|_| solve(goal.shuffled(&mut rng))).unzip();
        let cubes: f64 = moves.iter().sum::<usize>() as f64 / f64::from(rounds * side.pow(3));
        println!("fast solver, {side}x{side}: {cubes:.2} n^3 moves, {:.2?}", median(&mut times));
    }
}
