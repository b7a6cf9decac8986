//! Times calls that range from nanoseconds to seconds beside their peers, in turns.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

const TIME_FOR_A_RACE: Duration = Duration::from_millis(150);
const FEWEST_ROUNDS: usize = 5;
/// A call that is shorter than this is timed in batches, so that the clock's own cost is lost.
const SHORTEST_BATCH: f64 = 200e-6;

/// Whether the name holds every word of the command line.
pub fn is_wanted(name: &str) -> bool {
    std::env::args().skip(1).all(|word| name.contains(&word))
}

/// The mean time of a call, in seconds.
pub fn seconds<T>(calls: u32, work: impl Fn() -> T) -> f64 {
    let started = Instant::now();
    (0..calls).for_each(|_| drop(black_box(work())));
    started.elapsed().as_secs_f64() / f64::from(calls)
}

/// Prints each side's median time and their ratio, once their answers are seen to agree.
pub fn race<T: PartialEq + Debug>(name: &str, ours: impl Fn() -> T, peer: impl Fn() -> T) {
    if !is_wanted(name) {
        return;
    }
    assert_eq!(ours(), peer(), "{name}: the answers differ");
    let calls: u32 = (SHORTEST_BATCH / seconds(1, &ours)).clamp(1.0, 1e4) as u32;
    let (mut rounds, started): (Vec<[f64; 2]>, Instant) = (Vec::new(), Instant::now());
    while started.elapsed() < TIME_FOR_A_RACE || rounds.len() < FEWEST_ROUNDS {
        rounds.push([seconds(calls, &ours), seconds(calls, &peer)]);
    }
    let [ours, peer] = [0, 1].map(|side| {
        rounds.sort_by(|one, other| one[side].total_cmp(&other[side]));
        Duration::from_secs_f64(rounds[rounds.len() / 2][side])
    });
    println!("{name:<76} {ours:>9.2?} {peer:>9.2?} {:>7.2}x", peer.div_duration_f64(ours));
}
