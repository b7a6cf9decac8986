//! Every store gives the same answers in the same shape.

use stagewise::engine::store::Store;
use stagewise::weight::{Arithmetic, Checked, Integral, MaxPlus, MinPlus, Modulus, Weight};
use stagewise::{Budget, Rule, Stage, Tally, num_bigint::BigInt, rule};

type Count = Checked<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Side {
    Left,
    Right,
}

/// It also moves past the sides of a grid, and to negative numbers.
fn zigzag((at, side): (i8, Side)) -> impl Iterator<Item = (i8, Side)> {
    let other = if side == Side::Left { Side::Right } else { Side::Left };
    [(at + 1, side), (at + 2, other)].into_iter().filter(|&(at, _)| at < 12)
}

fn answers<R: Rule<State = (i8, Side)>, K: Store<(i8, Side)>>(
    start: Tally<R, Count, K>,
) -> impl std::fmt::Debug
where
    Tally<R, Count, K>: Stage,
{
    let (budget, is_goal) = (&Budget::new(), |&(at, _): &(i8, Side)| at == 11);
    let sorted = |entries: &mut dyn Iterator<Item = (&(i8, Side), &Count)>| {
        std::collections::BTreeMap::from_iter(entries.map(|(&state, &count)| (state, count)))
    };
    let mut stepped = start.clone().after(5);
    assert!(stepped == start.jump(5, budget).unwrap());
    stepped.retain(|&(at, _), _| at != 4);
    stepped.extend([((0, Side::Right), Checked::new(7))]);
    let moves = start.shortest_path(is_goal, budget).unwrap().unwrap().moves();
    let paths = start.paths(9, is_goal, budget).unwrap().count().clone();
    let swept = sorted(&mut start.sweep(budget).unwrap().iter());
    format!(
        "{:?}",
        (sorted(&mut stepped.iter()), stepped.get(&(5, Side::Left)), moves, paths, swept)
    )
}

#[test]
fn every_store_has_every_question() {
    let budget = &Budget::new();
    for first in [0, -2] {
        let start = rule(zigzag).tally::<Count>([(first, Side::Left)]);
        let expected = format!("{:?}", answers(start.clone()));
        for rows in [12, 7] {
            assert_eq!(
                format!("{:?}", answers(start.clone().dense_grid([rows, 2], budget).unwrap())),
                expected
            );
        }
        let clashing = start.clone().dense_by(12, |&(at, _)| at as usize, budget).unwrap();
        assert_eq!(format!("{:?}", answers(clashing)), expected);
        #[cfg(feature = "rayon")]
        assert_eq!(format!("{:?}", answers(start.parallel())), expected);
    }
}

#[test]
fn a_grid_takes_a_plain_number_or_an_array() {
    let budget = &Budget::new();
    let stairs =
        rule(|left: usize| [1, 2].into_iter().filter_map(move |hop| left.checked_sub(hop)));
    let ways = stairs.tally::<Count>([10]).dense_grid([11], budget).unwrap().sweep(budget).unwrap();
    assert_eq!(ways.get(&0), Checked::new(89));

    let walk = rule(|[x, y]: [u16; 2]| {
        [[x + 1, y], [x, y + 1]].into_iter().filter(|at| at[0] < 4 && at[1] < 6)
    });
    let start = walk.tally::<Count>([[0, 0]]).dense_grid([4, 6], budget).unwrap();
    // A sweep that fell back on hashing would count its states, and they would be too many.
    assert_eq!(start.sweep(&Budget::new().with_states(3)).unwrap().get(&[3, 5]), Checked::new(56));
}

#[test]
fn a_frontier_is_right_even_if_a_move_cannot_be_undone() {
    let budget = &Budget::new();
    // A path that can be walked both ways, with one long way back.
    let line = rule(|at: u8| [at.saturating_sub(1), (at + 1).min(9), if at == 6 { 0 } else { at }]);
    let doubling = rule(|at: u8| [(at + 1) % 50, at * 2 % 50]);
    assert_eq!(line.frontier([0]).sizes(budget), Ok(vec![1; 10]));
    assert_eq!(doubling.frontier([1]).sizes(budget), doubling.layers([1]).sizes(budget));
    #[cfg(feature = "rayon")]
    assert_eq!(line.frontier([0]).after(2).parallel().sizes(budget), Ok(vec![1; 8]));
}

#[test]
fn a_cost_is_as_small_as_its_number_and_keeps_its_laws_at_the_ends_of_its_range() {
    assert_eq!([size_of::<MinPlus<u32>>(), size_of::<MaxPlus<f32>>()], [4, 4]);
    macro_rules! check {
        ($weight:ident<$number:ty>, $fits:expr) => {
            for (a, b) in (<$number>::MIN..=<$number>::MAX)
                .flat_map(|a| (<$number>::MIN..=<$number>::MAX).map(move |b| (a, b)))
            {
                let [x, y] = [a, b].map($weight::new);
                let expected =
                    a.checked_add(b).filter(|&sum| [a, b, sum].iter().all(|n| $fits.contains(n)));
                assert_eq!(x.times(&y, &()).value().ok(), expected, "{a} + {b}");
                assert!(
                    x.times(&$weight::no_path(), &()).is_zero()
                        && $weight::no_path().times(&y, &()).is_zero()
                );
            }
        };
    }
    check!(MinPlus<u8>, 0..=253);
    check!(MaxPlus<u8>, 0..=253);
    check!(MinPlus<i8>, -127..=126);
    check!(MaxPlus<i8>, -127..=126);
}

#[test]
fn a_weight_of_ones_own_can_declare_that_it_is_an_integer() {
    #[derive(Clone, Debug, PartialEq)]
    struct Digits(u64);
    impl Weight for Digits {
        type Context = ();
        const ARITHMETIC: Arithmetic<Self> = Arithmetic::integral();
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
            self.0 = (self.0 + other.0) % 1_000_000_007;
        }
        fn times(&self, other: &Self, (): &()) -> Self {
            Self(self.0 * other.0 % 1_000_000_007)
        }
    }
    impl Integral for Digits {
        fn modulus((): &()) -> Option<Modulus> {
            Modulus::new(1_000_000_007).ok()
        }
        fn to_integer(&self) -> BigInt {
            self.0.into()
        }
        fn from_integer(count: BigInt) -> Self {
            Self(count.try_into().unwrap())
        }
    }
    // The matrix of these 4,096 states would not fit, so the jump must follow a recurrence.
    let flips = rule(|bits: u16| (0..12).map(move |bit| bits ^ 1 << bit)).tally::<Digits>([0]);
    let far = flips.jump(1 << 60, &Budget::new().with_memory(8 << 20)).unwrap();
    let expected = (0..60).fold(12, |power: u64, _| power * power % 1_000_000_007);
    assert_eq!(far.total(), Digits(expected));
}
