//! Paths through a table.

use super::*;
use stagewise::{Rule, rule, weighted_rule};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn words(len: usize) -> [Vec<u8>; 2] {
    [6, 7].map(|seed| Inputs(seed).list(len, 97..=122).iter().map(|&letter| letter as u8).collect())
}

/// F. Find a longest common subsequence of two words of 3,000 letters.
pub fn common_subsequence(judge: Judge<'_>) {
    let [a, b] = &words(3_000);
    let (n, m) = (a.len(), b.len());
    let checked = |common: Vec<u8>| {
        let is_in = |word: &[u8]| {
            let mut letters = word.iter();
            common.iter().all(|letter| letters.any(|next| next == letter))
        };
        assert!(is_in(a) && is_in(b));
        whole(common.len())
    };
    let ours = || {
        let align = weighted_rule(|(i, j): (usize, usize)| {
            let is_match = a.get(i) == b.get(j);
            [((i + 1, j), 0), ((i, j + 1), 0), ((i + 1, j + 1), u32::from(is_match))]
                .into_iter()
                .filter(|&((i, j), _)| i <= n && j <= m)
                .map(|(to, gain)| (to, MaxPlus::new(gain)))
        });
        let table = align.tally([(0, 0)]).dense_grid([n + 1, m + 1], &BUDGET)?.sweep(&BUDGET)?;
        let (path, _) = table.best_path(|&at| at == (n, m), &BUDGET)?.unwrap();
        let diagonal = path.states().iter().zip(path.choices()).filter(|&(_, &choice)| choice == 2);
        Ok(checked(
            diagonal.filter(|&(&(i, j), _)| a[i] == b[j]).map(|(&(i, _), _)| a[i]).collect(),
        ))
    };
    judge("F common subsequence", &ours, &|| {
        let mut longest = vec![vec![0_u32; m + 1]; n + 1];
        for i in (0..n).rev() {
            for j in (0..m).rev() {
                let skip = longest[i + 1][j].max(longest[i][j + 1]);
                longest[i][j] = if a[i] == b[j] { longest[i + 1][j + 1] + 1 } else { skip };
            }
        }
        let (mut i, mut j, mut common) = (0, 0, Vec::new());
        while i < n && j < m {
            match a[i] == b[j] {
                true => (_, i, j) = (common.push(a[i]), i + 1, j + 1),
                false if longest[i + 1][j] == longest[i][j] => i += 1,
                false => j += 1,
            }
        }
        checked(common)
    });
}

/// CSES 1639. How many letters must be added, removed or replaced to turn one word of 5,000 into
/// another?
pub fn edit_distance(judge: Judge<'_>) {
    let [a, b] = &words(5_000);
    let (n, m) = (a.len(), b.len());
    let ours = || {
        let edit = weighted_rule(|(i, j): (usize, usize)| {
            [((i + 1, j), 1), ((i, j + 1), 1), ((i + 1, j + 1), u32::from(a.get(i) != b.get(j)))]
                .into_iter()
                .filter(|&((i, j), _)| i <= n && j <= m)
                .map(|(to, cost)| (to, MinPlus::new(cost)))
        });
        least(
            edit.tally([(0, 0)]).dense_grid([n + 1, m + 1], &BUDGET)?.sweep(&BUDGET)?.get(&(n, m)),
        )
    };
    judge("CSES edit distance", &ours, &|| {
        let mut row: Vec<u32> = (0..=m as u32).collect();
        for letter in a {
            let mut corner = row[0];
            row[0] += 1;
            for j in 0..m {
                let edits = (corner + u32::from(*letter != b[j])).min(row[j].min(row[j + 1]) + 1);
                corner = std::mem::replace(&mut row[j + 1], edits);
            }
        }
        whole(row[m])
    });
}

/// H. How many paths go down or right across a grid of 1,000 by 1,000, round its walls?
pub fn grid_paths(judge: Judge<'_>) {
    let (mut inputs, n) = (Inputs(8), 1_000);
    let is_open: &Vec<Vec<bool>> = &(0..n)
        .map(|y| (0..n).map(|x| inputs.index(20) > 0 || x == y || x == y + 1).collect())
        .collect();
    let ours = || {
        let walk = rule(|(y, x): (usize, usize)| {
            [(y + 1, x), (y, x + 1)].into_iter().filter(|&(y, x)| y < n && x < n && is_open[y][x])
        });
        let ways = walk.tally::<Count>([(0, 0)]).dense_grid([n, n], &BUDGET)?.sweep(&BUDGET)?;
        Ok(whole(ways.get(&(n - 1, n - 1)).get()))
    };
    judge("H grid paths", &ours, &|| {
        let mut ways = vec![0; n + 1];
        ways[1] = 1;
        for row in is_open {
            (0..n)
                .for_each(|x| ways[x + 1] = if row[x] { add_mod(ways[x], ways[x + 1]) } else { 0 });
        }
        whole(ways[n])
    });
}

/// Y. The same across 100,000 by 100,000, with 3,000 walls.
pub fn sparse_grid_paths(judge: Judge<'_>) {
    let (mut inputs, side) = (Inputs(25), 100_000);
    let mut stops: Vec<(usize, usize)> =
        (0..3_000).map(|_| (inputs.index(side), inputs.index(side))).collect();
    stops.extend([(0, 0), (side - 1, side - 1)]);
    stops.sort_unstable();
    stops.dedup();
    let (mut factorial, mut reciprocal, mut inverse) = (vec![1, 1], vec![1, 1], vec![1, 1]);
    for k in 2..2 * side as u64 {
        reciprocal.push((PRIME - PRIME / k) * reciprocal[(PRIME % k) as usize] % PRIME);
        factorial.push(factorial[k as usize - 1] * k % PRIME);
        inverse.push(inverse[k as usize - 1] * reciprocal[k as usize] % PRIME);
    }
    let (stops, n) = (&stops, stops.len());
    let between = &|i: usize, j: usize| {
        let (down, right) = (stops[j].0 - stops[i].0, stops[j].1.checked_sub(stops[i].1)?);
        Some(factorial[down + right] * inverse[down] % PRIME * inverse[right] % PRIME)
    };
    let ours = || {
        // By inclusion and exclusion, each wall that a path is made to visit changes its sign.
        let visit = weighted_rule(|i: usize| {
            (i + 1..n).filter_map(move |j| {
                let ways = between(i, j)?;
                Some((j, Count::new(if j == n - 1 { ways } else { PRIME - ways })))
            })
        });
        Ok(whole(visit.tally([0]).dense(n, &BUDGET)?.sweep(&BUDGET)?.get(&(n - 1)).get()))
    };
    judge("Y grid paths, few walls", &ours, &|| {
        let mut first_here = vec![0; n];
        for j in 1..n {
            let spoiled = (1..j).filter_map(|i| Some(first_here[i] * between(i, j)? % PRIME));
            first_here[j] = add_mod(between(0, j).unwrap(), PRIME - spoiled.sum::<u64>() % PRIME);
        }
        whole(first_here[n - 1])
    });
}

/// Advent of Code 2023, day 17. A cart crosses a grid of costs. Between two turns it goes from 1
/// to 3 cells, or in the second part from 4 to 10. What is the least that it pays?
pub fn crucible(judge: Judge<'_>) {
    const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let (mut inputs, n) = (Inputs(17), 141);
    let heat: &Vec<Vec<u64>> = &(0..n).map(|_| inputs.list(n, 1..=9)).collect();
    let ahead = |(y, x): (usize, usize), way: usize| {
        let to = (y.wrapping_add_signed(STEPS[way].0), x.wrapping_add_signed(STEPS[way].1));
        (to.0 < n && to.1 < n).then_some(to)
    };
    for (name, fewest, longest) in [("AoC crucible, part 1", 1, 3), ("AoC crucible, part 2", 4, 10)]
    {
        let moves = move |(at, way, run): ((usize, usize), usize, usize)| {
            let turns =
                [((way + 1) % 4, 1), ((way + 3) % 4, 1)].into_iter().filter(move |_| run >= fewest);
            (turns.chain((run < longest).then_some((way, run + 1))))
                .filter_map(move |(way, run)| Some((ahead(at, way)?, way, run)))
                .map(|next| (next, heat[next.0.0][next.0.1]))
        };
        let starts = [((0, 0), 0, 0), ((0, 0), 1, 0)];
        let is_goal =
            |&(at, _, run): &((usize, usize), usize, usize)| at == (n - 1, n - 1) && run >= fewest;
        let ours = || {
            let cart =
                weighted_rule(|state| moves(state).map(|(next, heat)| (next, MinPlus::new(heat))));
            least(cart.tally(starts).dijkstra(is_goal, &BUDGET)?.unwrap().1)
        };
        judge(name, &ours, &|| {
            let mut best = vec![u64::MAX; n * n * 4 * (longest + 1)];
            let slot = |((y, x), way, run): ((usize, usize), usize, usize)| {
                ((y * n + x) * 4 + way) * (longest + 1) + run
            };
            let mut queue = BinaryHeap::from(starts.map(|start| Reverse((0, start))));
            while let Some(Reverse((paid, state))) = queue.pop() {
                if is_goal(&state) {
                    return whole(paid);
                }
                for (next, heat) in moves(state) {
                    if paid + heat < best[slot(next)] {
                        best[slot(next)] = paid + heat;
                        queue.push(Reverse((paid + heat, next)));
                    }
                }
            }
            Answer::None
        });
    }
}
