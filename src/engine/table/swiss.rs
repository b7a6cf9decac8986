//! Growth of a `hashbrown` table, for work that looks up one key at a time or removes keys.

use crate::budget::{Gauge, GaveUp};
use hashbrown::HashTable;

/// Makes room for one more entry, and charges for it.
#[inline]
pub(crate) fn make_room_in<T>(
    table: &mut HashTable<T>,
    hash: impl Fn(&T) -> u64,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    if table.len() == table.capacity() { grow(table, hash, gauge) } else { Ok(()) }
}

#[cold]
fn grow<T>(
    table: &mut HashTable<T>,
    hash: impl Fn(&T) -> u64,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    // The table doubles, unless it can make room by forgetting the entries that were removed.
    let before = table.allocation_size();
    gauge.charge(0, before)?;
    table.try_reserve(1, hash).map_err(|_| GaveUp::Allocation { needed: 2 * before as u64 })?;
    gauge.release(0, 2 * before);
    gauge.charge(0, table.allocation_size())
}
