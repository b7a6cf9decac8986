//! Decision processes of 100,000 states or more, and how chains and processes grow with their size.
//!
//! The peers, Storm and `quantecon`, are not Rust crates, so this prints our own times and values. Each
//! time includes listing the actions of every state.

mod support;

use stagewise::engine::Actions;
use stagewise::{Budget, decision_process, weighted_rule};
use std::fmt::Debug;
use std::hash::Hash;
use support::{is_wanted, time};

const TOLERANCE: f64 = 1e-6;
const SIDE: i32 = 330;
const HEADINGS: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn solve<S: Clone + Eq + Hash + Debug, A>(
    name: &str,
    (start, discount): (S, f64),
    list: impl Fn(S, &mut Actions<S, A>),
) {
    if is_wanted(name) {
        let process = decision_process(list).with_discount(discount);
        let (policy, took) =
            time(|| process.value_iteration([start.clone()], TOLERANCE, &Budget::new()).unwrap());
        let (states, value) = (policy.iter().len(), policy.value(&start).unwrap());
        println!("{name:<24} {states:>9} states {:>8.3} s   {value:.9}", took.as_secs_f64());
    }
}

fn step((x, y): (i32, i32), heading: usize) -> (i32, i32) {
    let (dx, dy) = HEADINGS[heading % 4];
    ((x + dx).clamp(0, SIDE - 1), (y + dy).clamp(0, SIDE - 1))
}

/// One cell in `among` is marked, and neither of the two corners.
fn is_marked((x, y): (i32, i32), among: i32) -> bool {
    (x * x * 7 + y * y * 13 + x * y * 5 + x * 3 + y + 1) % 1009 % among == 0
}

fn grids() {
    const GOAL: (i32, i32) = (SIDE - 1, SIDE - 1);
    solve("lake", ((0, 0), 1.0), |at, actions| {
        for heading in (0..4).filter(|_| at != GOAL && !is_marked(at, 10)) {
            let slips = [(0, 0.9), (1, 0.05), (3, 0.05)];
            let slips = slips.map(|(turn, chance)| (step(at, heading + turn), chance));
            actions.add(heading, slips.map(|(to, chance)| (to, chance, f64::from(to == GOAL))));
        }
    });
    solve("maze", ((0, 0), 1.0), |at, actions| {
        actions.minimize();
        let cost = if is_marked(at, 4) { 10.0 } else { 1.0 };
        for heading in (0..4).filter(|_| at != GOAL) {
            let slips = [(0, 0.8), (1, 0.1), (3, 0.1)];
            actions.add(heading, slips.map(|(turn, it)| (step(at, heading + turn), it, cost)));
        }
    });
    // One server for two queues, of which the second costs more to keep waiting.
    solve("queues", ((0, 0), 0.99), |(x, y), actions| {
        actions.minimize();
        let cost = f64::from(x + 2 * y) / 100.0;
        for (served, rate) in [(0, 0.55), (3, 0.35)] {
            let events = [(2, 0.25), (1, 0.2), (served, rate)];
            let events = events.map(|(heading, chance)| (step((x, y), heading), chance, cost));
            actions.add(served, events.into_iter().chain([((x, y), 0.55 - rate, cost)]));
        }
    });
}

fn tangle() {
    const STATES: u64 = 100_003;
    solve("tangle", (0, 0.95), |at: u64, actions| {
        for action in 0..4 {
            let reward = ((at * 31 + action * 17) % 101) as f64 / 100.0;
            let to = |way: u64| (at * (3 + 8 * action + 2 * way) + 5 * action + way + 1) % STATES;
            actions
                .add(action, [(0, 0.5), (1, 0.3), (2, 0.2)].map(|(way, it)| (to(way), it, reward)));
        }
    });
}

fn pigs() {
    // The turns that one player needs to reach a score.
    const SCORE: u32 = 500;
    solve("solitaire", ((0, 0), 1.0), |(banked, turn): (u32, u32), actions| {
        actions.minimize();
        if banked + turn < SCORE {
            let throws = (2..=6).map(|face| ((banked, turn + face), 1.0 / 6.0, 0.0));
            actions.add("throw", throws.chain([((banked, 0), 1.0 / 6.0, 1.0)]));
            actions.add("hold", [((banked + turn, 0), 1.0, 1.0)]);
        }
    });
    const GOAL: u8 = 100;
    solve("pig", ((0, 0, 0, true), 1.0), |(own, other, turn, is_first), actions| {
        if own + turn >= GOAL {
            return;
        }
        if !is_first {
            actions.minimize();
        }
        let win = |face: u8| f64::from(is_first && own + turn + face >= GOAL);
        let throws =
            (2..=6).map(|face| ((own, other, turn + face, is_first), 1.0 / 6.0, win(face)));
        actions.add("throw", throws.chain([((other, own, 0, !is_first), 1.0 / 6.0, 0.0)]));
        actions.add("hold", [((other, own + turn, 0, !is_first), 1.0, 0.0)]);
    });
}

fn growth() {
    for len in [100, 1_000, 10_000, 100_000] {
        solve("ruin", (len / 2, 1.0), |coins: u32, actions| {
            if !coins.is_multiple_of(len) {
                let win = (coins + 1, 0.5, f64::from(coins + 1 == len));
                actions.add((), [win, (coins - 1, 0.5, 0.0)]);
            }
        });
    }
    for leaves in [20_000, 200_000, 2_000_000].into_iter().filter(|_| is_wanted("hub")) {
        let star = weighted_rule(|at: u32| {
            let (targets, chance) =
                if at == 0 { (1..=leaves, 1.0 / f64::from(leaves)) } else { (0..=0, 1.0) };
            targets.map(move |to| (to, chance))
        });
        let (shares, took) = time(|| star.tally([0]).stationary(&Budget::new()).unwrap());
        println!(
            "{:<24} {leaves:>9} leaves {:>8.3} s   {:.9}",
            "hub",
            took.as_secs_f64(),
            shares.get(&0)
        );
    }
}

fn main() {
    grids();
    tangle();
    pigs();
    growth();
}
