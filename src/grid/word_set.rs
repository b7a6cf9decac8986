//! Small sets in one word, written once for the chessboard's squares and the keypad's keys.

/// Gives `$set`, a word with a bit for each of `$size` members, the methods and operators of a set.
///
/// A `$member` has the `const fn`s `index` and `wrapping`, which are each other's inverse. The
/// `$example` declares three members `a`, `b` and `c`, in ascending order.
macro_rules! word_set {
    (
        $set:ident($word:ty) of $size:literal $member:ident,
        iterators $iter:ident and $subsets:ident,
        example $example:literal
    ) => {
        impl $set {
            /// The set with no members.
            pub const EMPTY: Self = Self(0);

            #[doc = concat!("The set of all ", $size, ".")]
            #[doc(alias("ALL", "UNIVERSE"))]
            pub const FULL: Self = Self(<$word>::MAX >> (<$word>::BITS - $size));

            /// Creates the set of these members. Unlike `collect`, this works in a constant.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::of(&[c, a, c]), [a, c].into_iter().collect());")]
            /// ```
            pub const fn of(members: &[$member]) -> Self {
                let (mut set, mut rest) = (Self::EMPTY, members);
                while let [first, others @ ..] = rest {
                    (set, rest) = (set.with(*first), others);
                }
                set
            }

            #[doc = concat!("Returns the set as a word, in which bit [`index`](", stringify!($member), "::index) is set for each member.")]
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let bits = ", stringify!($set), "::from([a, b, c]).bits();")]
            /// assert_eq!(bits, 1 << a.index() | 1 << b.index() | 1 << c.index());
            /// ```
            #[inline]
            pub const fn bits(self) -> $word {
                self.0
            }

            /// Returns the number of members.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([a, b, c, a]).len(), 3);")]
            /// ```
            #[doc(alias("popcount", "count_ones"))]
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Returns whether the set has no members.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert!((", stringify!($set), "::from([a, b]) & c.into()).is_empty());")]
            /// ```
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Returns whether `member` is in the set.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let set = ", stringify!($set), "::from([a, b]);")]
            /// assert!(set.contains(a) && !set.contains(c));
            /// ```
            #[doc(alias("has"))]
            #[inline]
            pub const fn contains(self, member: $member) -> bool {
                self.0 >> member.index() & 1 == 1
            }

            /// Returns a copy of the set with `member` added.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([a, b]).with(c), [a, b, c].into());")]
            /// ```
            #[must_use]
            #[inline]
            pub const fn with(self, member: $member) -> Self {
                Self(self.0 | 1 << member.index())
            }

            /// Returns a copy of the set with `member` left out.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([a, b, c]).without(b), [a, c].into());")]
            /// ```
            #[must_use]
            #[inline]
            pub const fn without(self, member: $member) -> Self {
                Self(self.0 & !(1 << member.index()))
            }

            /// Adds `member`, and returns whether it is new.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let mut set = ", stringify!($set), "::from([a, b]);")]
            /// assert!(set.insert(c) && !set.insert(c));
            /// assert!(set.remove(a) && !set.remove(a));
            /// assert_eq!(set, [b, c].into());
            /// ```
            #[inline]
            pub const fn insert(&mut self, member: $member) -> bool {
                let is_new = !self.contains(member);
                *self = self.with(member);
                is_new
            }

            /// Removes `member`, and returns whether it was there.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let mut set = ", stringify!($set), "::from([a, b]);")]
            /// assert!(set.remove(a) && !set.remove(c));
            /// assert_eq!(set, b.into());
            /// ```
            #[inline]
            pub const fn remove(&mut self, member: $member) -> bool {
                let was_there = self.contains(member);
                *self = self.without(member);
                was_there
            }

            /// Returns the members of either set. This is `|` as a `const fn`.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([a, b]).union([b, c].into()), [a, b, c].into());")]
            /// ```
            #[must_use]
            #[inline]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Returns the members of both sets. This is `&` as a `const fn`.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([a, b]).intersection([b, c].into()), b.into());")]
            /// ```
            #[must_use]
            #[inline]
            pub const fn intersection(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }

            /// Returns the members that are not in `other`. This is `-` as a `const fn`.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([a, b]).difference([b, c].into()), a.into());")]
            /// ```
            #[must_use]
            #[inline]
            pub const fn difference(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }

            /// Returns the members of exactly one of the sets. This is `^` as a `const fn`.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([a, b]).symmetric_difference([b, c].into()), [a, c].into());")]
            /// ```
            #[must_use]
            #[inline]
            pub const fn symmetric_difference(self, other: Self) -> Self {
                Self(self.0 ^ other.0)
            }

            /// Returns everything that is not a member. This is `!` as a `const fn`.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let others = ", stringify!($set), "::from([a, b]).complement();")]
            /// assert!(others.contains(c) && !others.contains(a));
            /// ```
            #[must_use]
            #[inline]
            pub const fn complement(self) -> Self {
                Self::FULL.difference(self)
            }

            /// Returns whether `other` has every member of this set.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let (one, two) = (", stringify!($set), "::from(a), ", stringify!($set), "::from([a, b]));")]
            /// assert!(one.is_subset(two) && two.is_superset(one) && two.is_disjoint(c.into()));
            /// ```
            #[inline]
            pub const fn is_subset(self, other: Self) -> bool {
                self.difference(other).is_empty()
            }

            /// Returns whether this set has every member of `other`.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert!(", stringify!($set), "::from([a, b, c]).is_superset([a, c].into()));")]
            /// ```
            #[inline]
            pub const fn is_superset(self, other: Self) -> bool {
                other.is_subset(self)
            }

            /// Returns whether the two sets have no member in common.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert!(", stringify!($set), "::from([a, b]).is_disjoint(c.into()));")]
            /// ```
            #[inline]
            pub const fn is_disjoint(self, other: Self) -> bool {
                self.intersection(other).is_empty()
            }

            /// Returns the lowest member, or `None` if the set is empty.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let mut set = ", stringify!($set), "::from([a, b, c]);")]
            /// assert_eq!((set.pop_first(), set.first(), set.last()), (Some(a), Some(b), Some(c)));
            /// ```
            #[doc(alias("lsb", "next_square"))]
            #[inline]
            pub const fn first(self) -> Option<$member> {
                match self.0 {
                    0 => None,
                    bits => Some($member::wrapping(bits.trailing_zeros() as usize)),
                }
            }

            /// Returns the highest member, or `None` if the set is empty.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert_eq!(", stringify!($set), "::from([b, c, a]).last(), Some(c));")]
            /// ```
            #[doc(alias("msb"))]
            #[inline]
            pub const fn last(self) -> Option<$member> {
                match self.0 {
                    0 => None,
                    bits => Some($member::wrapping(bits.ilog2() as usize)),
                }
            }

            /// Removes and returns the lowest member. A `const fn` can loop over a set with this.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let mut set = ", stringify!($set), "::from([c, b, a]);")]
            /// assert_eq!((set.pop_first(), set), (Some(a), [b, c].into()));
            /// ```
            #[inline]
            pub const fn pop_first(&mut self) -> Option<$member> {
                let first = self.first();
                self.0 &= self.0.wrapping_sub(1);
                first
            }

            /// Iterates over the members in ascending order.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("assert!(", stringify!($set), "::from([c, a, b]).iter().eq([a, b, c]));")]
            /// ```
            #[inline]
            pub const fn iter(self) -> $iter {
                $iter(self)
            }

            /// Iterates over every subset in ascending order of its bits, from the empty set to this one.
            ///
            /// ```
            #[doc = $example]
            #[doc = concat!("let subsets = ", stringify!($set), "::from([a, b, c]).subsets();")]
            /// assert_eq!(subsets.filter(|subset| subset.len() == 2).count(), 3);
            /// ```
            #[doc(alias("iter_subsets", "carry-rippler", "power set"))]
            pub const fn subsets(self) -> $subsets {
                $subsets { whole: self, next: Some(Self::EMPTY) }
            }
        }

        word_set!(@operator $set, BitOr::bitor, BitOrAssign::bitor_assign, union);
        word_set!(@operator $set, BitAnd::bitand, BitAndAssign::bitand_assign, intersection);
        word_set!(@operator $set, BitXor::bitxor, BitXorAssign::bitxor_assign, symmetric_difference);
        word_set!(@operator $set, Sub::sub, SubAssign::sub_assign, difference);
        word_set!(@format $set, Binary, LowerHex, UpperHex);

        impl core::ops::Not for $set {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                self.complement()
            }
        }

        impl From<$member> for $set {
            #[inline]
            fn from(member: $member) -> Self {
                Self::EMPTY.with(member)
            }
        }

        impl<const N: usize> From<[$member; N]> for $set {
            fn from(members: [$member; N]) -> Self {
                Self::of(&members)
            }
        }

        impl From<$set> for $word {
            #[inline]
            fn from(set: $set) -> Self {
                set.0
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        impl Extend<$member> for $set {
            fn extend<I: IntoIterator<Item = $member>>(&mut self, members: I) {
                *self |= members.into_iter().collect();
            }
        }

        impl IntoIterator for $set {
            type Item = $member;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl IntoIterator for &$set {
            type Item = $member;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl core::fmt::Debug for $set {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_set().entries(*self).finish()
            }
        }

        #[doc = concat!("The iterator of [`", stringify!($set), "::iter`].")]
        #[derive(Clone, Debug)]
        pub struct $iter($set);

        impl Iterator for $iter {
            type Item = $member;

            #[inline]
            fn next(&mut self) -> Option<$member> {
                self.0.pop_first()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl DoubleEndedIterator for $iter {
            #[inline]
            fn next_back(&mut self) -> Option<$member> {
                self.0.last().inspect(|&last| self.0 = self.0.without(last))
            }
        }

        impl ExactSizeIterator for $iter {}

        impl core::iter::FusedIterator for $iter {}

        #[doc = concat!("The iterator of [`", stringify!($set), "::subsets`].")]
        #[derive(Clone, Debug)]
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $subsets {
            whole: $set,
            next: Option<$set>,
        }

        impl Iterator for $subsets {
            type Item = $set;

            #[inline]
            fn next(&mut self) -> Option<$set> {
                let (subset, whole) = (self.next?, self.whole);
                // The subtraction adds one, with its carry passing over the bits outside the set.
                let following = $set(subset.0.wrapping_sub(whole.0) & whole.0);
                self.next = (subset != whole).then_some(following);
                Some(subset)
            }
        }

        impl core::iter::FusedIterator for $subsets {}
    };

    (@operator $set:ident, $op:ident::$name:ident, $assign:ident::$assign_name:ident, $method:ident) => {
        impl core::ops::$op for $set {
            type Output = Self;

            #[inline]
            fn $name(self, other: Self) -> Self {
                self.$method(other)
            }
        }

        impl core::ops::$assign for $set {
            #[inline]
            fn $assign_name(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };

    (@format $set:ident, $($style:ident),*) => {$(
        impl core::fmt::$style for $set {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::$style::fmt(&self.0, f)
            }
        }
    )*};
}

pub(crate) use word_set;
