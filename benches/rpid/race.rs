//! `optimize` beside the complete anytime beam search of `rpid`, on the models of the examples.
//!
//! The arguments choose instances by a part of their names. `--threads` compares two threads with
//! one instead.
#![allow(dead_code, reason = "the programs' own `main`s are not used")]
#![allow(clippy::duplicate_mod, reason = "each program brings the module that they share")]

#[path = "../../docs/examples/optimize/bin_packing.rs"]
mod bin_packing;
#[path = "../../tests/support/corpus.rs"]
mod corpus;
#[path = "../../docs/examples/optimize/knapsack.rs"]
mod knapsack;
#[path = "../support/terrain.rs"]
mod terrain;
#[path = "../../docs/examples/optimize/tsptw.rs"]
mod tsptw;

use knapsack::Knapsack;
use peak_alloc::PeakAlloc;
use rpid::prelude::*;
use stagewise::Budget;
use std::cmp::Ordering;
use std::time::Instant;

/// The sizes of sets that the examples pick for these instances.
type Tsptw = tsptw::Tsptw<2>;
type BinPacking = bin_packing::BinPacking<2>;

#[cfg_attr(feature = "memory", global_allocator)]
static HEAP: PeakAlloc = PeakAlloc;

trait Problem: Sync {
    fn ours(&self) -> i64;
    fn peer(&self) -> i64;
}

struct Peer<'a, P>(&'a P);

/// Gives `rpid` the moves, bound and dominance that an example gives to `optimize`.
macro_rules! both_ways {
    ($Problem:ty, $State:ty, $Cost:ty, $mode:ident, $bound:ident,
     |$problem:pat_param, $s:ident| $is_goal:expr, $Key:ty = $key:expr, |$a:ident, $b:ident| $order:expr) => {
        impl Dp for Peer<'_, $Problem> {
            type State = $State;
            type CostType = $Cost;
            type Label = ();

            fn get_target(&self) -> $State {
                self.0.start()
            }

            fn get_successors(&self, &at: &$State) -> impl IntoIterator<Item = ($State, $Cost, ())> {
                self.0.moves(at).map(|(to, cost)| (to, cost, ()))
            }

            fn get_base_cost(&self, $s: &$State) -> Option<$Cost> {
                let $problem = self.0;
                $is_goal.then_some(0)
            }

            fn get_optimization_mode(&self) -> OptimizationMode {
                OptimizationMode::$mode
            }
        }

        impl Dominance for Peer<'_, $Problem> {
            type State = $State;
            type Key = $Key;

            fn get_key(&self, $s: &$State) -> $Key {
                #[allow(unused_variables, reason = "only some keys depend on the problem")]
                let $problem = self.0;
                $key
            }

            fn compare(&self, $a: &$State, $b: &$State) -> Option<Ordering> {
                Some($order)
            }
        }

        impl Bound for Peer<'_, $Problem> {
            type State = $State;
            type CostType = $Cost;

            fn get_dual_bound(&self, state: &$State) -> Option<$Cost> {
                Some(self.0.$bound(state))
            }
        }

        impl Problem for $Problem {
            fn ours(&self) -> i64 {
                let found = self.solve(&Budget::new()).unwrap();
                assert!(found.is_optimal());
                found.weight().unwrap().get().unwrap().unwrap().into()
            }

            fn peer(&self) -> i64 {
                let parameters = SearchParameters { quiet: true, ..Default::default() };
                let cabs = CabsParameters::default();
                let found = rpid::solvers::create_cabs(Peer(self), parameters, cabs).search();
                assert!(found.is_optimal);
                found.cost.unwrap().into()
            }
        }
    };
}

both_ways!(
    Tsptw,
    tsptw::Trip<2>,
    i64,
    Minimization,
    least_to_travel,
    |_, s| s.left.is_empty(),
    (tsptw::common::set::Set<2>, usize) = (s.left, s.at),
    |a, b| b.time.cmp(&a.time)
);
both_ways!(
    Knapsack,
    knapsack::Packing,
    i64,
    Maximization,
    most_to_gain,
    |problem, s| problem.is_done(s),
    (usize, i64) = problem.dominance_key(s),
    |a, b| a.room.cmp(&b.room)
);
both_ways!(
    BinPacking,
    bin_packing::Packing<2>,
    i32,
    Minimization,
    fewest_to_open,
    |_, s| s.left.is_empty(),
    bin_packing::common::set::Set<2> = s.left,
    |a, b| a.room.cmp(&b.room)
);

/// The answer, with the seconds that it took or the megabytes at its peak.
fn measure(work: impl FnOnce() -> i64) -> (i64, f64) {
    HEAP.reset_peak_usage();
    let (before, started) = (HEAP.current_usage(), Instant::now());
    let answer = work();
    let megabytes = HEAP.peak_usage().saturating_sub(before) as f64 / 1e6;
    (answer, if cfg!(feature = "memory") { megabytes } else { started.elapsed().as_secs_f64() })
}

fn race<P: Problem>(family: &str, instances: impl Iterator<Item = (String, P)>) {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--threads");
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (one, two, mut ratios) = (pool(1), pool(2), Vec::new());
    let unit = if cfg!(feature = "memory") { "MB" } else { "s" };
    for (name, problem) in instances {
        let name = format!("{family} {name}");
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let on = |pool: &rayon::ThreadPool| pool.install(|| measure(|| problem.ours()));
        let (ours, peer) = match flags.is_empty() {
            true => (on(&one), measure(|| problem.peer())),
            false => (on(&two), on(&one)),
        };
        assert_eq!(ours.0, peer.0, "{name}: the answers differ");
        let (ours, peer, ratio) = (ours.1, peer.1, peer.1 / ours.1);
        println!("{name:<40} ours {ours:>8.4} {unit}   peer {peer:>8.4} {unit}   {ratio:>6.2}x");
        ratios.push(ratio);
    }
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{family}: the geometric mean of {} is {mean:.2}x", ratios.len());
    }
}

/// Random places on a square of side 50, with windows around the times of a tour in their order.
fn towns(n: usize, window: u64) -> String {
    let numbers = terrain::numbers(2 * n, 50);
    let gap = |a: usize, b: usize| numbers[a].abs_diff(numbers[b]) as f64;
    let travel = |a: usize, b: usize| gap(a, b).hypot(gap(n + a, n + b)) as u64;
    let mut text = n.to_string();
    (0..n * n).for_each(|pair| text += &format!(" {}", travel(pair / n, pair % n)));
    text += " 0 100000";
    let mut clock = 0;
    for place in 1..n {
        clock += travel(place - 1, place);
        text += &format!(" {} {}", clock.saturating_sub(window), clock + window);
    }
    text
}

fn main() {
    let salesman = |text: &str| Tsptw::new(tsptw::file::read(text).unwrap());
    let salesmen = corpus::read("tsptw.tsv").into_iter().flatten().map(|instance| {
        let folder = std::path::PathBuf::from(std::env::var_os("STAGEWISE_CORPUS").unwrap());
        let text = std::fs::read_to_string(folder.join(instance.puzzle)).unwrap();
        (instance.id, salesman(&text))
    });
    race("tsptw", salesmen);

    // Those take a moment each. These take seconds, and show what threads are worth.
    let long = [(30, 230), (50, 150)].into_iter().map(|(n, window)| {
        (format!("{n} places, windows of {window}"), salesman(&towns(n, window)))
    });
    race("long trips", long);

    // The uncorrelated, weakly and strongly correlated kinds of Martello and Toth.
    let kinds = [("uncorrelated", 5_000), ("weak", 5_000), ("strong", 100), ("strong", 200)];
    let knapsacks = kinds.into_iter().map(|(kind, n)| {
        let numbers = terrain::numbers(2 * n, 1_000);
        let item = |pair: &[u64]| match (kind, pair[0] + 1) {
            ("uncorrelated", weight) => (pair[1] + 1, weight),
            ("weak", weight) => ((weight + pair[1] / 5).saturating_sub(100).max(1), weight),
            (_, weight) => (weight + 100, weight),
        };
        let lines =
            numbers.chunks(2).map(item).map(|(value, weight)| format!("\n{value} {weight}"));
        let text = format!("{n} {}{}", 250 * n, String::from_iter(lines));
        (format!("{kind}, {n} items"), Knapsack::new(knapsack::file::read(&text).unwrap()))
    });
    race("knapsack", knapsacks);

    // Falkenauer's uniform kind: sizes from 20 to 100, in bins of 150.
    let packings = (20..=56).step_by(2).map(|n| {
        let sizes = terrain::numbers(n, 81).into_iter().map(|size| format!("\n{}", size + 20));
        let text = format!("{n}\n150{}", String::from_iter(sizes));
        (format!("{n} items"), BinPacking::new(&bin_packing::file::read(&text).unwrap()[0]))
    });
    race("bin packing", packings);
}
