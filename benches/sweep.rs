//! Sweeps beside an array loop over the same moves, and beside a recursion with a `hashbrown` memo.

mod support;

use hashbrown::HashMap;
use stagewise::weight::{MinPlus, Mod};
use stagewise::{Budget, Rule, rule, weighted_rule};
use std::fmt::Debug;
use std::hash::Hash;
use std::hint::black_box;
use support::race;

const PRIME: u64 = 1_000_000_007;

fn numbers(len: usize, below: u64) -> Vec<u64> {
    (1..=len as u64)
        .map(|n| (n.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20) % 99_991 % below)
        .collect()
}

/// Races the least cost from `start` to `goal`, the last of the `len` states that `index` numbers.
fn race_costs<S: Copy + Eq + Hash + Debug, I: Iterator<Item = (S, u64)>>(
    name: &str,
    (start, goal): (S, S),
    moves: impl Fn(S) -> I + Copy,
    (index, state): (impl Fn(S) -> usize, impl Fn(usize) -> S),
    dense: impl Fn() -> MinPlus<u64>,
) {
    race(&format!("dense sweep, {name} / array loop"), dense, || {
        let mut cost = vec![u64::MAX; index(goal) + 1];
        cost[index(start)] = 0;
        for slot in 0..cost.len() {
            let so_far = cost[slot];
            if so_far != u64::MAX {
                for (to, more) in moves(state(slot)) {
                    cost[index(to)] = cost[index(to)].min(so_far + more);
                }
            }
        }
        MinPlus::new(cost[index(goal)])
    });

    fn least<S: Copy + Eq + Hash, I: Iterator<Item = (S, u64)>>(
        from: S,
        moves: &impl Fn(S) -> I,
        memo: &mut HashMap<S, u64, foldhash::fast::FixedState>,
    ) -> u64 {
        if let Some(&known) = memo.get(&from) {
            return known;
        }
        let cost = moves(from).map(|(to, more)| more + least(to, moves, memo)).min().unwrap_or(0);
        memo.insert(from, cost);
        cost
    }
    let costs = weighted_rule(|from| moves(from).map(|(to, cost)| (to, MinPlus::new(cost))));
    race(
        &format!("hashed sweep, {name} / memo"),
        || costs.tally([start]).sweep(&Budget::new()).unwrap().get(&goal),
        || MinPlus::new(least(start, &moves, &mut HashMap::default())),
    );
}

fn frog(reach: usize) {
    let (height, budget) = (&numbers(100_000, 10_000), &Budget::new());
    let (n, reach) = (height.len(), black_box(reach));
    let hops =
        |i: usize| (i + 1..n.min(i + reach + 1)).map(move |j| (j, height[i].abs_diff(height[j])));
    race_costs(&format!("frog, {reach} hops"), (0, n - 1), hops, (|i| i, |i| i), || {
        let costs = weighted_rule(|i| hops(i).map(|(j, cost)| (j, MinPlus::new(cost))));
        costs.tally([0]).dense(n, budget).unwrap().sweep(budget).unwrap().get(&(n - 1))
    });
}

fn edit_distance() {
    let (letters, budget, n) = (numbers(2_000, 4), &Budget::new(), 1_000);
    let (a, b) = letters.split_at(n);
    let edits = |(i, j): (usize, usize)| {
        let replace = (i < n && j < n).then(|| ((i + 1, j + 1), u64::from(a[i] != b[j])));
        (replace.into_iter().chain((i < n).then_some(((i + 1, j), 1))))
            .chain((j < n).then_some(((i, j + 1), 1)))
    };
    let numbering = (|(i, j)| i * (n + 1) + j, |slot| (slot / (n + 1), slot % (n + 1)));
    race_costs("edit distance", ((0, 0), (n, n)), edits, numbering, || {
        let costs = weighted_rule(|at| edits(at).map(|(to, cost)| (to, MinPlus::new(cost))));
        let table = costs.tally([(0, 0)]).dense_grid([n + 1; 2], budget).unwrap();
        table.sweep(budget).unwrap().get(&(n, n))
    });
}

fn coin_sequences() {
    let (coins, budget, sum) = (&numbers(20, 5_000), &Budget::new(), 300_000);
    let pay =
        |owed: usize| coins.iter().filter_map(move |&coin| owed.checked_sub(coin as usize + 1));
    let start = rule(pay).tally::<Mod<PRIME>>([sum]);
    let dense =
        || start.clone().dense(sum + 1, budget).unwrap().sweep(budget).unwrap().get(&0).get();
    race("dense sweep, coins / array loop", dense, || {
        let mut ways = vec![0_u64; sum + 1];
        ways[sum] = 1;
        for owed in (0..=sum).rev() {
            let here = ways[owed];
            pay(owed).for_each(|left| {
                ways[left] = (ways[left] + here).min((ways[left] + here).wrapping_sub(PRIME))
            });
        }
        ways[0]
    });

    fn ways(
        owed: usize,
        coins: &[u64],
        memo: &mut HashMap<usize, u64, foldhash::fast::FixedState>,
    ) -> u64 {
        if let Some(&known) = memo.get(&owed) {
            return known;
        }
        let rests = coins.iter().filter_map(|&coin| owed.checked_sub(coin as usize + 1));
        let count =
            (u64::from(owed == 0) + rests.map(|left| ways(left, coins, memo)).sum::<u64>()) % PRIME;
        memo.insert(owed, count);
        count
    }
    let memo = || ways(sum, coins, &mut HashMap::default());
    race("hashed sweep, coins / memo", || start.sweep(budget).unwrap().get(&0).get(), memo);
    let ranked =
        || start.sweep_by(|&owed| sum - owed, |&owed| owed == 0, budget).unwrap().total().get();
    race("ranked sweep, coins / memo", ranked, memo);
}

fn main() {
    let races = || {
        frog(2);
        frog(100);
        edit_distance();
        coin_sequences();
    };
    // The memos recurse as deep as their longest path.
    std::thread::Builder::new().stack_size(1 << 28).spawn(races).unwrap().join().unwrap();
}
