//! Domino tilings of an n x n board, one cell a step, by the engine and by its peers.

use cached::proc_macro::cached;
use rustc_hash::FxHashMap;
use stagewise::weight::Weight;
use stagewise::{Budget, Stage, step_rule};

/// The moves that every side shares. `covered` has a bit for each column's next cell.
#[inline]
pub fn moves(covered: u32, cell: usize, n: usize) -> impl Iterator<Item = u32> {
    let column: usize = cell % n;
    let (here, right): (u32, u32) = (1 << column, 2 << column);
    let lies_flat: bool = column + 1 < n && covered & (here | right) == 0;
    std::iter::once(covered ^ here).chain(lies_flat.then_some(covered | right))
}

pub fn tally<W: Weight<Context = ()>, const N: usize>() -> W {
    step_rule(|covered, cell| moves(covered, cell, N)).tally([0]).after((N * N) as u64).get(&0)
}

pub fn dense_tally<W: Weight<Context = ()>, const N: usize>() -> W {
    let start = step_rule(|covered, cell| moves(covered, cell, N)).tally([0]);
    start.dense(1 << N, &Budget::new()).unwrap().after((N * N) as u64).get(&0)
}

/// Two hash maps that swap, with the fastest hasher that we found for it.
pub fn hash_loop<W: Clone, const N: usize>(one: W, add: impl Fn(&mut W, &W)) -> W {
    let mut now: FxHashMap<u32, W> = [(0, one)].into_iter().collect();
    let mut next: FxHashMap<u32, W> = FxHashMap::default();
    for cell in 0..N * N {
        for (covered, count) in now.drain() {
            moves(covered, cell, N).for_each(|to| {
                next.entry(to).and_modify(|sum| add(sum, &count)).or_insert_with(|| count.clone());
            });
        }
        std::mem::swap(&mut now, &mut next);
    }
    now[&0].clone()
}

pub fn array_loop<W: Clone + PartialEq, const N: usize>(
    (zero, one): (W, W),
    add: impl Fn(&mut W, &W),
) -> W {
    let (mut now, mut next): (Vec<W>, Vec<W>) =
        (vec![zero.clone(); 1 << N], vec![zero.clone(); 1 << N]);
    now[0] = one;
    for cell in 0..N * N {
        next.fill(zero.clone());
        for (covered, count) in now.iter().enumerate().filter(|(_, count)| **count != zero) {
            moves(covered as u32, cell, N).for_each(|to| add(&mut next[to as usize], count));
        }
        std::mem::swap(&mut now, &mut next);
    }
    now[0].clone()
}

#[cached]
fn completions(cell: u32, covered: u32) -> u128 {
    if cell == 16 * 16 {
        return u128::from(covered == 0);
    }
    moves(covered, cell as usize, 16).map(|to| completions(cell + 1, to)).sum()
}

/// The 16 x 16 count by recursion under `cached`, from an empty cache.
pub fn memoised() -> u128 {
    let count: u128 = completions(0, 0);
    cached::Cached::cache_reset(&mut *COMPLETIONS.write());
    count
}
