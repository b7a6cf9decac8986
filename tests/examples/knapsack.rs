use crate::knapsack_example::{Knapsack, answer, file};
use crate::programs::*;

const SMALL: &str = "3 50\n60 10\n100 20\n120 30";

/// Checks the verdict, and that the items which follow it fit and have that value.
fn assert_proves(text: &str, best: u64, capacity: u64, item: impl Fn(usize) -> (u64, u64)) {
    let answer = printed(answer, text);
    let (verdict, ids) = answer.split_once('\n').unwrap();
    assert_eq!(verdict, format!("{best}, optimal"));
    let taken = numbers(ids).into_iter().map(item);
    let (value, weight) = taken.fold((0, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1));
    assert!(value == best && weight <= capacity);
}

#[test]
fn the_best_packing_agrees_with_a_table_of_capacities() {
    let mut random = random();
    for n in 0..80 {
        let capacity = random(400);
        // Every other problem is a subset sum.
        let item = |weight| (weight + n % 2 * random(7), weight);
        let items = Vec::from_iter((0..n).map(|i| (i * i + n) % 50).map(item));
        let mut best = vec![0; capacity as usize + 1];
        let mut text = format!("{n} {capacity}");
        for &(value, weight) in &items {
            text += &format!("\n{value} {weight}");
            for room in (weight as usize..best.len()).rev() {
                best[room] = best[room].max(best[room - weight as usize] + value);
            }
        }
        assert_proves(&text, best[capacity as usize], capacity, |id| items[id - 1]);
    }
}

#[test]
fn each_layout_is_read_however_it_was_saved() {
    for clean in [SMALL, &format!("{SMALL}\n0 1 1"), "3 50 60 10 100 20 120 30"] {
        assert_reads_however_saved(answer, clean, "220, optimal\n2 3\n");
    }
    let with_ids = "3\n0 60 10\n1 100 20\n2 120 30\n50";
    assert_reads_however_saved(answer, with_ids, "220, optimal\n1 2\n");
    assert_eq!(printed(answer, "1\n5\nValue,Weight\n7,5"), "7, optimal\n1\n");
    assert_ends_quietly_on_a_closed_pipe(answer, SMALL);
}

#[test]
fn numbers_may_be_zero_decimal_or_large() {
    assert_eq!(printed(answer, "3 0\n9 1\n4 0\n2 0"), "6, optimal\n2 3\n");
    let decimals = "3 0.3\n1.25 0.1\n0.5 0.2\n1.7 0.3";
    assert_eq!(printed(answer, decimals), "1.75, optimal\n1 2\n");
    let unfinished = printed_within(0, answer, decimals).unwrap();
    assert_eq!(unfinished, "no solution found yet (bound 2.38)\n");
    let large = "2 1E+18\n7e17 6e17\n800000000000000001 7e17";
    assert_eq!(printed(answer, large), "800000000000000001, optimal\n2\n");
}

/// No even weights make an odd capacity, so the proof has to visit every sum.
#[test]
fn a_subset_sum_with_no_exact_fit_is_proved() {
    let weights = Vec::from_iter((0..40).map(|i| 2 * (1 + i * i * 7 % 997)));
    let half: u64 = weights[..20].iter().sum();
    let items = String::from_iter(weights.iter().map(|weight| format!("\n{weight} {weight}")));
    let item = |id: usize| (weights[id - 1], weights[id - 1]);
    assert_proves(&format!("40 {}{items}", half + 1), half, half + 1, item);
}

#[test]
fn a_subset_sum_compares_only_equal_rooms() {
    let bits = |text| Knapsack::new(file::read(text).unwrap()).band_bits;
    assert_eq!([bits("3 9\n400 200\n5 0\n1400 700"), bits("2 9\n400 200\n1401 700")], [0, 3]);
}

#[test]
fn a_faulty_or_ambiguous_file_is_refused_with_its_cause() {
    assert_refuses(
        answer,
        &[
            ("3", "ends before the capacity"),
            ("NaN,50\n60,10", "line 1: expected a number from 0"),
            ("1,50\n#N/A,10", "found \"#N/A\""),
            ("50 2\n60 10\n100 20", "the number of items first, and the file lists 2"),
            ("2\n60 10\n100 20\n50", "line 2: the header is ambiguous"),
            ("2 50 7\n60 10\n100 20", "line 1: the header is ambiguous"),
            ("3 50\n60 100 120\n10 20 30", "line 2: expected a value and a weight"),
            ("2 50\n60 10\n100 20\n5 1", "the file lists 3"),
            ("1 50\nweight value\n10 60", "line 2: put the values before the weights"),
            ("2\n0 60 10\n1 100 20", "ends before the capacity"),
            ("2\n0 60 10\n100 20\n50", "line 3: expected an id, a value and a weight"),
            ("1 50\n6O 10", "line 2: expected a number"),
            ("2 50\n9e18 1\n9e18 1", "line 2: expected a number up to"),
        ],
    );
}

#[test]
#[ignore = "needs STAGEWISE_CORPUS, and a release build"]
fn the_published_optimum_is_proved() {
    let text = corpus_file("packing/n_400_c_1000000_g_10_f_0.2_eps_0.01_s_100.in");
    let listed: Vec<u64> = numbers(&text);
    assert_proves(&text, 1_004_148, 1_000_000, |id| (listed[3 * id + 2], listed[3 * id + 3]));
}
