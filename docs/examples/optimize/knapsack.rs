//! The 0-1 knapsack: the most valuable items that fit.
//!
//! ```sh
//! cargo run --release --features formats --example knapsack -- FILE [SECONDS]
//! ```
//!
//! The file has the number of items and the capacity, and then each item's value and weight. A
//! last line of zeros and ones, in which some collections give a solution, is passed over. In
//! Jooken's files, each item starts with an id and the capacity comes last. Numbers may have
//! decimals. The answer lists the items by their ids, or else numbers them from 1.

#[allow(dead_code, reason = "each program uses its own part")]
mod common;
#[path = "knapsack/file.rs"]
pub(crate) mod file;

use common::Failure;
use file::{Instance, Item};
use stagewise::engine::Optimized;
use stagewise::weight::MaxPlus;
use stagewise::{Budget, weighted_rule};
use std::cmp::Ordering;
use std::io::Write;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packing {
    /// The items before this one have been taken or left.
    pub next: usize,
    pub room: i64,
}

pub(crate) struct Knapsack {
    capacity: i64,
    /// The most value for their weight first.
    items: Vec<Item>,
    /// The value and the weight of the first 0, 1, 2, … items together.
    totals: Vec<(i64, i64)>,
    /// Rooms that differ only in so many low bits are compared for dominance.
    pub band_bits: u32,
}

impl Knapsack {
    pub(crate) fn new(Instance { capacity, mut items, .. }: Instance) -> Self {
        items.sort_by(by_value_for_weight);
        let mut totals = vec![(0, 0)];
        for (i, item) in items.iter().enumerate() {
            totals.push((totals[i].0 + item.value, totals[i].1 + item.weight));
        }
        Self { capacity, band_bits: band_bits(&items), items, totals }
    }

    pub(crate) fn start(&self) -> Packing {
        Packing { next: 0, room: self.capacity }
    }

    pub(crate) fn is_done(&self, packing: &Packing) -> bool {
        packing.next == self.items.len()
    }

    /// Leaves the next item, or takes it and gains its value.
    pub(crate) fn moves(
        &self,
        Packing { next, room }: Packing,
    ) -> impl Iterator<Item = (Packing, i64)> {
        let choices =
            self.items.get(next).into_iter().flat_map(|item| [(0, 0), (item.value, item.weight)]);
        let choices = choices.filter(move |&(_, weight)| weight <= room);
        choices.map(move |(value, weight)| (Packing { next: next + 1, room: room - weight }, value))
    }

    /// Dantzig's bound: the best items that fit, and a part of the first that does not.
    pub(crate) fn most_to_gain(&self, packing: &Packing) -> i64 {
        let (value_before, weight_before) = self.totals[packing.next];
        let full = weight_before + packing.room;
        let whole = self.totals.partition_point(|&(_, weight)| weight <= full) - 1;
        let (value, weight) = self.totals[whole];
        let part = self.items.get(whole).map_or(0, |item| {
            (i128::from(full - weight) * i128::from(item.value) / i128::from(item.weight)) as i64
        });
        value - value_before + part
    }

    pub(crate) fn dominance_key(&self, packing: &Packing) -> (usize, i64) {
        (packing.next, packing.room >> self.band_bits)
    }

    pub(crate) fn solve(
        &self,
        budget: &Budget,
    ) -> Result<Optimized<Packing, MaxPlus<i64>>, Failure> {
        let packings =
            weighted_rule(|at| self.moves(at).map(|(to, value)| (to, MaxPlus::new(value))));
        let found = packings
            .tally([self.start()])
            .optimize(|packing| self.is_done(packing))
            .with_bound(|packing| MaxPlus::new(self.most_to_gain(packing)))
            .with_dominance(|packing| self.dominance_key(packing), |a, b| a.room >= b.room)
            .run(budget)?;
        Ok(found)
    }
}

/// A packing is tested against all that share its key, and those that beat it mostly have little
/// more room. So a key is a band of rooms, about a thirtieth as wide as an item's weight.
fn band_bits(items: &[Item]) -> u32 {
    let weighty = &items[items.partition_point(|item| item.weight == 0)..];
    // In a subset sum, more room always means less value, so no test would succeed.
    if weighty.windows(2).all(|pair| by_value_for_weight(&pair[0], &pair[1]).is_eq()) {
        return 0;
    }
    let mean = weighty.iter().map(|item| item.weight).sum::<i64>() / weighty.len() as i64;
    (mean / 30).max(1).ilog2()
}

/// The most value for their weight first, and before them the items that weigh nothing.
fn by_value_for_weight(a: &Item, b: &Item) -> Ordering {
    let cross = |a: &Item, b: &Item| i128::from(a.value) * i128::from(b.weight);
    (a.weight > 0).cmp(&(b.weight > 0)).then(cross(b, a).cmp(&cross(a, b)))
}

pub(crate) fn answer(text: &str, timeout: Duration, out: &mut dyn Write) -> Result<(), Failure> {
    let instance = file::read(text)?;
    let (unit, problem) = (instance.unit_of_value, Knapsack::new(instance));
    let found = problem.solve(&Budget::new().with_timeout(timeout))?;
    writeln!(out, "{}", common::verdict(&found, unit)?)?;
    if let Some(path) = found.path() {
        let taken = problem.items.iter().zip(path.choices()).filter(|&(_, &choice)| choice == 1);
        let mut ids = Vec::from_iter(taken.map(|(item, _)| item.id));
        ids.sort_unstable();
        writeln!(out, "{}", Vec::from_iter(ids.iter().map(usize::to_string)).join(" "))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::run(answer)
}
