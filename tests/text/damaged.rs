//! No parser or loader panics, and all that is printed as data reads back equal.

use crate::readers;

const READERS: [fn(&str); 6] = [
    readers::values,
    readers::boards,
    readers::lists,
    readers::positions,
    readers::books,
    readers::shard_records,
];
const GAME: &str = include_str!("../golden/housie-game-v1.txt");

fn samples() -> Vec<String> {
    let typed = include_str!("samples.txt").lines().filter(|line| !line.is_empty());
    let stored = [
        include_str!("../golden/housie-book-v1.txt"),
        include_str!("../golden/housie-book-v1.csv"),
        include_str!("../golden/housie-book-v1.jsonl"),
        include_str!("../golden/queens-shards-v1.jsonl"),
    ];
    typed.chain(stored).map(|text| text.replace("\\n", "\n").replace("\\r", "\r")).collect()
}

/// Cuts, repeats or overwrites a few bytes for each edit.
fn damaged(sample: &[u8], edits: &[(u16, u8, u8)]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for &(place, kind, byte) in edits {
        let start = usize::from(place) % (bytes.len() + 1);
        let end = (start + usize::from(byte % 4)).min(bytes.len());
        let likely = b" \t\r\n,;|/#\"'[](){}.-_xQ0129:"[usize::from(byte) % 27];
        let replacement = match kind % 4 {
            0 => vec![],
            1 => bytes[start..end].repeat(2),
            2 => vec![likely],
            _ => vec![byte],
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

#[test]
fn any_text_is_read_or_refused() {
    fn property(text: String) {
        READERS.iter().for_each(|reader| reader(&text));
    }
    crate::support::check(40, property as fn(_));
}

#[test]
fn damaged_samples_are_read_or_refused() {
    fn property(edits: Vec<(u16, u8, u8)>) {
        for bytes in samples().iter().map(|sample| damaged(sample.as_bytes(), &edits)) {
            READERS.iter().for_each(|&reader| readers::decoded(&bytes, reader));
        }
    }
    crate::support::check(4, property as fn(_));
}

#[test]
fn damaged_files_are_loaded_or_refused() {
    fn property(edits: Vec<(u16, u8, u8)>) {
        let folder = tempfile::tempdir().unwrap();
        readers::saved_game(&damaged(GAME.as_bytes(), &edits), &folder.path().join("game"));
        readers::solver_tables(&damaged(
            include_bytes!("../golden/sliding-tables-2x3-v1.bin"),
            &edits,
        ));
    }
    crate::support::check(3, property as fn(_));
}

#[cfg(feature = "quickcheck")]
#[test]
fn arbitrary_values_read_back_from_text_and_from_serde() {
    use stagewise::knight::chessboard::ChessSquare;
    use stagewise::{Leap, Size, Square, housie, keypad, knight, queens, sliding};

    macro_rules! check {
        ($($value:ty),*) => {$({
            fn property(value: $value) {
                readers::assert_reads_back(&value);
                let json = serde_json::to_string(&value).unwrap();
                assert_eq!(serde_json::from_str::<$value>(&json).unwrap(), value);
            }
            crate::support::check(40, property as fn(_));
        })*};
    }
    check!(Square, Size, Leap, keypad::Key, ChessSquare, queens::Board, knight::Board);
    check!(housie::Ticket, housie::Book, sliding::Direction, sliding::Moves, sliding::Position);
}

#[test]
fn deserialising_checks_what_construction_does() {
    use serde_json::from_str;
    use stagewise::{Size, queens::Solution, sliding::Position};

    assert!(from_str::<Size>(r#""0x4""#).unwrap_err().to_string().contains("has no squares"));
    assert!(from_str::<Solution>(r#""0 2 1""#).unwrap_err().to_string().contains("attack"));
    assert!(from_str::<Position>(r#""1 1/3 0""#).unwrap_err().to_string().contains("comes twice"));
    assert!(
        from_str::<Position>("[1]").unwrap_err().to_string().contains("a position as a string")
    );
}

#[test]
fn wrong_tables_with_a_right_checksum_give_no_false_solution() {
    use stagewise::sliding::{Error, Goal, Slides, Solver};
    use stagewise::{Budget, Rule};

    let mut tables = *include_bytes!("../golden/sliding-tables-2x3-v1.bin");
    tables[0x28..0x32].copy_from_slice(b"\x26\x11\x02\x46\x80\x60\x20\x99\x10\x26");
    tables[0x7d..0x7f].copy_from_slice(b"\x09\x88");
    let (goal, budget) =
        (Goal::BlankFirst.position("3x2".parse().unwrap()).unwrap(), Budget::new());
    let load = |bytes: &[u8]| Solver::load(goal.clone(), bytes, &budget);
    assert!(matches!(load(&tables), Err(Error::BadTables { .. })));

    let solver = load(&readers::with_right_checksum(&tables)).unwrap();
    let mut layers = Slides.layers([goal.clone()]);
    layers.sizes(&budget).unwrap();
    let (mut solved, mut refused) = (0, 0);
    for (start, _) in layers.seen() {
        match solver.solve(start, &Budget::new().with_steps(100_000)) {
            Ok(Some(moves)) if start.after(&moves).as_ref() == Ok(&goal) => solved += 1,
            Err(Error::BadTables { .. }) => refused += 1,
            other => panic!("{start:?} gave {other:?}"),
        }
    }
    assert!(solved > 0 && refused > 0 && solved + refused == 360, "{solved} and {refused}");
}
