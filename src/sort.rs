//! Sorting that a budget can stop.

use crate::budget::{Budget, GaveUp};

/// So many items sort in some milliseconds.
const LONGEST_RUN: usize = 1 << 18;

/// Sorts as `sort_unstable_by_key` does, in pieces between which the budget is asked.
pub(crate) fn sort_within<T, K: Ord>(
    items: &mut [T],
    key: impl Fn(&T) -> K + Copy,
    budget: &Budget,
) -> Result<(), GaveUp> {
    budget.check()?;
    if items.len() <= LONGEST_RUN {
        items.sort_unstable_by_key(key);
        return Ok(());
    }
    let (lower, _, upper) = items.select_nth_unstable_by_key(items.len() / 2, key);
    sort_within(lower, key, budget)?;
    sort_within(upper, key, budget)
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;

    fn scattered() -> Vec<u32> {
        (0..3 * LONGEST_RUN as u32).map(|n| n.wrapping_mul(2_654_435_761) >> 14).collect()
    }

    #[test]
    fn the_pieces_make_one_sorted_list() {
        let (mut items, mut expected) = (scattered(), scattered());
        expected.sort();
        assert_eq!(sort_within(&mut items, |&n| n, &Budget::new()), Ok(()));
        assert!(items == expected);
    }

    #[test]
    fn a_sort_that_has_begun_can_be_cancelled() {
        let budget = Budget::new();
        let key = |&n: &u32| {
            budget.cancel();
            n
        };
        assert_eq!(sort_within(&mut scattered(), key, &budget), Err(GaveUp::Cancelled));
    }
}
