//! The `Stage` trait and the ways to run one.

mod cycle;
mod fn_stage;
mod stages;
mod unfinished;

pub use cycle::Cycle;
pub use fn_stage::{FnStage, stage};
pub use stages::Stages;
pub use unfinished::Unfinished;

use crate::budget::{Budget, Gauge, GaveUp};

/// One stage of a dynamic program: a value from which the next stage can be computed.
///
/// You implement [`next`](Self::next). The other methods use it to take many steps, to run until a
/// condition holds, and to find fixed points and cycles.
///
/// ```
/// use stagewise::Stage;
///
/// struct Fibonacci(u64, u64);
///
/// impl Stage for Fibonacci {
///     fn next(&self) -> Self {
///         Fibonacci(self.1, self.0 + self.1)
///     }
/// }
///
/// assert_eq!(Fibonacci(0, 1).after(10).0, 55);
/// ```
///
/// Do not implement [`Iterator`] on the same type, because `x.next()` would then mean one thing for
/// `x` and another for `&mut x`. Call [`iterate`](Self::iterate) instead.
pub trait Stage: Sized {
    /// Returns the stage that follows this one.
    #[must_use]
    fn next(&self) -> Self;

    /// Replaces this stage with the next. Override it if you can reuse the stage's buffers.
    fn advance(&mut self) {
        *self = self.next();
    }

    /// Takes one step from the budget, and then advances.
    ///
    /// Override it if a single step can take long or use much memory, so that the budget can stop
    /// the step part of the way through.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, Stage};
    ///
    /// /// Every word of one length.
    /// struct Words(Vec<String>);
    ///
    /// fn longer(word: &String) -> [String; 2] {
    ///     ['a', 'b'].map(|letter| format!("{word}{letter}"))
    /// }
    ///
    /// impl Stage for Words {
    ///     fn next(&self) -> Self {
    ///         Words(self.0.iter().flat_map(longer).collect())
    ///     }
    ///
    ///     fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
    ///         budget.spend(1)?;
    ///         let mut next = Vec::new();
    ///         for word in &self.0 {
    ///             next.extend(longer(word));
    ///             // This also fails once the budget is cancelled or out of time.
    ///             budget.hold(next.len(), size_of::<String>() + word.len() + 1)?;
    ///         }
    ///         self.0 = next;
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let budget = Budget::new().with_memory(50_000);
    /// let unfinished = Words(vec![String::new()]).after_within(64, &budget).err().unwrap();
    /// assert_eq!(unfinished.stage().0.len(), 1_024);
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. An implementation must then leave the stage unchanged.
    fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        budget.spend(1)?;
        self.advance();
        Ok(())
    }

    /// Returns the stage that comes `steps` steps after this one.
    ///
    /// Nothing limits its time or memory; use [`after_within`](Self::after_within) for that.
    /// Override it if your stage has a quicker way to take many steps.
    #[must_use]
    fn after(mut self, steps: u64) -> Self {
        for _ in 0..steps {
            self.advance();
        }
        self
    }

    /// Like [`after`](Self::after), but stops when the budget runs out.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let budget = Budget::new().with_steps(3);
    /// let unfinished = stage(1, |n| n * 2).after_within(10, &budget).unwrap_err();
    /// assert_eq!((unfinished.steps(), *unfinished.stage().value()), (3, 8));
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. The error holds the last stage that was completed, so that you
    /// can go on from there. If you want only the cause, write `.map_err(GaveUp::from)?`.
    fn after_within(mut self, steps: u64, budget: &Budget) -> Result<Self, Unfinished<Self>> {
        let mut gauge = budget.gauge();
        for done in 0..steps {
            budget.report(done, steps);
            if let Err(cause) = advance_watched(&mut self, &mut gauge) {
                return Err(Unfinished { stage: self, steps: done, cause });
            }
        }
        budget.report(1, 1);
        Ok(self)
    }

    /// Returns an infinite iterator over this stage and all that follow.
    ///
    /// A stage is computed only when you ask for it, so taking five stages costs four steps. No
    /// stage is cloned.
    ///
    /// ```
    /// use stagewise::{Stage, stage};
    ///
    /// let powers: Vec<u32> = stage(1, |n| n * 3).iterate().map(|n| *n.value()).take(5).collect();
    /// assert_eq!(powers, [1, 3, 9, 27, 81]);
    /// ```
    fn iterate(self) -> Stages<Self> {
        Stages::new(self)
    }

    /// Advances until `done` returns true, and returns that stage with the number of steps taken.
    ///
    /// This stage is tested first, so the number may be 0.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let collatz = stage(27_u64, |n| if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
    /// let (_, steps) = collatz.until(|n| *n.value() == 1, &Budget::new().with_steps(1_000))?;
    /// assert_eq!(steps, 111);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. The error holds the last stage that was completed.
    fn until(
        mut self,
        mut done: impl FnMut(&Self) -> bool,
        budget: &Budget,
    ) -> Result<(Self, u64), Unfinished<Self>> {
        let (mut steps, mut gauge) = (0_u64, budget.gauge());
        while !done(&self) {
            if let Err(cause) = advance_watched(&mut self, &mut gauge) {
                return Err(Unfinished { stage: self, steps, cause });
            }
            steps += 1;
        }
        Ok((self, steps))
    }

    /// Advances until a step changes nothing, and returns that stage with the number of steps that
    /// led to it.
    ///
    /// Each stage is cloned once, to be compared with the next.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let (rest, steps) = stage(100, |n| n / 2).fixed_point(&Budget::new().with_steps(50))?;
    /// assert_eq!((rest.into_value(), steps), (0, 7));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. The error holds the last stage that was completed.
    #[doc(alias("fixpoint"))]
    fn fixed_point(mut self, budget: &Budget) -> Result<(Self, u64), Unfinished<Self>>
    where
        Self: Clone + PartialEq,
    {
        let (mut steps, mut gauge) = (0_u64, budget.gauge());
        loop {
            let previous: Self = self.clone();
            if let Err(cause) = advance_watched(&mut self, &mut gauge) {
                return Err(Unfinished { stage: self, steps, cause });
            }
            if self == previous {
                return Ok((previous, steps));
            }
            steps += 1;
        }
    }

    /// Finds where the stages start to repeat, so that you can skip to any later one.
    ///
    /// This is Brent's algorithm. It holds three stages at a time, and takes a small multiple of
    /// the steps that lead to the first repeat.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let cycle = stage(2_u64, |x| (x * x + 1) % 1_000_000_007).cycle(&Budget::new())?;
    /// assert_eq!((cycle.start(), cycle.period()), (4_871, 27_573));
    /// assert_eq!(cycle.at(10_u64.pow(18)).into_value(), 104_729_717);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out before a stage repeats.
    #[doc(alias("cycle detection", "brent", "floyd", "tortoise and hare"))]
    fn cycle(self, budget: &Budget) -> Result<Cycle<Self>, GaveUp>
    where
        Self: Clone + PartialEq,
    {
        Cycle::find(self, budget)
    }
}

/// One step of a run. A stage need not charge for what it holds, so the gauge watches the process.
#[inline]
fn advance_watched<S: Stage>(stage: &mut S, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
    gauge.own_unknown::<S>()?;
    stage.advance_within(gauge.budget())
}
