use crate::bin_packing_example::{answer, file};
use crate::programs::*;

/// The number of bins in an answer, which must hold just these sizes.
fn count_bins(answer: &str, capacity: u64, mut sizes: Vec<u64>) -> usize {
    let bins: Vec<Vec<u64>> = answer.lines().skip(1).map(numbers).collect();
    assert!(bins.iter().all(|bin| bin.iter().sum::<u64>() <= capacity));
    let mut packed = bins.concat();
    packed.sort_unstable();
    sizes.sort_unstable();
    assert_eq!(packed, sizes);
    assert!(answer.starts_with(&format!("{}, ", bins.len())));
    bins.len()
}

fn assert_proves(text: &str, fewest: usize, capacity: u64, sizes: Vec<u64>) {
    let answer = printed(answer, text);
    assert_eq!(answer.lines().next().unwrap(), format!("{fewest}, optimal"));
    assert_eq!(count_bins(&answer, capacity, sizes), fewest);
}

#[test]
fn the_fewest_bins_agree_with_every_partition() {
    let mut random = random();
    for n in (1..=9).cycle().take(120) {
        let sizes = Vec::from_iter((0..n).map(|_| 7 * random(10)));
        let total = |set: usize| (0..n).map(|i| (set >> i & 1) as u64 * sizes[i]).sum::<u64>();
        let mut fewest = vec![0];
        for set in 1..1 << n {
            let bins = (1..=set).filter(|&bin| bin & set == bin && total(bin) <= 100);
            fewest.push(bins.map(|bin| fewest[set ^ bin] + 1).min().unwrap());
        }
        let text = sizes.iter().fold(format!("{n}\n100"), |text, size| format!("{text}\n{size}"));
        assert_proves(&text, fewest[(1 << n) - 1], 100, sizes);
    }
}

#[test]
fn each_layout_is_read_however_it_was_saved() {
    for clean in ["4\n10\n6\n4\n4\n6", "4 10 6 4 4 6", "2\n10\n6 2\n4 2", "10 4 2\n6\n4\n4\n6"] {
        assert_reads_however_saved(answer, clean, "2, optimal\n6 4\n6 4\n");
    }
    assert_eq!(printed(answer, "2,10\n6,1\n4,1"), "1, optimal\n6 4\n");
    assert_ends_quietly_on_a_closed_pipe(answer, "1 5 5");
}

#[test]
fn each_problem_of_a_collection_is_solved_under_its_name() {
    let text = "2\n a_00\n 10 2 2\n6\n5\n b_01\n 100.0 3 1\n36.6\n26.8\n36.6\n";
    assert_eq!(printed(answer, text), "a_00: 2, optimal\n6\n5\nb_01: 1, optimal\n36.6 36.6 26.8\n");
}

#[test]
fn an_item_of_size_zero_needs_a_bin() {
    assert_eq!(printed(answer, "2\n10\n0\n0"), "1, optimal\n0 0\n");
}

#[test]
fn thousands_of_items_are_packed() {
    for n in [64, 65, 513, file::MOST_ITEMS / 2] {
        assert_proves(&format!("2\n10\n7 {n}\n3 {n}"), n, 10, [7, 3].repeat(n));
    }
}

#[test]
fn a_faulty_or_ambiguous_file_is_refused_with_its_cause() {
    assert_refuses(
        answer,
        &[
            ("3", "ends before the capacity"),
            ("4 3 2\n1\n1\n1", "ambiguous, since the capacity could be 4 as in OR-Library or 3"),
            ("4\n10\n3 2\n4 2", "ambiguous, since 4 could count the numbers below"),
            ("3\n10\n1 5\n2 6\n3 4", "line 3: the first column could be sizes or ids"),
            ("2\n100\n36,6\n40,2", "line 3: \"36,6\" could be one number or two"),
            ("150 2\n42\n69", "the number of sizes first, and the file lists 2"),
            ("1\n10\n11", "line 3: expected a size up to the capacity of 10"),
            ("1\n0\n0", "a capacity above 0"),
            ("1\n10\n5 1.5", "line 3: expected a demand"),
            ("2\n10\n5 8000\n4 193", "line 4: expected demands for 8192 items at most"),
            ("2\na\n10 1 1\n5", "the number of problems, and the file has 1"),
            ("1\na\n10 2 1\n5", "line 3: expected the number of items, and the problem has 1"),
        ],
    );
}

#[test]
#[ignore = "needs STAGEWISE_CORPUS, and a release build"]
fn the_published_counts_are_met() {
    let text = corpus_file("packing/Falkenauer_u250_00.txt");
    let listed: Vec<u64> = numbers(&text);
    let sizes = listed[2..].chunks(2).flat_map(|pair| vec![pair[0]; pair[1] as usize]);
    assert_proves(&text, 99, 150, sizes.collect());

    let text = corpus_file("packing/binpack1.txt");
    let answers = printed(answer, &text);
    assert_eq!(answers.matches(", optimal").count(), 20);
    for (problem, answer) in text.split("u120_").zip(answers.split("u120_")).skip(1) {
        let listed: Vec<usize> = numbers(problem);
        let sizes = Vec::from_iter(listed[4..].iter().map(|&size| size as u64));
        let fewest = sizes.iter().sum::<u64>().div_ceil(150) as usize;
        let bins = count_bins(answer.split_once(": ").unwrap().1, 150, sizes);
        assert!((fewest..=listed[3]).contains(&bins), "{answer}");
    }
}
