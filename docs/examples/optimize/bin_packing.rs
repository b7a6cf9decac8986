//! Bin packing: the fewest bins of one capacity that hold every item.
//!
//! ```sh
//! cargo run --release --features rayon,formats --example bin_packing -- FILE [SECONDS]
//! ```
//!
//! A file of BPPLIB has the number of sizes, the capacity and then each size, alone or with its
//! demand. One of OR-Library has several problems, and each gets the seconds. Sizes may have
//! decimals. The answer lists the sizes in each bin.

#[allow(dead_code, reason = "each program uses its own part")]
pub(crate) mod common;
#[path = "bin_packing/file.rs"]
pub(crate) mod file;

use common::Failure;
use common::set::Set;
use file::{Instance, MOST_ITEMS};
use stagewise::engine::Optimized;
use stagewise::weight::MinPlus;
use stagewise::{Budget, weighted_rule};
use std::io::Write;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packing<const WORDS: usize> {
    pub left: Set<WORDS>,
    /// The total size of those items, which spares the bound a sum.
    size_left: i64,
    /// What the open bin can still take.
    pub room: i64,
}

pub(crate) struct BinPacking<const WORDS: usize> {
    capacity: i64,
    /// The largest first.
    sizes: Vec<i64>,
    /// For each item, the first that is smaller.
    next_smaller: Vec<usize>,
    all: Set<WORDS>,
    /// The items of more than half a bin, no two of which go together.
    large: Set<WORDS>,
}

impl<const WORDS: usize> BinPacking<WORDS> {
    pub(crate) fn new(instance: &Instance) -> Self {
        let (capacity, mut sizes) = (instance.capacity, instance.sizes.clone());
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let first_smaller = |&size: &i64| sizes.partition_point(|&other| other >= size);
        let next_smaller = sizes.iter().map(first_smaller).collect();
        let large = Set::below(sizes.partition_point(|&size| 2 * size > capacity));
        Self { capacity, next_smaller, all: Set::below(sizes.len()), large, sizes }
    }

    pub(crate) fn start(&self) -> Packing<WORDS> {
        Packing { left: self.all, size_left: self.sizes.iter().sum(), room: 0 }
    }

    /// Puts an item in the open bin. Only if none fits does the largest open a new one, at a cost.
    pub(crate) fn moves(
        &self,
        Packing { left, size_left, room }: Packing<WORDS>,
    ) -> impl Iterator<Item = (Packing<WORDS>, i32)> {
        let fitting = left.first_from(self.sizes.partition_point(|&size| size > room));
        // At the start no bin is open, even for an item of size 0.
        let (first, room, cost) = match fitting.filter(|_| left != self.all) {
            Some(item) => (Some(item), room, 0),
            None => (left.first_from(0), self.capacity, 1),
        };
        // Items of one size are alike, so only the first of them is tried.
        let next =
            move |&item: &usize| left.first_from(self.next_smaller[item]).filter(|_| cost == 0);
        std::iter::successors(first, next).map(move |item| {
            let (left, size) = (left.without(item), self.sizes[item]);
            (Packing { left, size_left: size_left - size, room: room - size }, cost)
        })
    }

    /// The bins still to open, by the items' total size or by the large ones alone.
    pub(crate) fn fewest_to_open(&self, packing: &Packing<WORDS>) -> i32 {
        let by_size = (packing.size_left - packing.room + self.capacity - 1) / self.capacity;
        let takes_a_large = 2 * packing.room > self.capacity;
        let by_large = packing.left.count_shared(&self.large) as i32 - i32::from(takes_a_large);
        by_large.max(by_size as i32).max(0)
    }

    pub(crate) fn solve(
        &self,
        budget: &Budget,
    ) -> Result<Optimized<Packing<WORDS>, MinPlus<i32>>, Failure> {
        let packings =
            weighted_rule(|at| self.moves(at).map(|(to, bins)| (to, MinPlus::new(bins))));
        let found = packings
            .tally([self.start()])
            .optimize(|packing| packing.left.is_empty())
            .with_bound(|packing| MinPlus::new(self.fewest_to_open(packing)))
            .with_dominance(|packing| packing.left, |a, b| a.room >= b.room)
            .run(budget)?;
        Ok(found)
    }
}

fn pack<const WORDS: usize>(instance: &Instance, budget: &Budget) -> Result<String, Failure> {
    let found = BinPacking::<WORDS>::new(instance).solve(budget)?;
    let mut answer = found.to_string();
    for (step, hop) in found.path().iter().flat_map(|path| path.states().windows(2)).enumerate() {
        let size = hop[0].size_left - hop[1].size_left;
        answer.push(if step == 0 || size > hop[0].room { '\n' } else { ' ' });
        answer += &instance.unit.show(size.try_into()?);
    }
    Ok(answer)
}

pub(crate) fn answer(text: &str, timeout: Duration, out: &mut dyn Write) -> Result<(), Failure> {
    for instance in file::read(text)? {
        let pack = match instance.sizes.len() {
            ..=128 => pack::<2>,
            129..=1_024 => pack::<16>,
            _ => pack::<{ MOST_ITEMS / 64 }>,
        };
        let answer = pack(&instance, &Budget::new().with_timeout(timeout))?;
        match instance.name {
            Some(name) => writeln!(out, "{name}: {answer}")?,
            None => writeln!(out, "{answer}")?,
        }
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::run(answer)
}
