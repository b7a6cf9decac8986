//! Tickets and books, by the fair deal.

use super::Draws;
use crate::housie::{Book, Columns, Dealer, Ticket};
use quickcheck::{Arbitrary, Gen};
use std::sync::LazyLock;

/// A dealer takes thousands of times as long to set up as to deal, and a test asks for many values.
fn dealer(g: &mut Gen) -> &'static Dealer {
    static CLASSIC: LazyLock<Dealer> = LazyLock::new(|| Dealer::new(Columns::Classic));
    static TENS: LazyLock<Dealer> = LazyLock::new(|| Dealer::new(Columns::Tens));
    if bool::arbitrary(g) { &CLASSIC } else { &TENS }
}

impl Arbitrary for Ticket {
    fn arbitrary(g: &mut Gen) -> Self {
        dealer(g).ticket(&mut Draws(g))
    }
}

impl Arbitrary for Book {
    fn arbitrary(g: &mut Gen) -> Self {
        dealer(g).book(&mut Draws(g))
    }
}
