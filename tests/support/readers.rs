//! Every parser and loader, for the property tests and the fuzzer alike. None may panic, and what one
//! accepts must print and read back equal.

use stagewise::housie::{self, GameFile};
use stagewise::knight::chessboard::{Bitboard, ChessSquare, ChessWalk, File, Rank};
use stagewise::sliding::{self, Goal, Mover, Position, Solver};
use stagewise::text::{decode, parse_number};
use stagewise::{Budget, Leap, Seed, Size, Square, keypad, knight, queens};
use std::fmt::{Debug, Display};
use std::str::FromStr;

#[track_caller]
pub fn assert_reads_back<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(value: &T) {
    let printed = value.to_string();
    assert_eq!(printed.parse::<T>().as_ref().ok(), Some(value), "{printed:?}");
}

fn read<T: FromStr<Err: Debug + Display> + Display + PartialEq + Debug>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_reads_back(&value),
        Err(error) => assert!((1..1_000).contains(&error.to_string().len()), "{error}"),
    }
}

pub fn values(text: &str) {
    assert!(parse_number(text).into_iter().all(|n| parse_number(&n.to_string()) == Ok(n)));
    read::<Square>(text);
    read::<Size>(text);
    read::<Leap>(text);
    read::<Seed>(text);
    read::<keypad::Key>(text);
    read::<queens::Shard>(text);
    read::<ChessSquare>(text);
    read::<File>(text);
    read::<Rank>(text);
    read::<housie::Columns>(text);
    read::<housie::Fingerprint>(text);
    read::<housie::TicketId>(text);
    read::<housie::Commitment>(text);
    read::<sliding::Direction>(text);
    if let Ok(secret) = text.parse::<housie::Secret>() {
        assert_eq!(secret.reveal().parse(), Ok(secret));
    }
}

pub fn boards(text: &str) {
    read::<keypad::Pad>(text);
    read::<queens::Board>(text);
    read::<queens::Solution>(text);
    read::<knight::Board>(text);
    read::<housie::Pattern>(text);
    read::<housie::Prize>(text);
    queens::Board::parse_lines(text)
        .flat_map(|(_, board)| board)
        .for_each(|board| assert_reads_back(&board));
}

pub fn lists(text: &str) {
    read::<housie::Calls>(text);
    read::<housie::BookSet>(text);
    read::<knight::Walk>(text);
    read::<ChessWalk>(text);
    read::<Bitboard>(text);
    read::<keypad::KeySet>(text);
    read::<keypad::DialCounts>(text);
    read::<keypad::DialCounts<u64>>(text);
    // Longer repeat counts are allowed too, and would only make each run slow.
    let counts = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    let repeats: f64 = counts.map(|count: f64| count.max(1.0)).product();
    if repeats < 1e4
        || !text.contains(['(', '[', '{'])
            && text
                .split(|c: char| !c.is_ascii_digit())
                .all(|digits| !(5..=9).contains(&digits.trim_start_matches('0').len()))
    {
        read::<sliding::Moves>(text);
        let start: Position = "123/405/678".parse().unwrap();
        assert!(
            start.parse_moves(text, Mover::Blank).iter().all(|moves| start.after(moves).is_ok())
        );
    }
}

pub fn positions(text: &str) {
    read::<Position>(text);
    read::<Goal>(text);
    read::<sliding::Puzzle>(text);
    let size = Size::new(3, 2).unwrap();
    assert!(Position::parse(text, Some(size)).iter().all(|position| position.size() == size));
    Position::parse_lines(text, None)
        .flat_map(|(_, start)| start)
        .for_each(|start| assert_reads_back(&start));
}

pub fn books(text: &str) {
    read::<housie::Ticket>(text);
    read::<housie::Book>(text);
    let is_valid = housie::check_books(text, None).is_ok_and(|report| report.is_valid());
    assert!(
        is_valid
            || text.parse::<housie::Ticket>().is_err() && text.parse::<housie::Book>().is_err()
    );
}

pub fn shard_records(text: &str) {
    read::<queens::ShardRecord>(text);
    if let Ok(records) = queens::ShardRecord::parse_all(text) {
        records.iter().for_each(assert_reads_back);
        let sum = records.iter().map(|record| u128::from(record.count())).sum::<u128>();
        assert!(queens::merge(&records).into_iter().all(|count| u128::from(count) == sum));
    }
}

/// Gives a reader of text the bytes of a file.
pub fn decoded(bytes: &[u8], reader: fn(&str)) {
    match decode(bytes) {
        Ok(text) => reader(&text),
        Err(error) => assert!(error.to_string().starts_with("line ")),
    }
}

pub fn saved_game(bytes: &[u8], path: &std::path::Path) {
    std::fs::write(path, bytes).unwrap();
    match GameFile::open(path) {
        Ok(mut game) => {
            let secret = game.reveal().unwrap();
            assert_eq!(housie::audit(game.commitment(), &secret, game.calls()), Ok(()));
        }
        Err(_) => assert_eq!(std::fs::read(path).unwrap(), bytes),
    }
}

pub fn solver_tables(bytes: &[u8]) {
    load_and_solve(bytes);
    load_and_solve(&with_right_checksum(bytes));
}

/// With its checksum mended, the damage to a file of tables reaches the search.
pub fn with_right_checksum(tables: &[u8]) -> Vec<u8> {
    let contents = &tables[..tables.len().saturating_sub(4)];
    [contents, &crc32fast::hash(contents).to_le_bytes()].concat()
}

/// Wrong tables may give an error or a long way, but never a false answer.
fn load_and_solve(bytes: &[u8]) {
    let goal = Goal::BlankFirst.position(Size::new(3, 2).unwrap()).unwrap();
    let start = goal.shuffled(&mut Seed::new("tables").rng());
    let solver = Solver::load(goal.clone(), bytes, &Budget::new());
    match solver.and_then(|solver| solver.solve(&start, &Budget::new().with_steps(2_000))) {
        Ok(moves) => assert_eq!(start.after(&moves.expect("a shuffle is solvable")), Ok(goal)),
        Err(error) => assert!(
            matches!(error, sliding::Error::BadTables { .. } | sliding::Error::GaveUp(_)),
            "{error}"
        ),
    }
}
