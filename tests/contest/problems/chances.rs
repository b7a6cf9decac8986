//! Chances and expectations.

use super::*;
use stagewise::{Stage, memoize, weighted_step_rule};

/// I. Each of 2,999 coins has its own bias. How likely are more heads than tails?
pub fn heads(judge: Judge<'_>) {
    let bias: &Vec<f64> =
        &Inputs(9).list(2_999, 1..=99).iter().map(|&percent| percent as f64 / 100.0).collect();
    let n = bias.len();
    let ours = || {
        let toss = weighted_step_rule(|heads: usize, coin| {
            [(heads + 1, bias[coin]), (heads, 1.0 - bias[coin])]
        });
        let tosses = toss.tally([0]).dense(n + 1, &BUDGET)?.after(n as u64);
        Ok(Answer::Real(tosses.total_where(|&heads| 2 * heads > n)))
    };
    judge("I coins", &ours, &|| {
        let mut chance = vec![0.0; n + 1];
        chance[0] = 1.0;
        for (coin, bias) in bias.iter().enumerate() {
            (1..coin + 2)
                .rev()
                .for_each(|k| chance[k] = chance[k] * (1.0 - bias) + chance[k - 1] * bias);
            chance[0] *= 1.0 - bias;
        }
        Answer::Real(chance[n / 2 + 1..].iter().sum())
    });
}

/// J. Each of 300 plates has three pieces of sushi. You pick plates at random, and eat a piece if
/// there is one. How many picks do you expect to need?
pub fn sushi(judge: Judge<'_>) {
    let n = std::hint::black_box(300);
    let ours = || {
        // The numbers of plates with three pieces, with two and with one.
        let picks = memoize(|(three, two, one): (usize, usize, usize), sub| {
            let mut sum = n as f64;
            if three > 0 {
                sum += three as f64 * sub.get((three - 1, two + 1, one))?;
            }
            if two > 0 {
                sum += two as f64 * sub.get((three, two - 1, one + 1))?;
            }
            if one > 0 {
                sum += one as f64 * sub.get((three, two, one - 1))?;
            }
            Ok::<f64, _>(if three + two + one == 0 {
                0.0
            } else {
                sum / (three + two + one) as f64
            })
        });
        Ok(Answer::Real(picks.dense_grid([n + 1; 3], &BUDGET)?.get((n, 0, 0), &BUDGET)?))
    };
    judge("J sushi", &ours, &|| {
        // The plane for one fewer plate of three is overwritten as it is read.
        let mut picks = vec![vec![0.0; n + 2]; n + 2];
        for three in 0..=n {
            for two in 0..=n - three {
                for one in usize::from(three + two == 0)..=n - three - two {
                    let sum = three as f64 * picks[two + 1][one]
                        + two as f64 * picks[two.saturating_sub(1)][one + 1]
                        + one as f64 * picks[two][one.saturating_sub(1)];
                    picks[two][one] = (n as f64 + sum) / (three + two + one) as f64;
                }
            }
        }
        Answer::Real(picks[0][0])
    });
}
