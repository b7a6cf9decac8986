//! One decision for each place of a sequence.

use super::*;
use stagewise::{Rule, Stage, rule, step_rule, weighted_rule, weighted_step_rule};

/// A and B. A frog hops up to `reach` stones on, and pays the difference of their heights. What
/// is the least that it pays to reach the last stone?
pub fn frogs(judge: Judge<'_>) {
    let height = &Inputs(1).list(100_000, 1..=10_000);
    let n = height.len();
    for (name, reach) in [("A frog, short hops", 2), ("B frog, long hops", 100)] {
        let ours = || {
            let hop = weighted_rule(|i: usize| {
                (i + 1..n.min(i + reach + 1))
                    .map(move |j| (j, MinPlus::new(height[i].abs_diff(height[j]))))
            });
            least(hop.tally([0]).dense(n, &BUDGET)?.sweep(&BUDGET)?.get(&(n - 1)))
        };
        judge(name, &ours, &|| {
            let mut cost = vec![0; n];
            for j in 1..n {
                let hops =
                    (j.saturating_sub(reach)..j).map(|i| cost[i] + height[i].abs_diff(height[j]));
                cost[j] = hops.min().unwrap();
            }
            whole(cost[n - 1])
        });
    }
}

/// C. Each day offers three activities, and none may be done two days running. What is the most joy?
pub fn vacation(judge: Judge<'_>) {
    let mut inputs = Inputs(3);
    let joy: &Vec<[u64; 3]> =
        &(0..100_000).map(|_| [0; 3].map(|_| inputs.number(1..=10_000))).collect();
    let ours = || {
        let choose = weighted_step_rule(|last: usize, day| {
            (0..3)
                .filter(move |&next| next != last)
                .map(move |next| (next, MaxPlus::new(joy[day][next])))
        });
        most(choose.tally(0..3).dense(3, &BUDGET)?.after(joy.len() as u64).total())
    };
    judge("C vacation", &ours, &|| {
        let best = joy.iter().fold([0; 3], |[a, b, c]: [u64; 3], day| {
            [b.max(c) + day[0], a.max(c) + day[1], a.max(b) + day[2]]
        });
        whole(best.into_iter().max().unwrap())
    });
}

/// S. How many numbers from 1 to K, which has 10,000 digits, have a digit sum that 100 divides?
pub fn digit_sums(judge: Judge<'_>) {
    let (k, divisor) = (&Inputs(19).sizes(10_000, 9), std::hint::black_box(100));
    let ours = || {
        let digit = step_rule(|(sum, below): (usize, bool), place| {
            let most = if below { 9 } else { k[place] };
            (0..most + 1).map(move |digit| ((sum + digit) % divisor, below || digit < most))
        });
        let start = digit.tally::<Count>([(0, false)]).dense_grid([divisor, 2], &BUDGET)?;
        let from_zero = start.after(k.len() as u64).total_where(|&(sum, _)| sum == 0);
        Ok(whole((from_zero - Count::new(1)).get()))
    };
    judge("S digit sums", &ours, &|| {
        let (mut below, mut sum_of_k) = (vec![0; divisor], 0);
        for &limit in k {
            let mut next = vec![0; divisor];
            for (sum, &ways) in below.iter().enumerate() {
                (0..10).for_each(|digit| next[(sum + digit) % divisor] += ways);
            }
            (0..limit).for_each(|digit| next[(sum_of_k + digit) % divisor] += 1);
            next.iter_mut().for_each(|ways| *ways %= PRIME);
            (below, sum_of_k) = (next, (sum_of_k + limit) % divisor);
        }
        whole((below[0] + u64::from(sum_of_k == 0) + PRIME - 1) % PRIME)
    });
}

/// T. How many permutations of 3,000 numbers rise and fall in a given pattern?
pub fn permutations(judge: Judge<'_>) {
    let n = 3_000;
    let rises: &Vec<bool> = &Inputs(20).list(n, 0..=1).iter().map(|&bit| bit == 1).collect();
    let ours = || {
        // `behind` counts the unused numbers that lie the wrong way, or have been passed over.
        let pick = rule(|(i, behind): (usize, usize)| {
            let unused = n - 1 - i;
            let turns = rises.get(i + 1) != Some(&rises[i]);
            let taken = if turns { unused.wrapping_sub(behind + 1) } else { behind };
            [(i, behind + 1), (i + 1, taken)].into_iter().filter(move |_| behind < unused)
        });
        let starts = pick.tally::<Count>((0..n).map(|behind| (0, behind)));
        Ok(whole(starts.dense_grid([n, n], &BUDGET)?.sweep(&BUDGET)?.get(&(n - 1, 0)).get()))
    };
    judge("T permutations", &ours, &|| {
        // By the last number's rank among those so far.
        let mut ways = vec![1];
        for &is_rise in &rises[..n - 1] {
            let mut sum = 0;
            let mut running = |way: &mut u64| {
                sum = add_mod(sum, *way);
                *way = sum;
            };
            if is_rise {
                ways.insert(0, 0);
                ways.iter_mut().for_each(&mut running);
            } else {
                ways.push(0);
                ways.iter_mut().rev().for_each(&mut running);
            }
        }
        whole(ways.into_iter().fold(0, add_mod))
    });
}
