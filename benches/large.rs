//! Stages of millions of states, beside a hand-written `hashbrown` loop over the same moves.
//!
//! Each side runs once, since a run takes from seconds to minutes.

#[path = "../docs/examples/grid_paths/rule.rs"]
#[expect(dead_code, reason = "the example uses the rest")]
mod grid_paths;
mod support;

use grid_paths::GridPaths;
use hashbrown::HashMap;
use stagewise::weight::{Mod, Weight};
use stagewise::{BigUint, Budget, Rule, Stage, StepMoves, rule};
use std::fmt::Debug;
use support::{is_wanted, on_threads, report, tdzdd, time};

type Modular = Mod<1_000_000_007>;

/// Sets of points of a grid with no two neighbours. A state has a bit for each column's last point.
struct IndependentSets {
    columns: Vec<u64>,
}

impl StepMoves for IndependentSets {
    type State = u64;

    #[inline]
    fn successors(&self, &taken: &u64, step: usize, mut emit: impl FnMut(u64)) {
        let here = self.columns[step];
        let moves = [taken & !here, taken | here];
        for &next in &moves[..if taken & (here | here >> 1) == 0 { 2 } else { 1 }] {
            emit(next);
        }
    }
}

fn by_hand<W: Weight<Context = ()>>(
    rule: &impl StepMoves<State = u64>,
    start: u64,
    steps: u64,
) -> W {
    let mut now: HashMap<u64, W, foldhash::fast::RandomState> = HashMap::default();
    let mut next = HashMap::default();
    now.insert(start, W::one(&()));
    for step in 0..steps as usize {
        for (state, count) in now.drain() {
            rule.successors(&state, step, |to| {
                next.entry(to)
                    .and_modify(|sum: &mut W| sum.plus(&count, &()))
                    .or_insert_with(|| count.clone());
            });
        }
        std::mem::swap(&mut now, &mut next);
    }
    let mut total = W::zero(&());
    now.values().for_each(|count| total.plus(count, &()));
    total
}

fn compare<W>(name: &str, rule: &(impl StepMoves<State = u64> + Sync), start: u64, steps: u64)
where
    W: Weight<Context = ()> + PartialEq + Debug + Send + Sync,
{
    if !is_wanted(name) {
        return;
    }
    let tally = || StepMoves::tally::<W>(rule, [start]);
    let on = |threads| time(|| on_threads(threads, || tally().parallel().after(steps).total()));
    let (expected, peer) = time(|| by_hand::<W>(rule, start, steps));
    let runs = [
        ("tally", time(|| tally().after(steps).total())),
        ("parallel, 1 thread", on(1)),
        ("parallel, 2 threads", on(2)),
    ];
    for (kind, (total, ours)) in runs {
        assert_eq!(total, expected, "{name}: the answers differ");
        report(&format!("{name}, {kind} / hashbrown loop"), ours, peer);
    }
}

/// The exact count of the paths across a grid: on one thread beside TdZdd, and then in two processes.
fn beside_tdzdd_and_in_a_cluster() {
    const N: usize = 14;
    let start = || GridPaths::new(N).tally::<BigUint>([grid_paths::START]).parallel();
    let steps = GridPaths::new(N).steps();
    let (count, alone) = time(|| on_threads(1, || start().after(steps).total()));
    let neighbours = |point: usize| {
        let is_next = |other: &usize| {
            (point / (N + 1)).abs_diff(other / (N + 1))
                + (point % (N + 1)).abs_diff(other % (N + 1))
                == 1
        };
        (0..steps as usize).filter(is_next).collect()
    };
    if let Some((expected, peer)) = tdzdd::count("paths", (0..steps as usize).map(neighbours)) {
        assert_eq!(count, expected);
        report("peers: A007764, parallel, 1 thread / TdZdd", alone, peer);
    }
    for (kind, secret) in [("no secret", None), ("a secret", Some("only the benchmark knows this"))]
    {
        use stagewise::engine::{Cluster, from_inputs};
        let run = |process| {
            let cluster = Cluster::new(["127.0.0.1:2101", "127.0.0.1:2102"], process);
            let cluster = secret.into_iter().fold(cluster, Cluster::with_secret);
            let start =
                from_inputs(&N, |&n| GridPaths::new(n).tally::<BigUint>([grid_paths::START]))
                    .parallel();
            on_threads(1, || {
                start.after_on(steps, |_| true, &cluster, &Budget::new()).unwrap().total()
            })
        };
        let (counts, shared) = time(|| {
            std::thread::scope(|scope| {
                let other = scope.spawn(|| run(1));
                [run(0), other.join().unwrap()]
            })
        });
        assert!(counts.iter().all(|theirs| *theirs == count));
        report(&format!("peers: A007764, two workers on loopback, {kind} / one"), shared, alone);
    }
}

/// The orders of ten pancakes, by how many flips sort them.
fn layers() {
    let flips = rule(|stack: u64| {
        (2..=10).map(move |top| {
            let reversed = stack.swap_bytes();
            let reversed =
                (reversed & 0x0F0F_0F0F_0F0F_0F0F) << 4 | reversed >> 4 & 0x0F0F_0F0F_0F0F_0F0F;
            stack >> (4 * top) << (4 * top) | reversed >> (64 - 4 * top)
        })
    });
    let (start, budget) = (|| flips.layers([0x98_7654_3210]), &Budget::new());
    let (expected, peer) = time(|| start().sizes(budget));
    for threads in [1, 2] {
        let (sizes, ours) = time(|| on_threads(threads, || start().parallel().sizes(budget)));
        assert_eq!(sizes, expected);
        report(&format!("parallel layers, pancakes, {threads} threads / layers"), ours, peer);
    }
}

fn main() {
    let paths = &GridPaths::new(14);
    compare::<Modular>("A007764, modular", paths, grid_paths::START, paths.steps());
    compare::<BigUint>("A007764, exact", paths, grid_paths::START, paths.steps());
    let sets = &IndependentSets { columns: (0..28 * 6).map(|point| 1 << (point % 28)).collect() };
    compare::<Modular>("independent sets, modular", sets, 0, sets.columns.len() as u64);
    compare::<BigUint>("independent sets, exact", sets, 0, sets.columns.len() as u64);
    if is_wanted("peers") {
        beside_tdzdd_and_in_a_cluster();
    }
    if is_wanted("layers") {
        layers();
    }
}
