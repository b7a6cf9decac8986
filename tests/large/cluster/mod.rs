//! Runs on several processes, and on threads that stand in for them, over loopback.

mod children;
mod forwarder;
#[cfg(target_os = "linux")]
mod hosts;
mod network;

use crate::{by_state, chances, mix};
use serde::{Deserialize, Serialize};
use stagewise::engine::{Cluster, RunError};
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, Tally, WeightedMoves, rule, weighted_rule};
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::net::TcpListener;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

const SECRET: &str = "only the tests know this";

/// The ports are below those that the system gives to outgoing connections, so none takes them.
fn free_addresses(len: usize) -> Vec<String> {
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 10_000 + (std::process::id() % 100) as u16 * 200;
    let addresses =
        std::iter::repeat_with(|| format!("127.0.0.1:{}", first + TAKEN.fetch_add(1, Relaxed)));
    addresses.filter(|address| TcpListener::bind(address).is_ok()).take(len).collect()
}

fn together<T: Send>(len: usize, run: impl Fn(usize, Cluster) -> T + Sync) -> Vec<T> {
    let (addresses, run) = (&free_addresses(len), &run);
    thread::scope(|scope| {
        let start = |process| scope.spawn(move || run(process, Cluster::new(addresses, process)));
        (0..len).map(start).collect::<Vec<_>>().into_iter().map(|one| one.join().unwrap()).collect()
    })
}

#[test]
fn every_process_gets_the_result_of_one_to_the_last_digit() {
    let start = chances().tally(0..30_000).parallel();
    let expected: Vec<_> =
        start.clone().after(4).into_iter().filter(|(state, _)| state % 3 == 0).collect();
    for processes in [1, 2, 3] {
        let run = |_, cluster| {
            start.clone().after_on(4, |state| state % 3 == 0, &cluster, &Budget::new())
        };
        for result in together(processes, run) {
            assert!(Vec::from_iter(result.unwrap()) == expected, "{processes} processes");
        }
    }
}

#[test]
fn states_that_are_taken_in_groups_give_the_same_digits() {
    let start = stagewise::WeightedStepMoves::tally(crate::flips(), 0..70_000).parallel();
    let expected = Vec::from_iter(start.clone().after(3));
    for result in
        together(3, |_, cluster| start.clone().after_on(3, |_| true, &cluster, &Budget::new()))
    {
        assert!(Vec::from_iter(result.unwrap()) == expected);
    }
}

#[test]
fn no_digit_depends_on_the_rounds_that_the_budgets_need() {
    let fan = weighted_rule(|state: u64| {
        (0..40).map(move |to| ((state * 31 + to * to) % 40_009, crate::chance(to)))
    });
    let start = fan.tally(0..40_009).parallel();
    let expected = Vec::from_iter(start.clone().after(2));
    // A step's moves would take 38 MB.
    let run = |process, cluster| {
        let budget = Budget::new().with_memory([12_u64, 20, 16][process] << 20);
        let threads = rayon::ThreadPoolBuilder::new().num_threads(1 + process).build().unwrap();
        threads.install(|| start.clone().after_on(2, |_| true, &cluster, &budget))
    };
    for result in together(3, run) {
        assert!(Vec::from_iter(result.unwrap()) == expected);
    }
}

#[test]
fn counts_of_any_width_cross_between_processes() {
    for limbs in [1, 16] {
        // Only one process has the long count at first, and any sum makes it longer.
        let full = (BigUint::ONE << (64 * limbs)) - 1_u32;
        let starts = (1_000..40_000).map(|state| (state, BigUint::ONE)).chain([(0, full)]);
        let start = Tally::new(mix(), starts, ());
        let expected = by_state(start.clone().after(3));
        assert!(expected.iter().flatten().any(|count| count.bits() > 64 * limbs));
        let run = |_, cluster: Cluster| {
            start.clone().parallel().after_on(
                3,
                |_| true,
                &cluster.with_secret(SECRET),
                &Budget::new(),
            )
        };
        for result in together(2, run) {
            assert!(by_state(result.unwrap()) == expected, "{limbs} limbs");
        }
    }
}

thread_local!(static HASHES_OTHERWISE_FROM: Cell<u64> = const { Cell::new(u64::MAX) });

/// Its hash depends on the host, as that of a list of `usize` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Unportable(u64);

impl Hash for Unportable {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0 + u64::from(self.0 >= HASHES_OTHERWISE_FROM.get())).hash(hasher);
    }
}

#[test]
fn hosts_that_hash_otherwise_get_an_error() {
    // The first start hashes alike. In the second case all do, and only later states differ.
    for first_to_differ in [1, 30_000] {
        let run = |process, cluster| {
            let from = if process == 0 { u64::MAX } else { first_to_differ };
            let host = rayon::ThreadPoolBuilder::new()
                .start_handler(move |_| HASHES_OTHERWISE_FROM.set(from));
            host.build().unwrap().install(|| {
                let moves = rule(|Unportable(state)| crate::targets(state).map(Unportable));
                let start = moves.tally::<BigUint>((0..30_000).map(Unportable)).parallel();
                start.after_on(3, |_| true, &cluster, &Budget::new()).unwrap_err().to_string()
            })
        };
        for error in together(2, run) {
            assert!(error.contains("it hashes states otherwise"), "{error}");
        }
    }
}

#[test]
fn a_state_that_would_not_arrive_whole_is_an_error() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Forgetful(u64, #[serde(skip)] bool);

    let rare = rule(|Forgetful(state, _)| [Forgetful(state + 1, state % 1_000 == 500)]);
    let start = rare.tally::<bool>((0..40_000).map(|state| Forgetful(state, false))).parallel();
    for outcome in
        together(2, |_, cluster| start.clone().after_on(1, |_| false, &cluster, &Budget::new()))
    {
        assert!(outcome.unwrap_err().to_string().contains("does not read back equal"));
    }
}

#[test]
fn a_panic_reaches_its_caller_and_stops_the_others() {
    let run = |process, cluster| {
        let accept = |_: &u64| if process == 0 { panic!("the caller's own") } else { true };
        let run =
            || mix().tally::<BigUint>([5]).parallel().after_on(3, accept, &cluster, &Budget::new());
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).map_or_else(
            |panic| panic.downcast_ref::<&str>().unwrap().to_string(),
            |outcome| outcome.unwrap_err().to_string(),
        )
    };
    assert_eq!(
        together(2, run),
        ["the caller's own", "process 0 of the cluster has stopped: it has panicked"]
    );
}

#[test]
fn each_process_holds_about_its_share() {
    let start = mix().tally::<BigUint>(0..crate::STATES).parallel();
    let run = |_, cluster| {
        let budget = Budget::new().with_memory(3_000_000);
        start.clone().after_on(2, |&state| state == 1, &cluster, &budget).map(|last| last.total())
    };
    assert!(matches!(together(1, run)[0], Err(RunError::GaveUp(GaveUp::Memory { .. }))));
    assert_eq!(together(4, run), vec![Ok(start.clone().after(2).get(&1)); 4]);
}

#[test]
fn a_process_that_gives_up_or_disagrees_stops_them_all() {
    let run = |cluster: Cluster, start, budget: Budget| {
        let outcome =
            mix().tally::<BigUint>([start]).parallel().after_on(9, |_| true, &cluster, &budget);
        outcome.unwrap_err().to_string()
    };
    let errors = together(3, |process, cluster| {
        run(cluster, 5, Budget::new().with_steps(if process == 1 { 4 } else { 9 }))
    });
    assert!(
        errors.iter().all(|error| error.ends_with("gave up at the limit of 4 steps")),
        "{errors:?}"
    );
    let errors = together(2, |process, cluster| run(cluster, process as u64, Budget::new()));
    assert!(errors.iter().all(|error| error.ends_with("it has other starts")), "{errors:?}");

    let addresses = free_addresses(2);
    for process in [0, 1] {
        let alone = Cluster::new(&addresses, process).with_patience(Duration::ZERO);
        let missing = format!(
            "process {} of the cluster at {} did not start",
            1 - process,
            addresses[1 - process]
        );
        assert!(run(alone, 5, Budget::new()).starts_with(&missing));
    }
    assert!(run(Cluster::new(&addresses, 2), 5, Budget::new()).contains("has no address"));
}
