//! The routed model of the sliding puzzle beside one on `carboxyl`, and how networks scale.

mod support;

use carboxyl::{Signal, Sink, Stream};
use stagewise::reactive::Network;
use stagewise::sliding::play::Model;
use stagewise::sliding::{Direction, Goal, Moves, Position};
use stagewise::{Seed, Size};
use support::race;

const MOVES: usize = 2_000;

/// A start, and moves that come back to it, so that every round does the same work.
fn round_trip(side: u32) -> (Position, Vec<Direction>) {
    let start: Position = Goal::BlankLast.position(Size::new(side, side).unwrap()).unwrap();
    let out: Moves = start.random_walk(Seed::new("bench").rng()).take(MOVES / 2).collect();
    (start, [&out[..], &out.reversed()].concat())
}

/// Plays the moves, and gives the column of the last tile after each.
fn routed(side: u32) -> impl FnMut() -> Vec<u32> {
    let ((start, moves), mut network) = (round_trip(side), Network::new());
    let requests = network.input();
    let model = Model::routed(&mut network, &start, requests.event()).unwrap();
    let watched = model.pieces().last().unwrap().square;
    move || {
        let play = |&direction: &Direction| {
            network.send(requests, direction).and_then(|()| network.step(0.0)).unwrap();
            network.sample(watched).unwrap().x()
        };
        moves.iter().map(play).collect()
    }
}

/// The leanest model that we could write without routing: one fold for each piece.
fn on_carboxyl(side: u32) -> impl FnMut() -> Vec<u32> {
    let ((_, moves), last): (_, u32) = (round_trip(side), side * side - 1);
    let source = move |blank: u32, direction: Direction| match direction {
        Direction::Up => blank + side,
        Direction::Down => blank - side,
        Direction::Left => blank + 1,
        Direction::Right => blank - 1,
    };
    let requests: Sink<Direction> = Sink::new();
    let blank: Signal<u32> = requests.stream().fold(last, source);
    let slides: Stream<(u32, u32)> =
        blank.snapshot(&requests.stream(), move |to, way| (source(to, way), to));
    let piece =
        |cell: u32| slides.fold(cell, |here, (from, to)| if here == from { to } else { here });
    let pieces: Vec<Signal<u32>> = (0..last).map(piece).collect();
    move || {
        let play = |&direction: &Direction| {
            requests.send(direction);
            pieces[pieces.len() - 1].sample() % side
        };
        moves.iter().map(play).collect()
    }
}

/// Builds a chain of `depth` lifts, samples it and drops it.
fn chain(depth: usize) -> bool {
    let mut network = Network::new();
    let first = network.lift(network.time(), |time| time as usize).unwrap();
    let last = (1..depth).fold(first, |last, _| network.lift(last, |n| n + 1).unwrap());
    network.step(1.0).unwrap();
    network.sample(last).unwrap() == depth
}

/// Folds `lift2` over `width` inputs, and runs an instant in which all of them change.
fn fold(width: usize) -> bool {
    let mut network = Network::new();
    let mut sum = network.constant(0);
    for _ in 0..width {
        let input = network.input::<usize>();
        let latest = network.stepper(0, input.event()).unwrap();
        sum = network.lift2(sum, latest, |sum, latest| sum + latest).unwrap();
        network.send(input, 1).unwrap();
    }
    network.step(0.0).unwrap();
    network.sample(sum).unwrap() == width
}

/// Builds `width` switchers on one event, and switches all of them to another.
fn switchers(width: usize) -> bool {
    let mut network = Network::new();
    let (changes, silent) = (network.input(), network.never());
    let all: Vec<_> =
        (0..width).map(|_| network.switcher(silent, changes.event()).unwrap()).collect();
    network.send(changes, network.instants()).and_then(|()| network.step(0.0)).unwrap();
    network.step(1.0).unwrap();
    all.into_iter().all(|switcher| network.occurrence(switcher) == Ok(Some(1.0)))
}

/// Races a network against one ten times its size, so that linear time shows as 10x.
fn scale(name: &str, size: usize, is_right: fn(usize) -> bool) {
    let name: String = format!("{name}, {size} / {}", 10 * size);
    race(&name, || assert!(is_right(size)), || assert!(is_right(10 * size)));
}

fn main() {
    race("2,000 moves, routed 4x4 / carboxyl", routed(4), on_carboxyl(4));
    race("2,000 moves, routed 32x32 / carboxyl", routed(32), on_carboxyl(32));
    let (mut large, mut small) = (routed(32), routed(4));
    race("2,000 moves, routed 4x4 / routed 32x32", || small().len(), || large().len());
    scale("scaling, a chain of lifts", 100_000, chain);
    for size in [4_000, 40_000] {
        scale("scaling, a fold of lift2", size, fold);
        scale("scaling, switchers on one event", size, switchers);
    }
}
