//! The 0-1 knapsack: the most valuable items that fit.
//!
//! ```sh
//! cargo run --release --features formats --example knapsack -- FILE [SECONDS]
//! ```
//!
//! The file has the number of items and the capacity, and then each item's value and weight. A
//! last line of zeros and ones, in which some collections give a solution, is passed over. The
//! answer numbers the items from 1.

#[allow(dead_code, reason = "each program uses its own part")]
mod common;

use common::{Failure, Numbers};
use stagewise::engine::Optimized;
use stagewise::weight::MaxPlus;
use stagewise::{Budget, weighted_rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packing {
    /// The items before this one have been taken or left.
    pub next: usize,
    pub room: i64,
}

struct Item {
    number: usize,
    value: i64,
    weight: i64,
}

pub(crate) struct Knapsack {
    capacity: i64,
    /// The most value for their weight first.
    items: Vec<Item>,
    /// The value and the weight of the first 0, 1, 2, … items together.
    totals: Vec<(i64, i64)>,
}

impl Knapsack {
    pub(crate) fn parse(text: &str) -> Result<Self, Failure> {
        const MOST: i64 = 1_000_000_000;
        let mut numbers = Numbers::new(text);
        let n = numbers.read("the number of items", 0..=MOST as usize)?;
        let capacity = numbers.read("the capacity", 0..=MOST * MOST)?;
        let mut items = Vec::new();
        for number in 1..=n {
            let value = numbers.read("an item's value", 0..=MOST)?;
            items.push(Item { number, value, weight: numbers.read("an item's weight", 1..=MOST)? });
        }
        for _ in 0..if numbers.is_empty() { 0 } else { n } {
            numbers.read("the end of the file, or a digit of a solution", 0..=1)?;
        }
        numbers.finish()?;

        items.sort_by(|a, b| (b.value * a.weight).cmp(&(a.value * b.weight)));
        let mut totals = vec![(0, 0)];
        for (i, item) in items.iter().enumerate() {
            totals.push((totals[i].0 + item.value, totals[i].1 + item.weight));
        }
        Ok(Self { capacity, items, totals })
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
        let part =
            self.items.get(whole).map_or(0, |item| (full - weight) * item.value / item.weight);
        value - value_before + part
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
            .with_dominance(|packing| packing.next, |a, b| a.room >= b.room)
            .run(budget)?;
        Ok(found)
    }
}

fn answer(text: &str, budget: &Budget) -> Result<String, Failure> {
    let problem = Knapsack::parse(text)?;
    let found = problem.solve(budget)?;
    let Some(path) = found.path() else { return Ok(found.to_string()) };
    let taken = problem.items.iter().zip(path.choices()).filter(|&(_, &choice)| choice == 1);
    let mut taken = Vec::from_iter(taken.map(|(item, _)| item.number));
    taken.sort_unstable();
    Ok(format!("{found}\n{}", Vec::from_iter(taken.iter().map(usize::to_string)).join(" ")))
}

fn main() -> std::process::ExitCode {
    common::run(answer)
}

#[test]
fn the_best_packing_agrees_with_a_table_of_capacities() {
    let mut random = common::random();
    for n in 0..40 {
        let capacity = random(400) as usize;
        let items = Vec::from_iter((0..n).map(|_| 1 + random(50)).map(|w| (w + w % 7, w as usize)));
        let mut best = vec![0; capacity + 1];
        let mut text = format!("{n} {capacity}");
        for &(value, weight) in &items {
            text += &format!("\n{value} {weight}");
            (weight..=capacity)
                .rev()
                .for_each(|room| best[room] = best[room].max(best[room - weight] + value));
        }
        let answer = answer(&text, &Budget::new()).unwrap();
        let (verdict, taken) = answer.split_once('\n').unwrap();
        assert_eq!(verdict, format!("{}, optimal", best[capacity]));
        let taken =
            taken.split_whitespace().map(|number| items[number.parse::<usize>().unwrap() - 1]);
        let (value, weight) = taken.fold((0, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1));
        assert!(value == best[capacity] && weight <= capacity);
    }
}
