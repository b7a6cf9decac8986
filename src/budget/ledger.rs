//! What several threads hold together.

use super::gauge::Gauge;
use super::{Budget, GaveUp};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The sum of the gauges of one call's threads, which each bring it up to date now and then.
pub(crate) struct Ledger<'a> {
    total: Mutex<Gauge<'a>>,
    /// Stops this call alone, where cancelling the budget would stop every call.
    interrupt: Option<&'a AtomicBool>,
}

/// One thread's gauge. It shows what all threads held at the last settlement, and its own since.
pub(crate) struct Account<'l, 'a> {
    pub(crate) gauge: Gauge<'a>,
    ledger: &'l Ledger<'a>,
    settled: (u64, u64),
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(budget: &'a Budget, interrupt: Option<&'a AtomicBool>) -> Self {
        Self { total: Mutex::new(budget.gauge()), interrupt }
    }

    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut Gauge<'a>) -> T) -> T {
        change(&mut self.total.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn account(&self) -> Account<'_, 'a> {
        let gauge = self.update(|total| total.clone());
        Account { settled: (gauge.states, gauge.bytes), gauge, ledger: self }
    }
}

impl Account<'_, '_> {
    /// Adds this thread's changes to the total, and fails if the call must stop.
    pub(crate) fn settle(&mut self) -> Result<(), GaveUp> {
        let (gauge, (states, bytes)) = (&mut self.gauge, self.settled);
        self.settled = self.ledger.update(|total| {
            total.states = (total.states + gauge.states).saturating_sub(states);
            total.bytes = total.bytes.saturating_add(gauge.bytes).saturating_sub(bytes);
            (total.states, total.bytes)
        });
        (gauge.states, gauge.bytes) = self.settled;
        gauge.charge(0, 0);
        if self.ledger.interrupt.is_some_and(|interrupt| interrupt.load(Relaxed)) {
            return Err(GaveUp::Cancelled);
        }
        gauge.tick()
    }
}
