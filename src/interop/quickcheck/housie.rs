//! Tickets and books, by the fair deal.

use super::Draws;
use crate::housie;
use quickcheck::{Arbitrary, Gen};

fn dealer(g: &mut Gen) -> housie::Dealer {
    let is_classic = bool::arbitrary(g);
    housie::Dealer::new(if is_classic { housie::Columns::Classic } else { housie::Columns::Tens })
}

impl Arbitrary for housie::Ticket {
    fn arbitrary(g: &mut Gen) -> Self {
        dealer(g).ticket(&mut Draws(g))
    }
}

impl Arbitrary for housie::Book {
    fn arbitrary(g: &mut Gen) -> Self {
        dealer(g).book(&mut Draws(g))
    }
}
