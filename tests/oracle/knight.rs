use stagewise::Square;
use std::collections::{HashMap, VecDeque};

pub fn is_leap((a, b): (u32, u32), from: Square, to: Square) -> bool {
    let apart = (from.x().abs_diff(to.x()), from.y().abs_diff(to.y()));
    apart == (a, b) || apart == (b, a)
}

/// The distance of each square that a leaper can reach over the squares that are `open`.
pub fn distances(
    (a, b): (u32, u32),
    starts: &[Square],
    open: impl Fn(Square) -> bool,
) -> HashMap<Square, u32> {
    let mut found: HashMap<_, _> = starts.iter().map(|&start| (start, 0)).collect();
    let mut queue: VecDeque<_> = starts.iter().copied().collect();
    let (a, b) = (a as i32, b as i32);
    while let Some(from) = queue.pop_front() {
        for (dx, dy) in [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)] {
            let to =
                Square::new(from.x().wrapping_add_signed(dx), from.y().wrapping_add_signed(dy));
            if open(to) && !found.contains_key(&to) {
                found.insert(to, found[&from] + 1);
                queue.push_back(to);
            }
        }
    }
    found
}

/// The number of ways from `start` through all of `squares`, and how many of them close.
pub fn tours(leap: (u32, u32), squares: &[Square], start: Square) -> (u64, u64) {
    let leaps_from = |&from: &Square| {
        (0..squares.len()).filter(|&to| is_leap(leap, from, squares[to])).collect()
    };
    let leaps: Vec<Vec<usize>> = squares.iter().map(leaps_from).collect();
    let start = squares.iter().position(|&square| square == start).unwrap();
    ways_on(&leaps, start, start, 1 << start)
}

fn ways_on(leaps: &[Vec<usize>], start: usize, at: usize, visited: u128) -> (u64, u64) {
    if visited.count_ones() as usize == leaps.len() {
        return (1, u64::from(leaps.len() > 2 && leaps[at].contains(&start)));
    }
    let mut sums = (0, 0);
    for &next in &leaps[at] {
        if visited >> next & 1 == 0 {
            let (all, closed) = ways_on(leaps, start, next, visited | 1 << next);
            sums = (sums.0 + all, sums.1 + closed);
        }
    }
    sums
}
