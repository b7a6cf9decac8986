//! What several threads hold together.

use super::GaveUp;
use super::gauge::Gauge;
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
    settled: [u64; 3],
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(held: &Gauge<'a>, interrupt: Option<&'a AtomicBool>) -> Self {
        Self { total: Mutex::new(held.clone()), interrupt }
    }

    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut Gauge<'a>) -> T) -> T {
        change(&mut self.total.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn account(&self) -> Account<'_, 'a> {
        let gauge = self.update(|total| total.clone());
        Account { settled: [gauge.states, gauge.bytes, gauge.owned], gauge, ledger: self }
    }
}

impl Account<'_, '_> {
    /// Adds this thread's changes to the total, and fails if the call must stop.
    pub(crate) fn settle(&mut self) -> Result<(), GaveUp> {
        let (gauge, [states, bytes, owned]) = (&mut self.gauge, self.settled);
        self.settled = self.ledger.update(|total| {
            total.states = (total.states + gauge.states).saturating_sub(states);
            total.bytes = total.bytes.saturating_add(gauge.bytes).saturating_sub(bytes);
            total.owned = total.owned.saturating_add(gauge.owned).saturating_sub(owned);
            [total.states, total.bytes, total.owned]
        });
        [gauge.states, gauge.bytes, gauge.owned] = self.settled;
        gauge.charge(0, 0)?;
        if self.ledger.interrupt.is_some_and(|interrupt| interrupt.load(Relaxed)) {
            return Err(GaveUp::Cancelled);
        }
        gauge.tick()
    }
}
