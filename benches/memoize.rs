//! `memoize` beside hand-written recursions with a `hashbrown` memo.

mod support;

use hashbrown::HashMap;
use stagewise::{Budget, memoize};
use support::race;
use support::terrain::numbers;

type Table<K> = HashMap<K, u64, foldhash::fast::FixedState>;

/// Races one recurrence, in which `$get!(key)` is the value of a subproblem, written both ways.
macro_rules! race_recurrence {
    ($name:expr, $input:expr, $root:expr, |$data:ident: $Data:ty, $key:tt: $Key:ty, $get:ident| $body:block) => {{
        fn by_hand($data: &$Data, key: $Key, table: &mut Table<$Key>) -> u64 {
            if let Some(&value) = table.get(&key) {
                return value;
            }
            macro_rules! $get {
                ($other:expr) => {
                    by_hand($data, $other, table)
                };
            }
            let $key = key;
            let value: u64 = $body;
            table.insert(key, value);
            value
        }
        let $data: &$Data = &$input;
        let ours = || {
            let mut memo = memoize::<$Key, u64, _>(|$key, sub| {
                macro_rules! $get {
                    ($other:expr) => {
                        sub.get($other)?
                    };
                }
                Ok($body)
            });
            memo.get($root, &Budget::new()).unwrap()
        };
        race($name, ours, || by_hand($data, $root, &mut Table::default()));
    }};
}

fn races() {
    let name = "memoize, common subsequence 1000x1000 / hashbrown";
    race_recurrence!(
        name,
        numbers(2_000, 26),
        (1_000, 1_000),
        |text: [u64], (i, j): (u32, u32), get| {
            if i == 0 || j == 0 {
                0
            } else if text[i as usize - 1] == text[999 + j as usize] {
                get!((i - 1, j - 1)) + 1
            } else {
                get!((i - 1, j)).max(get!((i, j - 1)))
            }
        }
    );

    let name = "memoize, matrix chain of 300 / hashbrown";
    race_recurrence!(
        name,
        numbers(301, 100),
        (0, 300),
        |sides: [u64], (first, end): (usize, usize), get| {
            let mut best = if end - first == 1 { 0 } else { u64::MAX };
            for cut in first + 1..end {
                let product = sides[first] * sides[cut] * sides[end];
                best = best.min(get!((first, cut)) + get!((cut, end)) + product);
            }
            best
        }
    );

    let name = "memoize, assignment of 18 by subsets / hashbrown";
    race_recurrence!(
        name,
        numbers(18 * 18, 1_000),
        (1 << 18) - 1,
        |gains: [u64], free: u32, get| {
            let (mut best, mut rest) = (0, free);
            while rest != 0 {
                let (row, column) = (free.count_ones() - 1, rest.trailing_zeros());
                best = best.max(get!(free ^ 1 << column) + gains[(18 * row + column) as usize]);
                rest &= rest - 1;
            }
            best
        }
    );

    let name = "memoize, a chain 1,000,000 deep / hashbrown on a large stack";
    race_recurrence!(
        name,
        numbers(1_000_001, 1_000),
        1_000_000,
        |heights: [u64], at: usize, get| {
            let hop = |back: usize| heights[at].abs_diff(heights[at - back]);
            match at {
                0 => 0,
                1 => hop(1),
                _ => (get!(at - 1) + hop(1)).min(get!(at - 2) + hop(2)),
            }
        }
    );
}

fn main() {
    // Only the hand-written recursions need this stack.
    std::thread::Builder::new().stack_size(1 << 30).spawn(races).unwrap().join().unwrap();
}
