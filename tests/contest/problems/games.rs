//! Games and intervals, where one answer joins several others.

use super::*;
use stagewise::memoize;

/// K. Two players take stones from a pile, in one of 100 amounts, until one cannot. For which
/// piles up to 100,000 does the first player win?
pub fn stones(judge: Judge<'_>) {
    let (amounts, most) = (&Inputs(11).sizes(100, 1_000), 100_000);
    let ours = || {
        let mut wins = memoize(|pile: usize, sub| {
            for left in amounts.iter().filter_map(|&amount| pile.checked_sub(amount)) {
                let opponent_wins: bool = sub.get(left)?;
                if !opponent_wins {
                    return Ok(true);
                }
            }
            Ok(false)
        });
        let won = |sum, pile| Ok::<_, GaveUp>(sum + pile * usize::from(wins.get(pile, &BUDGET)?));
        (0..=most).try_fold(0, won).map(whole)
    };
    judge("K stones", &ours, &|| {
        let mut wins = vec![false; most + 1];
        for pile in 0..=most {
            wins[pile] = amounts.iter().any(|&amount| amount <= pile && !wins[pile - amount]);
        }
        whole((0..=most).filter(|&pile| wins[pile]).sum::<usize>())
    });
}

/// L. Two players take numbers from either end of a row of 3,000. By how much does the first win?
pub fn deque(judge: Judge<'_>) {
    let row: &Vec<i64> =
        &Inputs(12).list(3_000, 1..=1_000_000_000).iter().map(|&n| n as i64).collect();
    let n = row.len();
    let ours = || {
        let lead = memoize(|(first, end): (usize, usize), sub| {
            if first == end {
                return Ok(0_i64);
            }
            let left: i64 = row[first] - sub.get((first + 1, end))?;
            Ok(left.max(row[end - 1] - sub.get((first, end - 1))?))
        });
        Ok(whole(lead.dense_grid([n + 1, n + 1], &BUDGET)?.get((0, n), &BUDGET)?))
    };
    judge("L deque", &ours, &|| {
        let mut lead = vec![0; n + 1];
        for len in 1..=n {
            (0..=n - len)
                .for_each(|i| lead[i] = (row[i] - lead[i + 1]).max(row[i + len - 1] - lead[i]));
        }
        whole(lead[0])
    });
}

/// N. Merging two neighbours in a row of 400 costs their sum. What does it cost to merge them all?
pub fn slimes(judge: Judge<'_>) {
    let n = 400;
    let mut before = vec![0];
    Inputs(14)
        .list(n, 1..=1_000_000_000)
        .iter()
        .for_each(|size| before.push(before.last().unwrap() + size));
    let before = &before;
    let ours = || {
        let cost = memoize(|(first, end): (usize, usize), sub| {
            let mut best = u64::MAX;
            for cut in first + 1..end {
                let left: u64 = sub.get((first, cut))?;
                best = best.min(left + sub.get((cut, end))?);
            }
            Ok(if end - first == 1 { 0 } else { best + before[end] - before[first] })
        });
        Ok(whole(cost.dense_grid([n + 1, n + 1], &BUDGET)?.get((0, n), &BUDGET)?))
    };
    judge("N slimes", &ours, &|| {
        let mut cost = vec![vec![0; n + 1]; n + 1];
        for first in (0..n).rev() {
            for end in first + 2..=n {
                let best = (first + 1..end).map(|cut| cost[first][cut] + cost[cut][end]).min();
                cost[first][end] = best.unwrap() + before[end] - before[first];
            }
        }
        whole(cost[0][n])
    });
}
