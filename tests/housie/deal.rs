//! Housie books and tickets: their rules, counts, serial numbers and fairness.

use crate::oracle::housie::{Rows, classic_column, is_book, is_ticket};
use crate::support::{big, fits_shares, looks_uniform};
use stagewise::housie::{
    Book, BookTemplate, Columns, Dealer, Error, Fault, Ticket, TicketTemplate,
};
use stagewise::rand_core::Rng;
use stagewise::{BigUint, Seed};

/// The chance of one, two and three numbers in the first column, a middle one and the last.
type Shares = [[f64; 3]; 3];

const CLASSIC_BOOK: Shares = [
    [0.53761638, 0.42476725, 0.03761638],
    [0.41160683, 0.51011968, 0.07827349],
    [0.30213557, 0.56239553, 0.13546890],
];
const CLASSIC_TICKET: Shares = [
    [0.46335831, 0.46079485, 0.07584685],
    [0.42509166, 0.48275007, 0.09215826],
    [0.39088792, 0.50017890, 0.10893318],
];
const TENS_BOOK: Shares = [
    [0.41169652, 0.50994028, 0.07836319],
    [0.41169652, 0.50994028, 0.07836319],
    [0.41169652, 0.50994028, 0.07836319],
];
const TENS_TICKET: Shares = [
    [0.42538053, 0.48257228, 0.09204719],
    [0.42538053, 0.48257228, 0.09204719],
    [0.42538053, 0.48257228, 0.09204719],
];

fn has_shares(tickets: impl Iterator<Item = Rows>, shares: Shares) -> bool {
    let mut counts = [[0; 3]; 9];
    for rows in tickets {
        (0..9).for_each(|c| counts[c][rows.iter().filter(|row| row[c] != 0).count() - 1] += 1);
    }
    (0..9).all(|c| fits_shares(&counts[c], &shares[usize::from(c > 0) + usize::from(c == 8)]))
}

fn rows_of(book: &Book) -> [Rows; 6] {
    book.tickets().map(|ticket| *ticket.rows())
}

fn column_under(columns: Columns) -> impl Fn(u8) -> usize + Copy {
    move |number| {
        if columns == Columns::Tens {
            usize::from((number - 1) / 10)
        } else {
            classic_column(number)
        }
    }
}

#[test]
fn the_counts_match_the_reference() {
    let (classic, tens) = (Dealer::new(Columns::Classic), Dealer::new(Columns::Tens));
    assert_eq!(
        (classic.ticket_count(), tens.ticket_count()),
        (3669688706217187500, 3715841941875000000)
    );
    assert_eq!(
        classic.book_count(),
        big("467711541132248468278363019351514108076722415153589853880320000000000000000000")
    );
    assert_eq!(
        tens.book_count(),
        big("587803038050619115025384086739691900803254453102983512064000000000000000000000")
    );
}

#[test]
fn rank_and_unrank_are_inverse() {
    let mut rng = Seed::new("ranks").rng();
    for columns in [Columns::Classic, Columns::Tens] {
        let (dealer, column_of) = (Dealer::new(columns), column_under(columns));
        let (books, tickets) = (dealer.book_count(), dealer.ticket_count());
        let spread = (1..60_u32).map(|sixtieth| &books * sixtieth / 60_u32);
        for rank in spread.chain([BigUint::ZERO, BigUint::ONE, &books - 1_u32]) {
            let book = dealer.unrank_book(rank.clone()).unwrap();
            assert!(is_book(&rows_of(&book), column_of));
            assert_eq!(dealer.rank_book(&book), Some(rank));
            let dealt = dealer.book(&mut rng);
            assert_eq!(dealer.unrank_book(dealer.rank_book(&dealt).unwrap()), Some(dealt));
        }
        for rank in (0..2_000).map(|_| rng.next_u64() % tickets).chain([0, tickets - 1]) {
            let ticket = dealer.unrank_ticket(rank).unwrap();
            assert!(is_ticket(ticket.rows(), column_of));
            assert_eq!(dealer.rank_ticket(&ticket), Some(rank));
        }
        assert_eq!((dealer.unrank_book(books), dealer.unrank_ticket(tickets)), (None, None));
    }
    assert_eq!(Dealer::new(Columns::Tens).rank_book(&Dealer::default().book(&mut rng)), None);
}

#[test]
fn the_first_and_last_tickets_of_a_book_have_the_exact_shares() {
    for (columns, shares) in [(Columns::Classic, CLASSIC_BOOK), (Columns::Tens, TENS_BOOK)] {
        let (dealer, seed) = (Dealer::new(columns), Seed::new("shares"));
        let books: Vec<_> =
            (1..=100_000).map(|n| rows_of(&dealer.numbered_book(seed, n))).collect();
        assert!(books.iter().take(2_000).all(|book| is_book(book, column_under(columns))));
        assert!(
            [0, 5]
                .into_iter()
                .all(|ticket| has_shares(books.iter().map(|book| book[ticket]), shares))
        );

        // Within a shape, every number is as likely on each ticket and every ticket in each row.
        for number in [1, 47, 90] {
            let mut rows = [0; 18];
            books.iter().for_each(|book| {
                rows[book.as_flattened().iter().position(|row| row.contains(&number)).unwrap()] += 1
            });
            assert!(looks_uniform(
                &rows.chunks(3).map(|three| three.iter().sum()).collect::<Vec<_>>()
            ));
            assert!((0..3).all(|row| looks_uniform(
                &rows[row..].iter().step_by(3).copied().collect::<Vec<_>>()
            )));
        }
    }
}

#[test]
fn dealt_books_spread_evenly_over_the_serial_numbers() {
    let (dealer, mut rng, mut twentieths) = (Dealer::default(), Seed::new("spread").rng(), [0; 20]);
    for _ in 0..2_000 {
        let rank = dealer.rank_book(&dealer.book(&mut rng)).unwrap();
        twentieths[usize::try_from(rank * 20_u32 / dealer.book_count()).unwrap()] += 1;
    }
    assert!(looks_uniform(&twentieths));
}

#[test]
fn single_tickets_have_their_own_shares() {
    let mut rng = Seed::new("single").rng();
    for (columns, shares) in [(Columns::Classic, CLASSIC_TICKET), (Columns::Tens, TENS_TICKET)] {
        let dealer = Dealer::new(columns);
        assert!(has_shares((0..30_000).map(|_| *dealer.ticket(&mut rng).rows()), shares));
    }
}

#[test]
fn biased_samplers_fail_the_same_test() {
    let (dealer, mut rng) = (Dealer::default(), Seed::new("biased").rng());
    assert!(!has_shares((0..30_000).map(|_| rows_of(&dealer.book(&mut rng))[0]), CLASSIC_TICKET));
    // Fair books, but with half of those dropped whose last ticket starts with a full column.
    let is_kept =
        |(index, book): &(u32, [Rows; 6])| index % 2 == 0 || book[5].iter().any(|row| row[0] == 0);
    let thinned = (0..30_000).map(|index| (index, rows_of(&dealer.book(&mut rng)))).filter(is_kept);
    assert!(!has_shares(thinned.map(|(_, book)| book[5]), CLASSIC_BOOK));
}

#[test]
fn a_guessed_book_is_valid_and_has_a_serial_number() {
    // The benchmark's guess-and-check made it, and that shares nothing with the dealer.
    let rows = [
        [
            [9, 10, 20, 30, 0, 0, 0, 0, 80],
            [0, 14, 0, 31, 0, 0, 67, 73, 85],
            [0, 17, 0, 0, 48, 55, 69, 0, 89],
        ],
        [
            [0, 12, 25, 0, 47, 0, 0, 71, 81],
            [4, 0, 0, 33, 0, 0, 62, 78, 83],
            [0, 0, 27, 0, 49, 56, 66, 0, 90],
        ],
        [
            [1, 0, 24, 0, 41, 52, 61, 0, 0],
            [0, 0, 0, 38, 43, 53, 0, 70, 82],
            [6, 19, 0, 0, 0, 59, 0, 79, 88],
        ],
        [
            [3, 0, 23, 0, 0, 0, 63, 75, 84],
            [0, 11, 26, 32, 42, 0, 68, 0, 0],
            [5, 16, 0, 0, 45, 57, 0, 76, 0],
        ],
        [
            [7, 0, 22, 0, 0, 50, 0, 74, 86],
            [0, 13, 28, 34, 40, 0, 0, 77, 0],
            [0, 18, 0, 39, 44, 54, 65, 0, 0],
        ],
        [
            [0, 0, 21, 35, 0, 51, 60, 0, 87],
            [2, 15, 29, 36, 0, 0, 64, 0, 0],
            [8, 0, 0, 37, 46, 58, 0, 72, 0],
        ],
    ];
    let dealer = Dealer::default();
    let book =
        Book::new(rows.map(|rows| Ticket::new(rows, Columns::Classic).unwrap()), Columns::Classic)
            .unwrap();
    assert_eq!(dealer.unrank_book(dealer.rank_book(&book).unwrap()), Some(book));
}

#[test]
fn templates_keep_their_slots_and_refuse_bad_ones() {
    let (dealer, mut rng) = (Dealer::default(), Seed::new("template").rng());
    let template = dealer.book_template(&mut rng);
    assert_eq!(template.fill(&mut rng).template(), template);
    assert_eq!(BookTemplate::new(*template.tickets(), Columns::Classic), Ok(template));
    let fault = Fault::ColumnTotal { column: 1, found: 9, expected: 10 };
    assert_eq!(
        BookTemplate::new(*template.tickets(), Columns::Tens),
        Err(Error::Invalid { ticket: None, fault })
    );

    let one = template.tickets()[0];
    assert_eq!(TicketTemplate::new(one.rows()), Ok(one));
    assert!(
        (0..200)
            .map(|_| one.fill(Columns::Classic, &mut rng))
            .all(|t| t.template() == one && is_ticket(t.rows(), classic_column))
    );
    let left = std::array::from_fn(|column| column < 5);
    assert_eq!(
        TicketTemplate::new([left; 3]).unwrap_err().to_string(),
        "column 6 is empty, and it must have a number"
    );
}

#[test]
fn the_checker_agrees_with_the_rules_on_damaged_books() {
    let (dealer, mut rng) = (Dealer::default(), Seed::new("damage").rng());
    let mut verdicts = [0; 2];
    for round in 0..5_000 {
        let mut rows = rows_of(&dealer.book(&mut rng));
        let [a, b, value] = [(); 3].map(|()| rng.next_u32() as usize % 162);
        let cells = rows.as_flattened_mut().as_flattened_mut();
        if round % 2 == 0 {
            cells.swap(a, b / 9 * 9 + a % 9)
        } else {
            cells[a] = value as u8
        }
        let tickets: Result<Vec<_>, _> =
            rows.iter().map(|&rows| Ticket::new(rows, Columns::Classic)).collect();
        assert_eq!(tickets.is_ok(), rows.iter().all(|rows| is_ticket(rows, classic_column)));
        let is_valid = tickets
            .is_ok_and(|tickets| Book::new(tickets.try_into().unwrap(), Columns::Classic).is_ok());
        assert_eq!(is_valid, is_book(&rows, classic_column));
        verdicts[usize::from(is_valid)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 500));
}

#[test]
fn seeded_books_and_serial_numbers_never_change() {
    let mut lines = String::new();
    for columns in [Columns::Classic, Columns::Tens] {
        let (dealer, seed) = (Dealer::new(columns), Seed::new("golden"));
        let books = [1, 2, 10_000_000].map(|number| dealer.numbered_book(seed, number));
        let (ticket, mut rng) = (dealer.ticket(&mut seed.rng()), seed.rng());
        for book in books.into_iter().chain([dealer.book(&mut rng), dealer.book(&mut rng)]) {
            lines += &format!(
                "{columns} book {}: {:?}\n",
                dealer.rank_book(&book).unwrap(),
                rows_of(&book)
            );
        }
        lines += &format!(
            "{columns} ticket {}: {:?}\n",
            dealer.rank_ticket(&ticket).unwrap(),
            ticket.rows()
        );
    }
    assert_eq!(lines, include_str!("../golden/housie-deals-v1.txt"));
}

#[test]
fn the_plain_form_counts_the_same_tickets_and_books() {
    use stagewise::{Stage, housie::Deals};

    let (deals, dealer) = (Deals::new(Columns::Tens).next(), Dealer::new(Columns::Tens));
    assert_eq!(deals.count(), dealer.ticket_count().into());
    let books = deals.after(5);
    assert_eq!((books.count(), books.next().count()), (dealer.book_count(), 0_u32.into()));
}
