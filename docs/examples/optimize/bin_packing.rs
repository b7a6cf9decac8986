//! Bin packing: the fewest bins of one capacity that hold every item.
//!
//! ```sh
//! cargo run --release --features rayon,formats --example bin_packing -- FILE [SECONDS]
//! ```
//!
//! The file has the number of items, the capacity and then each item's size, as those of BPPLIB
//! do. The answer lists the sizes in each bin.

#[allow(dead_code, reason = "each program uses its own part")]
mod common;

use common::{Failure, Numbers, Set, members};
use stagewise::engine::Optimized;
use stagewise::weight::MinPlus;
use stagewise::{Budget, weighted_rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packing {
    pub left: Set,
    /// What the open bin can still take.
    pub room: i32,
}

pub(crate) struct BinPacking {
    capacity: i32,
    /// The largest first.
    sizes: Vec<i32>,
    /// The items of more than half a bin, no two of which go together.
    large: Set,
}

impl BinPacking {
    pub(crate) fn parse(text: &str) -> Result<Self, Failure> {
        let mut numbers = Numbers::new(text);
        let n = numbers.read("the number of items", 1..=Set::BITS)?;
        let capacity = numbers.read("the capacity", 1..=10_000_000)?;
        let sizes = (0..n).map(|_| numbers.read("an item's size", 1..=capacity));
        let mut sizes: Vec<i32> = sizes.collect::<Result<_, _>>()?;
        numbers.finish()?;
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let large = (0..sizes.len()).filter(|&item| 2 * sizes[item] > capacity);
        Ok(Self { capacity, large: large.map(|item| 1 << item).sum(), sizes })
    }

    pub(crate) fn start(&self) -> Packing {
        Packing { left: Set::MAX >> (Set::BITS as usize - self.sizes.len()), room: 0 }
    }

    /// Puts an item in the open bin. Only if none fits does the largest open a new one, at a cost.
    pub(crate) fn moves(
        &self,
        Packing { left, room }: Packing,
    ) -> impl Iterator<Item = (Packing, i32)> {
        let too_large = self.sizes.partition_point(|&size| size > room) as u32;
        let (items, room, cost) = match left & Set::MAX.unbounded_shl(too_large) {
            0 => (left & left.wrapping_neg(), self.capacity, 1),
            fitting => (fitting, room, 0),
        };
        members(items).map(move |item| {
            (Packing { left: left ^ 1 << item, room: room - self.sizes[item] }, cost)
        })
    }

    /// The bins still to open, by the items' total size or by the large ones alone.
    pub(crate) fn fewest_to_open(&self, &Packing { left, room }: &Packing) -> i32 {
        let total: i32 = members(left).map(|item| self.sizes[item]).sum();
        let by_size = (total - room + self.capacity - 1) / self.capacity;
        let by_large =
            (left & self.large).count_ones() as i32 - i32::from(2 * room > self.capacity);
        by_size.max(by_large)
    }

    pub(crate) fn solve(
        &self,
        budget: &Budget,
    ) -> Result<Optimized<Packing, MinPlus<i32>>, Failure> {
        let packings =
            weighted_rule(|at| self.moves(at).map(|(to, bins)| (to, MinPlus::new(bins))));
        let found = packings
            .tally([self.start()])
            .optimize(|packing| packing.left == 0)
            .with_bound(|packing| MinPlus::new(self.fewest_to_open(packing)))
            .with_dominance(|packing| packing.left, |a, b| a.room >= b.room)
            .run(budget)?;
        Ok(found)
    }
}

fn answer(text: &str, budget: &Budget) -> Result<String, Failure> {
    let problem = BinPacking::parse(text)?;
    let found = problem.solve(budget)?;
    let mut answer = found.to_string();
    for hop in found.path().iter().flat_map(|path| path.states().windows(2)) {
        let size = problem.sizes[(hop[0].left ^ hop[1].left).trailing_zeros() as usize];
        answer += &format!("{}{size}", if size > hop[0].room { '\n' } else { ' ' });
    }
    Ok(answer)
}

fn main() -> std::process::ExitCode {
    common::run(answer)
}

#[test]
fn the_fewest_bins_agree_with_every_partition() {
    let mut random = common::random();
    for n in (1..=9).cycle().take(60) {
        let mut sizes = Vec::from_iter((0..n).map(|_| 15 + random(50)));
        let total = |set: usize| members(set as Set).map(|item| sizes[item]).sum::<u64>();
        let mut fewest = vec![0];
        for set in 1..1 << n {
            let bins = (1..=set).filter(|&bin| bin & set == bin && total(bin) <= 100);
            fewest.push(bins.map(|bin| fewest[set ^ bin] + 1).min().unwrap());
        }
        let text = sizes.iter().fold(format!("{n}\n100"), |text, size| format!("{text}\n{size}"));
        let answer = answer(&text, &Budget::new()).unwrap();
        let (verdict, bins) = answer.split_once('\n').unwrap();
        let read =
            |bin: &str| Vec::from_iter(bin.split(' ').map(|size| size.parse::<u64>().unwrap()));
        let bins = Vec::from_iter(bins.lines().map(read));
        assert_eq!(
            (verdict, bins.len()),
            (&*format!("{}, optimal", bins.len()), fewest[(1 << n) - 1])
        );
        assert!(bins.iter().all(|bin| bin.iter().sum::<u64>() <= 100));
        let mut packed = bins.concat();
        packed.sort_unstable();
        sizes.sort_unstable();
        assert_eq!(packed, sizes);
    }
}
