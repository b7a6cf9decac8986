//! Knight walks, fields and tours beside `pathfinding`, `petgraph` and TdZdd.

#[path = "../tests/knight/hard_boards.rs"]
mod hard_boards;
#[path = "../tests/support/random_play.rs"]
mod random_play;
mod support;

use pathfinding::prelude::{bfs, dijkstra_all};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::Bfs;
use stagewise::knight::chessboard::{AllPairs, Bitboard, ChessSquare};
use stagewise::knight::{Board, DistanceField, Tour};
use stagewise::rand_core::Rng;
use stagewise::{BigUint, Budget, Seed, Size, Square};
use std::hint::black_box;
use support::{is_wanted, median, on_threads, race, race_by, report, time};

const SIDE: u32 = 1000;
const A1: Square = Square::new(0, 0);
const LEAPS: [(i32, i32); 8] =
    [(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];

fn over_all_pairs(mut squares_in_walk: impl FnMut(ChessSquare, ChessSquare) -> usize) -> usize {
    let pairs =
        Bitboard::FULL.iter().flat_map(|from| Bitboard::FULL.iter().map(move |to| (from, to)));
    pairs.map(|(from, to)| squares_in_walk(from, to)).sum()
}

fn open(side: u32) -> Board {
    Board::new(Size::new(side, side).unwrap()).unwrap()
}

fn field(board: &Board) -> DistanceField {
    board.distances([A1], &Budget::new()).unwrap()
}

fn beside_dijkstra() {
    let board: Board = open(SIDE);
    let moves = |&(x, y): &(u32, u32)| {
        let landings = LEAPS
            .into_iter()
            .map(move |(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
        landings.filter(|&(x, y)| x < SIDE && y < SIDE).map(|landing| (landing, 1_u32))
    };
    race_by(
        "field 1000x1000 / pathfinding dijkstra_all",
        (|| field(&board), |field| field.iter().map(|(_, distance)| distance).sum::<u32>()),
        (|| dijkstra_all(&(0, 0), moves), |all| all.values().map(|&(_, distance)| distance).sum()),
    );
}

/// The peer only visits the squares, on a graph that is already built. It records no distances.
fn beside_petgraph(name: &str, board: &Board) {
    let node = |square: Square| square.y() * SIDE + square.x();
    let free = board.size().squares().filter(|&square| !board.is_blocked(square));
    let upward = |from: Square| {
        board.moves_from(from).filter(move |&to| to > from).map(move |to| (node(from), node(to)))
    };
    let graph: UnGraph<(), ()> = UnGraph::from_edges(free.flat_map(upward));
    let visit = || {
        let mut search = Bfs::new(&graph, NodeIndex::new(0));
        std::iter::from_fn(|| search.next(&graph)).count()
    };
    race_by(name, (|| field(board), |field| field.iter().count()), (visit, |count| count));
}

fn tours() {
    let tour = |side: u32| move || open(side).closed_tour(None, &Budget::new()).unwrap();
    let is_found = |tour: Tour| tour.into_walk().is_some();
    let board: Board = open(SIDE);
    race_by(
        "tour 1000x1000 / its distance field",
        (tour(SIDE), is_found),
        (|| field(&board), |f| f.greatest().is_some()),
    );
    race_by("tour 316x316 / tour 1000x1000", (tour(316), is_found), (tour(SIDE), is_found));
    race_by("tour 1000x1000 / tour 3162x3162", (tour(SIDE), is_found), (tour(3162), is_found));
    race_by("tour 3162x3162 / tour 10000x10000", (tour(3162), is_found), (tour(10_000), is_found));
    // The least that a tour can cost: a large list comes on fresh pages, and a small one does not.
    for side in [SIDE, 3162] {
        let list = || vec![Square::new(1, 1); (side * side) as usize];
        race_by(
            &format!("tour {side}x{side} / filling a list as long"),
            (tour(side), is_found),
            (list, |squares| !black_box(squares).is_empty()),
        );
    }
}

fn part_played_tours() {
    let name = "10,000 part-played 8x8 boards";
    if !is_wanted(name) {
        return;
    }
    let mut rng = Seed::new("part played").rng();
    // The times without a tour, then with one. Each is the least of three, to leave out the noise.
    let mut times = [Vec::new(), Vec::new()];
    for game in 0..10_000 {
        let (board, at) = random_play::part_played(8, 2 + game % 30, &mut rng);
        let runs = [(); 3].map(|()| time(|| board.tour(Some(at), &Budget::new()).unwrap()));
        let (tour, least) = runs.into_iter().min_by_key(|run| run.1).unwrap();
        times[usize::from(matches!(tour, Tour::Found(_)))].push(least);
    }
    for (mut times, verdict) in times.into_iter().zip(["no tour", "a tour"]) {
        let (median, boards) = (median(&mut times), times.len());
        println!(
            "{name}: {boards} with {verdict}, median {median:.2?}, most {:.2?}",
            times[boards - 1]
        );
    }
}

fn hard_part_played_tours() {
    let name = "15 hard part-played 8x8 boards";
    if is_wanted(name) {
        let mut times = hard_boards::HARD_BOARDS.map(|(from, has_tour, rows)| {
            let board: Board = rows.parse().unwrap();
            let (tour, taken) = time(|| board.tour(Some(from.into()), &Budget::new()).unwrap());
            assert_eq!(matches!(tour, Tour::Found(_)), has_tour);
            taken
        });
        println!("{name}: median {:.2?}, most {:.2?}", median(&mut times), times[14]);
    }
}

fn count_closed_tours(size: &str, budget: &Budget) -> BigUint {
    Board::new(size.parse().unwrap()).unwrap().count_closed_tours(budget).unwrap()
}

/// The peer uses one thread.
fn beside_tdzdd() {
    let name = "count of closed tours on 6x8 / TdZdd";
    if !is_wanted(name) {
        return;
    }
    // Numbering the squares along the short side gives the peer its narrowest frontier.
    let board = Board::new(Size::new(6, 8).unwrap()).unwrap();
    let neighbours =
        |from| board.moves_from(from).map(|to| (6 * to.y() + to.x()) as usize).collect();
    let Some((expected, peer)) =
        support::tdzdd::count("cycles", board.free_squares().map(neighbours))
    else {
        return;
    };
    for threads in 1..=2 {
        let mut times = [(); 5].map(|()| {
            let (count, taken) =
                on_threads(threads, || time(|| count_closed_tours("6x8", &Budget::new())));
            assert_eq!(count, expected);
            taken
        });
        report(&format!("{name}, threads: {threads}"), median(&mut times), peer);
    }
}

fn closed_tour_counts() {
    for size in ["7x8", "3x10000", "3x100000", "5x100", "5x1000", "6x20", "6x40", "6x80"] {
        let name = format!("count of closed tours on {size}.");
        if is_wanted(&name) {
            let (count, taken) = time(|| count_closed_tours(size, &Budget::new()));
            println!("{name:<62} ours {taken:>9.2?}   {} bits", count.bits());
        }
    }
}

fn main() {
    part_played_tours();
    hard_part_played_tours();
    beside_tdzdd();
    closed_tour_counts();
    race(
        "4,096 walks, table build included / pathfinding bfs",
        || {
            let pairs: AllPairs = black_box(AllPairs::new as fn() -> AllPairs)();
            over_all_pairs(|from, to| black_box(pairs.walk(from, to)).squares().len())
        },
        || over_all_pairs(|from, to| bfs(&from, |at| at.attacks(), |&at| at == to).unwrap().len()),
    );
    beside_dijkstra();
    beside_petgraph("field 1000x1000 / petgraph Bfs", &open(SIDE));
    let (mut holed, mut rng) = (open(SIDE), Seed::new("obstacles").rng());
    for square in holed.size().squares().filter(|&square| square != A1 && rng.next_u32() % 5 == 0) {
        holed.block(square).unwrap();
    }
    beside_petgraph("field 1000x1000, a fifth blocked / petgraph Bfs", &holed);
    tours();
}
