//! Queens beside the textbook counter and beside plain searches.

mod support;

use stagewise::queens::{self, Board, Shard};
use stagewise::{Budget, Seed};
use std::hint::black_box;
use std::time::Duration;
use support::{corpus, is_wanted, median, on_threads, report, time};

fn timed_count(size: u32, threads: usize) -> (u64, Duration) {
    on_threads(threads, || time(|| queens::count(size, &Budget::new()).unwrap()))
}

fn textbook(all: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut safe, mut count): (u32, u64) = (all & !(columns | left | right), 0);
    while safe != 0 {
        let queen: u32 = safe & safe.wrapping_neg();
        safe ^= queen;
        count += textbook(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    count
}

/// The textbook counter takes minutes, so it runs once, and ours runs between its first-row columns.
fn count_beside_textbook(size: u32) {
    let (mut expected, mut peer_time): (u64, Duration) = (0, Duration::ZERO);
    let mut ours: Vec<(u64, Duration)> = Vec::new();
    for column in 0..size.div_ceil(2) {
        let (queen, images): (u32, u64) = (1 << column, if 2 * column + 1 == size { 1 } else { 2 });
        let (count, took) =
            time(|| textbook(black_box((1 << size) - 1), queen, queen << 1, queen >> 1));
        (expected, peer_time) = (expected + images * count, peer_time + took);
        ours.push(timed_count(size, 1));
    }
    assert!(ours.iter().all(|&(count, _)| count == expected));
    let mean: Duration = ours.iter().map(|&(_, took)| took).sum::<Duration>() / ours.len() as u32;
    report(&format!("count, n = {size}, one thread / textbook"), mean, peer_time);
}

fn two_threads_beside_one(size: u32) {
    let pair = |_| (timed_count(size, 2).1, timed_count(size, 1).1);
    let (mut two, mut one): (Vec<Duration>, Vec<Duration>) = (0..7).map(pair).unzip();
    report(&format!("count, n = {size}, two threads / one"), median(&mut two), median(&mut one));
}

/// Each shard's time is its best of five rounds, since noise would pass for imbalance.
fn shard_balance() {
    let mut times: [Vec<Duration>; 64] = [const { Vec::new() }; 64];
    for index in (0..15).flat_map(|_| 0..64) {
        let shard = Shard::new(index as u32 + 1, 64).unwrap();
        let (_, took) = on_threads(1, || time(|| queens::count_shard(18, shard, &Budget::new())));
        times[index].push(took);
    }
    let mut medians: [Duration; 64] = times.map(|mut times| median(&mut times));
    medians.sort_unstable();
    let mean: Duration = medians.iter().sum::<Duration>() / 64;
    let [least, most] = [medians[0], medians[63]].map(|took| took.div_duration_f64(mean));
    println!("shards, n = 18, K = 64: from {least:.2} to {most:.2} of the mean, {mean:.2?}");
}

/// The safe squares of each open row, and of each open column, with the line's number.
type Lines = [Vec<(u32, u64)>; 2];

fn lines_of(board: &Board) -> Lines {
    let mut lines: Lines = [(); 2].map(|()| (0..board.size()).map(|line| (line, 0)).collect());
    for square in board.safe_squares() {
        let (row, column): (u32, u32) = (board.size() - 1 - square.y(), square.x());
        lines[0][row as usize].1 |= 1 << column;
        lines[1][column as usize].1 |= 1 << row;
    }
    lines
}

/// Branches on the row or column with the fewest safe squares. `stack[0]` is the board.
fn most_constrained(stack: &mut [Lines], nodes: &mut u64) -> bool {
    let [lines, deeper @ ..] = stack else { unreachable!() };
    let all =
        (0..2).flat_map(|axis| lines[axis].iter().map(move |&(line, safe)| (axis, line, safe)));
    let Some((axis, line, mut safe)) = all.min_by_key(|&(.., safe)| safe.count_ones()) else {
        return true;
    };
    while safe != 0 {
        let across: u32 = safe.trailing_zeros();
        safe &= safe - 1;
        *nodes += 1;
        for (side, own, queen) in [(axis, line, 1_u64 << across), (1 - axis, across, 1 << line)] {
            let others = lines[side].iter().filter(|&&(other, _)| other != own);
            deeper[0][side].clear();
            deeper[0][side].extend(others.map(|&(other, safe)| {
                (
                    other,
                    safe & !(queen | queen << other.abs_diff(own) | queen >> other.abs_diff(own)),
                )
            }));
        }
        if most_constrained(deeper, nodes) {
            return true;
        }
    }
    false
}

fn row_by_row(
    rows: &[(u32, u64)],
    (columns, left, right): (u64, u64, u64),
    nodes: &mut u64,
) -> bool {
    let [(_, allowed), rest @ ..] = rows else { return true };
    let mut safe: u64 = allowed & !(columns | left | right);
    while safe != 0 {
        let queen: u64 = safe & safe.wrapping_neg();
        safe ^= queen;
        *nodes += 1;
        if row_by_row(rest, (columns | queen, (left | queen) << 1, (right | queen) >> 1), nodes) {
            return true;
        }
    }
    false
}

fn complete_beside(
    name: &str,
    (file, every): (&str, usize),
    peer: impl Fn(Lines, &mut u64) -> bool,
) {
    if !is_wanted(name) {
        return;
    }
    let Some(instances) = corpus::read(file) else {
        return println!("{name}: set STAGEWISE_CORPUS");
    };
    let (budget, mut peer_nodes): (Budget, u64) = (Budget::new(), 0);
    let (mut our_time, mut peer_time) = (Duration::ZERO, Duration::ZERO);
    for instance in instances.iter().step_by(every) {
        let board: Board = instance.puzzle.parse().unwrap();
        let (found, ours) = on_threads(1, || time(|| board.complete(&budget).unwrap()));
        let (solvable, theirs) = time(|| peer(lines_of(&board), &mut peer_nodes));
        assert_eq!(found.is_some(), solvable);
        (our_time, peer_time) = (our_time + ours, peer_time + theirs);
    }
    report(name, our_time, peer_time);
    println!("    nodes: ours {}, peer {peer_nodes}", budget.progress().steps());
}

fn main() {
    for size in (16..=18).filter(|size| is_wanted(&format!("textbook {size}"))) {
        count_beside_textbook(size);
    }
    if is_wanted("threads") {
        (17..=18).for_each(two_threads_beside_one);
    }
    if is_wanted("shards") {
        shard_balance();
    }
    if is_wanted("random") {
        let (_, took) = time(|| queens::random(1_000_000, &mut Seed::new("bench").rng()));
        println!("random, n = 10^6: {took:.2?}");
    }
    let plain = |lines: Lines, nodes: &mut u64| most_constrained(&mut vec![lines; 65], nodes);
    complete_beside(
        "complete, blocked queens / most constrained line",
        ("blocked-queens.tsv", 1),
        plain,
    );
    complete_beside(
        "complete, excluded diagonals / most constrained line",
        ("excluded-diagonals.tsv", 1),
        plain,
    );
    let in_order = |lines: Lines, nodes: &mut u64| row_by_row(&lines[0], (0, 0, 0), nodes);
    complete_beside(
        "complete, every tenth excluded diagonal / row by row",
        ("excluded-diagonals.tsv", 10),
        in_order,
    );
}
