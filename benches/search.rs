//! The searches by cost beside `pathfinding`.

mod support;

use pathfinding::prelude as peer;
use stagewise::weight::MinPlus;
use stagewise::{Budget, weighted_rule};
use support::race;
use support::terrain::{Cell, Terrain};

fn to_the_far_corner(name: &str, terrain: &Terrain) {
    let (moves, goal) = (|&at: &Cell| terrain.moves(at), terrain.far_corner());
    let (is_goal, budget) = (|&at: &Cell| at == goal, Budget::new());
    let distance = |&(x, y): &Cell| goal.0 - x + goal.1 - y;
    let walks = weighted_rule(|at| moves(&at).map(|(to, cost)| (to, MinPlus::new(cost))));
    let walks = walks.tally([(0, 0)]);
    race(
        &format!("dijkstra, {name} / pathfinding"),
        || walks.dijkstra(is_goal, &budget).unwrap().unwrap().1,
        || peer::dijkstra(&(0, 0), moves, is_goal).unwrap().1.into(),
    );
    race(
        &format!("astar, {name} / pathfinding"),
        || walks.astar(is_goal, distance, &budget).unwrap().unwrap().1,
        || peer::astar(&(0, 0), moves, distance, is_goal).unwrap().1.into(),
    );
    race(
        &format!("dijkstra_all, {name} / pathfinding"),
        || walks.dijkstra_all(&budget).unwrap().get(&goal),
        || peer::dijkstra_all(&(0, 0), moves)[&goal].1.into(),
    );
}

fn ten_cheapest() {
    let terrain = Terrain::new(50, 50, 9);
    let (moves, is_goal) =
        (|&at: &Cell| terrain.moves(at), |&at: &Cell| at == terrain.far_corner());
    let walks = weighted_rule(|at| moves(&at).map(|(to, cost)| (to, MinPlus::new(cost))));
    let walks = walks.tally([(0, 0)]);
    race(
        "k_cheapest_paths, 10 on 50x50 / pathfinding yen",
        || walks.k_cheapest_paths(10, is_goal, &Budget::new()).unwrap()[9].1,
        || peer::yen(&(0, 0), moves, is_goal, 10)[9].1.into(),
    );
}

fn pancakes() {
    type Stack = [u8; 17];
    const START: Stack = [3, 2, 9, 8, 15, 14, 5, 4, 1, 0, 11, 10, 7, 6, 13, 12, 16];
    let flips = |&stack: &Stack| {
        (2..stack.len()).map(move |top| {
            let mut flipped = stack;
            flipped[..top].reverse();
            (flipped, 1_usize)
        })
    };
    let gaps = |stack: &Stack| stack.windows(2).filter(|w| w[0].abs_diff(w[1]) > 1).count();
    let is_sorted = |stack: &Stack| stack.is_sorted();
    let sorts = weighted_rule(|stack| flips(&stack).map(|(to, cost)| (to, MinPlus::new(cost))));
    let sorts = sorts.tally([START]);
    race(
        "idastar, 16 pancakes / pathfinding",
        || sorts.idastar(is_sorted, gaps, &Budget::new()).unwrap().unwrap().1,
        || peer::idastar(&START, flips, gaps, is_sorted).unwrap().1.into(),
    );
}

fn main() {
    to_the_far_corner("1000x500, costs to 9", &Terrain::new(1_000, 500, 9));
    to_the_far_corner("1000x500, costs to 1,000,000", &Terrain::new(1_000, 500, 1_000_000));
    ten_cheapest();
    pancakes();
}
