//! `Stage`, and the budget that bounds it.

use stagewise::{Budget, GaveUp, Stage, stage};
use std::cell::Cell;
use std::time::Duration;

/// Counts its steps, and cannot be cloned.
struct Counter<'a> {
    value: u64,
    built: &'a Cell<u32>,
    advanced: &'a Cell<u32>,
}

impl Stage for Counter<'_> {
    fn next(&self) -> Self {
        self.built.set(self.built.get() + 1);
        Counter { value: self.value + 1, ..*self }
    }

    fn advance(&mut self) {
        self.advanced.set(self.advanced.get() + 1);
        self.value += 1;
    }
}

#[test]
fn five_stages_cost_four_steps() {
    let (built, advanced) = (&Cell::new(0), &Cell::new(0));
    let first_five = || Counter { value: 0, built, advanced }.iterate().take(5);
    assert_eq!(first_five().map(|s| s.value).collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
    assert_eq!((built.take(), advanced.take()), (0, 4), "dropped stages advance in place");
    let kept: Vec<_> = first_five().collect();
    assert_eq!(kept.iter().map(|s| s.value).collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
    assert_eq!((built.take(), advanced.take()), (4, 0), "kept stages stay as they were");
}

#[test]
fn skipping_uses_a_stages_own_jump() {
    struct Jumper(u64);
    impl Stage for Jumper {
        fn next(&self) -> Self {
            Jumper(self.0 + 1)
        }
        fn after(self, steps: u64) -> Self {
            Jumper(self.0 + steps)
        }
    }
    let kept: Vec<_> = Jumper(0).iterate().skip(7).step_by(1 << 31).take(3).collect();
    assert_eq!(kept.iter().map(|s| s.0).collect::<Vec<_>>(), [7, 7 + (1 << 31), 7 + (1 << 32)]);
    let mut stages = Jumper(0).iterate();
    let held = stages.nth(2).unwrap();
    assert_eq!((stages.nth(1).unwrap().0, stages.next().unwrap().0, held.0), (4, 5, 2));
}

#[test]
fn a_recurrence_can_need_every_earlier_stage() {
    let catalan = stage(vec![1_u64], |earlier| {
        let next = earlier.iter().zip(earlier.iter().rev()).map(|(a, b)| a * b).sum();
        [&earlier[..], &[next]].concat()
    });
    assert_eq!(catalan.after(8).into_value(), [1, 1, 2, 5, 14, 42, 132, 429, 1430]);
    let perrin = stage([3_u64, 0, 2], |&[a, b, c]| [b, c, a + b]);
    assert_eq!(perrin.after(17).value()[0], 119);
}

#[test]
fn a_cycle_gives_the_same_stages_as_stepping() {
    fn property(table: Vec<u8>, step: u8) -> bool {
        let walk = stage(0, |&at: &usize| table.get(at).map_or(0, |&to| to as usize % table.len()));
        let values: Vec<_> = walk.clone().iterate().map(|s| *s.value()).take(300).collect();
        let repeat = (0..).find(|&i| values[..i].contains(&values[i])).unwrap();
        let start = values.iter().position(|&value| value == values[repeat]).unwrap();
        let cycle = walk.cycle(&Budget::new()).unwrap();
        (cycle.start(), cycle.period()) == (start as u64, (repeat - start) as u64)
            && cycle.at(step.into()).into_value() == values[step as usize]
    }
    crate::support::check(40, property as fn(_, _) -> _);
}

#[test]
fn endless_runs_give_up_and_can_go_on() {
    let counter = stage(0_u64, |n| n + 1);
    let ten = || Budget::new().with_steps(10);
    assert_eq!(counter.clone().cycle(&ten()).unwrap_err(), GaveUp::Steps { limit: 10 });
    assert_eq!(counter.clone().fixed_point(&ten()).unwrap_err().steps(), 10);
    assert_eq!(counter.clone().after_within(10, &ten()).unwrap().into_value(), 10);
    let unfinished = counter.after_within(15, &ten()).unwrap_err();
    assert_eq!(unfinished.to_string(), "gave up at the limit of 10 steps, after 10 whole stages");
    assert_eq!(unfinished.into_stage().after(5).into_value(), 15);
}

#[test]
fn calls_share_a_budgets_steps() {
    let budget = Budget::new().with_steps(10);
    assert!(stage(0, |n| n + 1).after_within(6, &budget).is_ok());
    assert_eq!((budget.progress().steps(), budget.progress().fraction()), (6, Some(1.0)));
    assert_eq!(stage(0, |n| n + 1).after_within(8, &budget).unwrap_err().steps(), 4);
    assert_eq!(budget.progress().fraction(), Some(0.5));
}

#[test]
fn another_thread_or_the_clock_can_stop_a_run() {
    let endless = |budget| stage(0_u64, |n| n + 1).until(|_| false, budget).unwrap_err();
    let budget = Budget::new();
    std::thread::scope(|scope| {
        let run = scope.spawn(|| endless(&budget).cause().clone());
        budget.cancel();
        assert_eq!(run.join().unwrap(), GaveUp::Cancelled);
    });
    let limit = Duration::from_millis(5);
    let timed = Budget::new().with_timeout(limit);
    assert_eq!(endless(&timed).cause(), &GaveUp::Timeout { limit });
}
