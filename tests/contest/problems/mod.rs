//! Problems of AtCoder's Educational DP Contest (by letter), CSES and Advent of Code, restated.
//!
//! Each makes an input as large as its problem allows, and hands a judge two solutions: the rule
//! that a newcomer would write, and the loop that a contestant would.

mod bitmasks;
mod chances;
mod games;
mod graphs;
mod grids;
mod knapsacks;
mod sequences;
mod trees;

pub use {
    bitmasks::*, chances::*, games::*, graphs::*, grids::*, knapsacks::*, sequences::*, trees::*,
};

use stagewise::weight::{MaxPlus, MinPlus, Mod};
use stagewise::{Budget, GaveUp};
use std::ops::RangeInclusive;

macro_rules! each_problem {
    ($use:ident) => {
        $use! {
            frogs, vacation, knapsack_by_weight, knapsack_by_value, common_subsequence,
            longest_path, grid_paths, heads, sushi, stones, deque, candies, slimes, matching,
            independent_set, long_walks, digit_sums, permutations, grouping, subtrees, tower,
            sparse_grid_paths, edit_distance, fewest_coins, coin_sequences, coin_sets, crucible
        }
    };
}
pub(crate) use each_problem;

pub type Judge<'a> =
    &'a mut dyn FnMut(&str, &dyn Fn() -> Result<Answer, GaveUp>, &dyn Fn() -> Answer);

const PRIME: u64 = 1_000_000_007;
type Count = Mod<PRIME>;

static BUDGET: Budget = Budget::new();

#[derive(Debug)]
pub enum Answer {
    None,
    Whole(i128),
    Real(f64),
}

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a == b,
            (Self::Real(a), Self::Real(b)) => (a - b).abs() < 1e-9 * b.abs(),
            // Every input here has an answer.
            _ => false,
        }
    }
}

fn whole(number: impl TryInto<i128>) -> Answer {
    number.try_into().map_or(Answer::None, Answer::Whole)
}

fn least<T: stagewise::weight::Cost + Into<i128>>(cost: MinPlus<T>) -> Result<Answer, GaveUp> {
    Ok(cost.get()?.map_or(Answer::None, whole))
}

fn most<T: stagewise::weight::Cost + Into<i128>>(gain: MaxPlus<T>) -> Result<Answer, GaveUp> {
    Ok(gain.get()?.map_or(Answer::None, whole))
}

#[inline]
fn add_mod(a: u64, b: u64) -> u64 {
    if a + b >= PRIME { a + b - PRIME } else { a + b }
}

/// The same inputs in every run, from Knuth's 64-bit congruential generator.
struct Inputs(u64);

impl Inputs {
    fn number(&mut self, range: RangeInclusive<u64>) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        std::hint::black_box(range.start() + (self.0 >> 24) % (range.end() - range.start() + 1))
    }

    fn index(&mut self, len: usize) -> usize {
        self.number(0..=len as u64 - 1) as usize
    }

    fn list(&mut self, len: usize, range: RangeInclusive<u64>) -> Vec<u64> {
        (0..len).map(|_| self.number(range.clone())).collect()
    }

    fn sizes(&mut self, len: usize, most: usize) -> Vec<usize> {
        (0..len).map(|_| 1 + self.index(most)).collect()
    }
}
