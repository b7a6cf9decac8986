//! The contest problems of the tests, each beside its plain loop.

#[path = "../tests/contest/problems/mod.rs"]
mod problems;
mod support;

use support::{is_wanted, median, report, time};

const ROUNDS: usize = 3;

fn main() {
    let mut slowdowns: Vec<f64> = Vec::new();
    let judge: problems::Judge<'_> = &mut |name, ours, plain| {
        if !is_wanted(name) {
            return;
        }
        let (mut our_times, mut plain_times) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let ((answer, our_time), (expected, plain_time)) = (time(ours), time(plain));
            assert_eq!(answer.unwrap(), expected, "{name}: the answers differ");
            our_times.push(our_time);
            plain_times.push(plain_time);
        }
        let (ours, plain) = (median(&mut our_times), median(&mut plain_times));
        report(name, ours, plain);
        slowdowns.push(ours.div_duration_f64(plain));
    };
    macro_rules! run {
        ($($problem:ident),*) => { $(problems::$problem(judge);)* };
    }
    problems::each_problem!(run);
    let mean = slowdowns.iter().map(|times| times.ln()).sum::<f64>() / slowdowns.len() as f64;
    let worst = slowdowns.iter().copied().fold(0.0, f64::max);
    println!("our time over the loop's: geometric mean {:.1}, worst {worst:.1}", mean.exp());
}
