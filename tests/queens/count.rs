//! Counting queens, whole and in shards.

use stagewise::queens::{self, Error, Shard, ShardRecord};
use stagewise::{Budget, GaveUp};
use std::sync::{Arc, Mutex};

fn shards(size: u32, total: u32) -> Vec<ShardRecord> {
    let count =
        |index| queens::count_shard(size, Shard::new(index, total).unwrap(), &Budget::new());
    (1..=total).map(|index| count(index).unwrap()).collect()
}

#[test]
fn counts_match_oeis_a000170_and_a002562() {
    let totals = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184];
    let fundamental = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053];
    for (size, (total, fundamental)) in (0..).zip(totals.into_iter().zip(fundamental)) {
        assert_eq!(queens::count(size, &Budget::new()), Ok(total));
        assert_eq!(queens::count_fundamental(size, &Budget::new()), Ok(fundamental));
    }
}

#[test]
#[ignore = "takes a minute, and needs --release"]
fn large_counts_match_oeis_a002562() {
    for (size, count) in (16..).zip([1846955, 11977939, 83263591, 621012754]) {
        assert_eq!(queens::count_fundamental(size, &Budget::new()), Ok(count));
    }
}

#[test]
fn shards_add_up_however_many_there_are() {
    for (size, total) in [0, 1, 5, 6, 9, 12].into_iter().flat_map(|n| [1, 2, 7, 64].map(|k| (n, k)))
    {
        assert_eq!(queens::merge(&shards(size, total)), queens::count(size, &Budget::new()));
    }
}

#[test]
fn a_merge_names_what_is_missing_repeated_or_mismatched() {
    let all = shards(8, 9);
    let message =
        |records: &[&[ShardRecord]]| queens::merge(&records.concat()).unwrap_err().to_string();
    assert_eq!(message(&[&all[4..7], &all[1..2]]), "5 of the 9 shards are missing: 1, 3-4, 8-9");
    assert_eq!(
        message(&[&all, &all[2..5], &all[8..]]),
        "these shards of 9 come more than once: 3-5, 9"
    );
    assert!(message(&[&all[1..], &shards(9, 9)[..1]]).starts_with("shard 1/9 of size 9 "));
    assert!(
        message(&[&all[1..], &shards(8, 2)[..1]])
            .contains("does not belong with shard 2/9 of size 8")
    );
    assert_eq!(queens::merge(&[]), Err(Error::NoShards));
    let last = Shard::new(u32::MAX, u32::MAX).unwrap();
    assert!(
        message(&[&[queens::count_shard(8, last, &Budget::new()).unwrap()]])
            .ends_with(": 1-4294967294")
    );
    assert!(["0/0", "0/4", "5/4", "3", "1/-2"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn a_count_reports_progress_and_keeps_to_its_limits() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let budget = Budget::new().with_progress(move |now| log.lock().unwrap().extend(now.fraction()));
    queens::count(12, &budget).unwrap();
    assert!(seen.lock().unwrap().iter().any(|share| (0.4..0.6).contains(share)));
    assert_eq!(budget.progress().fraction(), Some(1.0));

    budget.cancel();
    assert_eq!(queens::count(27, &budget), Err(GaveUp::Cancelled.into()));
    assert_eq!(queens::count(28, &budget), Err(Error::TooLarge { size: 28, limit: 27 }));
    let cramped = queens::count(20, &Budget::new().with_memory(1 << 20));
    assert!(matches!(cramped, Err(Error::GaveUp(GaveUp::Memory { .. }))));
}

#[cfg(feature = "json")]
mod stored {
    use super::*;

    const GOLDEN: &str = include_str!("../golden/queens-shards-v1.jsonl");

    #[test]
    fn version_1_records_still_open_and_the_split_is_unchanged() {
        let stored = ShardRecord::parse_all(GOLDEN).unwrap();
        assert_eq!(stored, [shards(12, 3), shards(13, 3)].concat());
        assert_eq!(
            (queens::merge(&stored[..3]), queens::merge(&stored[3..])),
            (Ok(14_200), Ok(73_712))
        );
        assert!(stored.iter().all(|record| record.to_string().parse().as_ref() == Ok(record)));
        let from_windows = format!("\u{feff}{}", GOLDEN.replace('\n', "\r\n\r\n\u{feff}"));
        assert_eq!(ShardRecord::parse_all(&from_windows), Ok(stored));
    }

    #[test]
    fn a_record_cut_anywhere_is_refused_with_its_line() {
        let lines: Vec<_> = GOLDEN.lines().collect();
        for cut in 1..lines[1].len() {
            for rest in ["", lines[2]] {
                let error =
                    ShardRecord::parse_all(&format!("{}\n{}\n{rest}", lines[0], &lines[1][..cut]));
                assert!(matches!(error, Err(Error::BadRecord { line: 2, .. })), "{cut}: {error:?}");
            }
        }
    }

    #[test]
    fn a_foreign_record_is_refused() {
        let message = |old, new| {
            GOLDEN
                .lines()
                .next()
                .unwrap()
                .replace(old, new)
                .parse::<ShardRecord>()
                .unwrap_err()
                .to_string()
        };
        assert!(message(r#""version":1"#, r#""version":2"#).contains("its version is 2"));
        assert!(message(r#""shard":1"#, r#""shard":4"#).contains("no shard 4/3"));
        assert!(message("queens-shard", "other").contains("its format is"));
        let other_split =
            ShardRecord::parse_all(&GOLDEN.replacen("column-sets-1", "rows", 1)).unwrap();
        assert!(matches!(queens::merge(&other_split[..3]), Err(Error::MismatchedShards { .. })));
    }
}
