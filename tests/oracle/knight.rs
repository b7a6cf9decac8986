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

/// The number of ways to go on from `path` through all of `squares`, and how many of them close.
pub fn tours(leap: (u32, u32), squares: &[Square], path: &mut Vec<Square>) -> (u64, u64) {
    let last = path[path.len() - 1];
    if path.len() == squares.len() {
        return (1, u64::from(path.len() > 2 && is_leap(leap, last, path[0])));
    }
    let mut sums = (0, 0);
    for &next in squares {
        if is_leap(leap, last, next) && !path.contains(&next) {
            path.push(next);
            let (all, closed) = tours(leap, squares, path);
            sums = (sums.0 + all, sums.1 + closed);
            path.pop();
        }
    }
    sums
}
