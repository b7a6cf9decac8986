//! Sets of columns, as bits.

/// Each subset of `set` with `len` members, in ascending order.
#[inline]
pub(super) fn subsets(set: u32, len: u32) -> impl Iterator<Item = u32> {
    let mut lowest = [0_u32; 33];
    for count in 0..len.min(32) as usize {
        let rest: u32 = set ^ lowest[count];
        lowest[count + 1] = lowest[count] | rest & rest.wrapping_neg();
    }
    let first: Option<u32> = (len <= set.count_ones()).then(|| lowest[len as usize]);
    core::iter::successors(first, move |&subset| {
        // Carry the lowest run of members one place up, and put the rest of it back at the bottom.
        let carried: u32 = (subset | !set).wrapping_add(subset & subset.wrapping_neg()) & set;
        (carried > subset).then(|| carried | lowest[(len - carried.count_ones()) as usize])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn lists_what_a_filter_would() {
        for (set, len) in (0..256).flat_map(|set| (0..10).map(move |len| (set, len))) {
            let filtered = (0..256_u32).filter(|part| part & !set == 0 && part.count_ones() == len);
            assert!(super::subsets(set, len).eq(filtered), "{set:b} {len}");
        }
    }
}
