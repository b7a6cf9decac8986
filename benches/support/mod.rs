//! Times two ways to one answer in turns, and prints their ratio.
//!
//! Taking turns lets both sides meet the same noise, which separate runs would not. The answers
//! are compared too, so neither side can skip its work.
#![allow(dead_code, reason = "each benchmark uses its own part")]

#[path = "../../tests/support/corpus.rs"]
pub mod corpus;
pub mod dominoes;
pub mod tdzdd;
pub mod terrain;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

const TIME_FOR_A_RACE: Duration = Duration::from_secs(2);
const FEWEST_ROUNDS: usize = 7;

/// Whether the words after `cargo bench --` ask for this race. With none, all are wanted.
pub fn is_wanted(name: &str) -> bool {
    let filters: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}

pub fn time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    let answer: T = black_box(work());
    (answer, started.elapsed())
}

pub fn median(times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

pub fn report(name: &str, ours: Duration, peer: Duration) {
    let ratio: f64 = peer.as_secs_f64() / ours.as_secs_f64();
    println!("{name:<62} ours {ours:>9.2?}   peer {peer:>9.2?}   {ratio:>8.2}x");
}

/// Prints each side's median time, and how many times faster ours is.
pub fn race<T: PartialEq + Debug>(name: &str, ours: impl FnMut() -> T, peer: impl FnMut() -> T) {
    race_by(name, (ours, |answer| answer), (peer, |answer| answer));
}

/// A race in which each side has a second, untimed function that makes its answer comparable.
pub fn race_by<A, B, T: PartialEq + Debug>(
    name: &str,
    (mut ours, digest_ours): (impl FnMut() -> A, impl Fn(A) -> T),
    (mut peer, digest_peer): (impl FnMut() -> B, impl Fn(B) -> T),
) {
    if !is_wanted(name) {
        return;
    }
    let (mut our_times, mut peer_times): (Vec<Duration>, Vec<Duration>) = (Vec::new(), Vec::new());
    let started = Instant::now();
    while started.elapsed() < TIME_FOR_A_RACE || peer_times.len() < FEWEST_ROUNDS {
        let (expected, peer_time) = time(&mut peer);
        let expected: T = digest_peer(expected);
        peer_times.push(peer_time);
        for _ in 0..3 {
            let (answer, our_time) = time(&mut ours);
            assert_eq!(digest_ours(answer), expected, "{name}: the answers differ");
            our_times.push(our_time);
        }
    }
    report(name, median(&mut our_times), median(&mut peer_times));
}

/// Runs `work` on this many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
