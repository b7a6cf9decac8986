//! Saving a run, going on from it, and refusing a file that is not its own.

use crate::{chances, mix};
use serde::{Deserialize, Serialize};
use stagewise::engine::{Checkpoint, RunError, from_inputs};
use stagewise::weight::{MaxPlus, MinPlus, Weight};
use stagewise::{
    BigUint, Budget, GaveUp, Rule, Stage, Tally, WeightedMoves, rule, step_rule, weighted_rule,
};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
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
    fs::write(path, b"stagewise checkpoint\n\x03\0\0\0").unwrap();
    assert!(
        run()
            .unwrap_err()
            .to_string()
            .ends_with("its format is version 3, and this release reads 1 to 2")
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
        let inputs = (stride, start, modulus);
        let start = from_inputs(&inputs, |&(stride, start, modulus)| {
            let walk = rule(move |at: u64| [at + 1, at + if at < 3 { 2 } else { stride }]);
            walk.tally_mod([start], modulus).unwrap()
        });
        let (start, checkpoint) =
            (start.at_step(first), Checkpoint::new(folder.path().join("run"), name));
        start.after_saving(steps, &checkpoint, &Budget::new()).map(|tally| tally.total().get())
    };
    assert_eq!(run("walk", 2, 0, 1_000, 0, 8), Ok(256));
    let refusals = [
        (run("run", 2, 0, 1_000, 0, 8), "it is named \"walk\""),
        (run("walk", 3, 0, 1_000, 0, 8), "other inputs"),
        (run("walk", 2, 1, 1_000, 0, 8), "other inputs"),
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
fn the_checkpoints_of_every_format_still_open() {
    for file in ["golden/checkpoint-v1.bin", "golden/checkpoint-v2.bin"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        fs::copy(file, &path).unwrap();
        let start: Tally<_, BigUint> = rule(|x: i32| [x - 1, x + 1]).tally([0]);
        let (checkpoint, budget) =
            (Checkpoint::new(path, "walks on a line"), Budget::new().with_steps(10));
        assert_eq!(start.clone().after_saving(80, &checkpoint, &budget).unwrap(), start.after(80));
    }
}

fn scratch() -> (tempfile::TempDir, Checkpoint) {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("run"), "a run");
    (folder, checkpoint)
}

#[track_caller]
fn assert_other_run<T>(outcome: Result<T, RunError>, cause: &str) {
    let error = outcome.err().expect("the file was resumed");
    assert!(
        matches!(error, RunError::OtherRun { .. }) && error.to_string().contains(cause),
        "{error}"
    );
}

#[test]
fn a_change_that_only_a_few_states_meet_shows_in_the_last_step() {
    // A static is part of a rule's code, as far as its inputs can tell.
    static CAPACITY: AtomicU64 = AtomicU64::new(0);
    let pack = step_rule(|load: u64, item| {
        let loads = [load, load + 1 + (item as u64 * 7_919) % 1_700];
        loads.into_iter().filter(|&load| load <= CAPACITY.load(Relaxed))
    });
    for steps_at_first in [40, 39] {
        let (_folder, checkpoint) = scratch();
        let run = |capacity, steps| {
            CAPACITY.store(capacity, Relaxed);
            pack.tally::<bool>([0]).after_saving(40, &checkpoint, &Budget::new().with_steps(steps))
        };
        assert_eq!(run(30_000, steps_at_first).is_ok(), steps_at_first == 40);
        assert_other_run(run(40_000, 40), "other moves at step 39");
        assert_eq!(run(30_000, 1).unwrap().len(), pack.tally::<bool>([0]).after(40).len());
    }
}

#[test]
fn least_costs_are_not_resumed_as_greatest_gains() {
    let ((_folder, checkpoint), budget) = (scratch(), Budget::new());
    let least =
        weighted_rule(|at: u8| [1, 2].map(|hop| ((at + hop) % 5, MinPlus::new(u32::from(hop)))));
    let most =
        weighted_rule(|at: u8| [1, 2].map(|hop| ((at + hop) % 5, MaxPlus::new(u32::from(hop)))));
    least.tally([0]).after_saving(9, &checkpoint, &budget).unwrap();
    let cause = "its weights are MinPlus<u32>, and these are MaxPlus<u32>";
    assert_other_run(most.tally([0]).after_saving(9, &checkpoint, &budget), cause);
}

#[test]
fn a_state_that_does_not_read_back_is_refused_before_it_is_relied_on() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Skipping(u32, #[serde(skip)] bool);
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        At { place: u32 },
    }
    let ((folder, checkpoint), budget) = (scratch(), Budget::new());
    // The first such state comes after the steps that are sampled.
    let late =
        rule(|Skipping(at, _)| [Skipping(at + 1, at >= 1_200)]).tally::<bool>([Skipping(0, false)]);
    assert!(matches!(
        late.after_saving(1_300, &checkpoint, &budget),
        Err(RunError::Unstorable { .. })
    ));
    fs::remove_file(folder.path().join("run")).unwrap();
    let tagged = rule(|_: Option<Tagged>| [Some(Tagged::At { place: 1 })]).tally::<bool>([None]);
    let no_steps = Budget::new().with_steps(0);
    assert!(matches!(
        tagged.after_saving(5, &checkpoint, &no_steps),
        Err(RunError::Unstorable { .. })
    ));
}

#[test]
fn a_last_digit_does_not_block_a_resume_and_a_far_tail_survives_one() {
    static BITS: AtomicU64 = AtomicU64::new(0);
    let swing = stagewise::weighted_step_rule(|is_steady: bool, step| {
        let factor = [0.01, 100.0][step / 200] * f64::from_bits(BITS.load(Relaxed));
        [(is_steady, if is_steady { 1.0 } else { factor })]
    });
    let (_folder, checkpoint) = scratch();
    let run = |factor: f64, steps| {
        BITS.store(factor.to_bits(), Relaxed);
        swing.tally([true, false]).after_saving(steps, &checkpoint, &Budget::new())
    };
    assert_eq!(run(1.0, 200).unwrap().get(&false), 0.0);
    assert_other_run(run(1.0 + 1e-9, 400), "other moves at step 0");
    assert!((run(1.0_f64.next_up(), 400).unwrap().get(&false) - 1.0).abs() < 1e-12);
}

#[test]
fn the_far_tail_of_a_polynomial_survives_a_resume() {
    use stagewise::weight::Polynomial;

    let swing = stagewise::weighted_step_rule(|is_steady: bool, step| {
        let factor = if is_steady { 1.0 } else { [0.01, 100.0][step / 200] };
        [(is_steady, Polynomial::monomial(1, (factor, true)))]
    });
    let (_folder, checkpoint) = scratch();
    let run = |steps| {
        let end = swing.tally([true, false]).after_saving(steps, &checkpoint, &Budget::new());
        end.unwrap().get(&false).coefficient(steps)
    };
    assert_eq!(run(200), (0.0, true));
    assert!((run(400).0 - 1.0_f64).abs() < 1e-12);
}

#[test]
fn no_check_overflows_a_weight_that_the_run_does_not() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Small(u8);
    impl Weight for Small {
        type Context = ();
        fn zero((): &()) -> Self {
            Self(0)
        }
        fn one((): &()) -> Self {
            Self(1)
        }
        fn is_zero(&self) -> bool {
            self.0 == 0
        }
        fn plus(&mut self, other: &Self, (): &()) {
            self.0 = self.0.checked_add(other.0).unwrap();
        }
        fn times(&self, other: &Self, (): &()) -> Self {
            Self(self.0.checked_mul(other.0).unwrap())
        }
    }
    let (_folder, checkpoint) = scratch();
    let walks = rule(|x: i32| [x - 1, x + 1]).tally::<Small>([0]);
    for _ in 0..2 {
        assert_eq!(
            walks.clone().after_saving(10, &checkpoint, &Budget::new()).unwrap().get(&0),
            Small(252)
        );
    }
}
