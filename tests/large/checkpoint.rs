//! Saving a run, going on from it, and refusing a file that is not its own.

use crate::{chances, mix};
use stagewise::engine::{Checkpoint, RunError};
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, Tally, WeightedMoves, rule};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// Ends a run as a kill does, with no chance to save.
fn killed_at(step: u64) -> Budget {
    Budget::new().with_progress(move |now| assert!(now.steps() <= step, "killed"))
}

#[test]
fn a_run_goes_on_after_a_kill_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint =
        &Checkpoint::new(folder.path().join("run"), "mix").with_interval(Duration::ZERO);
    let start = chances().tally([5]);
    assert!(
        catch_unwind(AssertUnwindSafe(|| start.clone().after_saving(
            14,
            checkpoint,
            &killed_at(12)
        )))
        .is_err()
    );
    let resumed = start.clone().after_saving(14, checkpoint, &Budget::new().with_steps(2)).unwrap();
    assert!(
        resumed.steps() == 14 && Vec::from_iter(resumed) == Vec::from_iter(start.clone().after(14))
    );

    #[cfg(feature = "rayon")]
    {
        fs::remove_file(folder.path().join("run")).unwrap();
        let start = start.parallel();
        let stopped = start.clone().after_saving(14, checkpoint, &Budget::new().with_steps(12));
        assert_eq!(stopped.err(), Some(RunError::GaveUp(GaveUp::Steps { limit: 12 })));
        for steps_left in [2, 0] {
            let resumed =
                start.clone().after_saving(14, checkpoint, &Budget::new().with_steps(steps_left));
            assert!(Vec::from_iter(resumed.unwrap()) == Vec::from_iter(start.clone().after(14)));
        }
    }
}

#[test]
fn every_damage_is_refused_and_the_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("run");
    let run = || {
        mix().tally::<BigUint>([5]).after_saving(3, &Checkpoint::new(path, "mix"), &Budget::new())
    };
    run().unwrap();
    let whole = fs::read(path).unwrap();
    let flipped = (0..whole.len())
        .step_by(7)
        .map(|at| [&whole[..at], &[whole[at] ^ 16], &whole[at + 1..]].concat());
    let cut = (0..whole.len()).step_by(11).map(|len| whole[..len].to_vec());
    for damaged in flipped.chain(cut).chain([[&whole[..], b"\n"].concat()]) {
        fs::write(path, &damaged).unwrap();
        assert!(matches!(run(), Err(RunError::Damaged { .. })));
        assert_eq!(fs::read(path).unwrap(), damaged);
    }
    fs::write(path, b"stagewise checkpoint\n\x02\0\0\0").unwrap();
    assert!(
        run()
            .unwrap_err()
            .to_string()
            .ends_with("its format is version 2, and this release reads 1")
    );
    let nowhere = Checkpoint::new(folder.path().join("no/such/folder"), "mix");
    assert!(matches!(
        mix().tally::<BigUint>([5]).after_saving(3, &nowhere, &killed_at(0)),
        Err(RunError::Io(_))
    ));
}

#[test]
fn a_file_of_another_run_is_refused_with_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name, stride: u64, start, modulus, first, steps| {
        let walk = rule(move |at: u64| [at + 1, at + if at < 3 { 2 } else { stride }]);
        let checkpoint = Checkpoint::new(folder.path().join("run"), name);
        let start = walk.tally_mod([start], modulus).unwrap().at_step(first);
        start.after_saving(steps, &checkpoint, &Budget::new()).map(|tally| tally.total().get())
    };
    assert_eq!(run("walk", 2, 0, 1_000, 0, 8), Ok(256));
    let refusals = [
        (run("run", 2, 0, 1_000, 0, 8), "it is named \"walk\""),
        (run("walk", 3, 0, 1_000, 0, 8), "other moves at step 2"),
        (run("walk", 2, 1, 1_000, 0, 8), "other starts"),
        (run("walk", 2, 0, 1_001, 0, 8), "another modulus"),
        (run("walk", 2, 0, 1_000, 4, 8), "began at step 0"),
        (run("walk", 2, 0, 1_000, 0, 7), "has taken 8 steps"),
    ];
    for (outcome, cause) in refusals {
        let error = outcome.unwrap_err();
        assert!(
            matches!(error, RunError::OtherRun { .. }) && error.to_string().contains(cause),
            "{error}"
        );
    }
    assert_eq!(run("walk", 2, 0, 1_000, 0, 10), Ok(24));
}

#[test]
fn a_checkpoint_of_format_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    fs::copy("tests/golden/checkpoint-v1.bin", &path).unwrap();
    let start: Tally<_, BigUint> = rule(|x: i32| [x - 1, x + 1]).tally([0]);
    let budget = Budget::new().with_steps(10);
    let resumed =
        start.clone().after_saving(80, &Checkpoint::new(path, "walks on a line"), &budget);
    assert_eq!(resumed.unwrap(), start.after(80));
}
