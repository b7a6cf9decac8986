//! What every later release must reproduce or read. A file in `golden/` is added to, never changed.
//!
//! Each stored format is opened here. The tests of its module check its bytes and its damage.

use serde_json::Value;
use stagewise::housie::{Caller, Columns, Dealer, GameFile, Secret};
use stagewise::queens::ShardRecord;
use stagewise::sliding::play::{Game, Key, Mode, numbered_pieces};
use stagewise::sliding::{Goal, Moves, Position, Solver, Tables};
use stagewise::{Budget, Rule, Seed, housie, keypad, knight, queens, rule, sliding};
use std::fmt::Write;

fn solved(size: &str) -> Position {
    Goal::BlankLast.position(size.parse().unwrap()).unwrap()
}

#[test]
fn seeded_streams_and_ranks_never_change() {
    let (budget, rng) = (Budget::new(), || Seed::new("golden").rng());
    let mut lines = String::new();
    let mut record =
        |name: &str, value: &dyn std::fmt::Debug| writeln!(lines, "{name}: {value:?}").unwrap();

    let loops = rule(|x: i32| [x - 1, x + 1]).paths([0], 80, |&x| x == 0, &budget).unwrap();
    record("path sample", &loops.sample(&mut rng()).unwrap().choices());
    let numbers = keypad::Dialer::default().numbers(40, ['1', '0'], &budget).unwrap();
    record("dialled sample", &numbers.sample(&mut rng()));
    record("dialled rank 10^12", &numbers.unrank(10_u64.pow(12)));
    let board: knight::Board =
        "........../...xx...../........../........../..........".parse().unwrap();
    let walks = board.walks((0, 0).into(), (9, 4).into(), 9, &budget).unwrap();
    for (name, walk) in
        [("walk sample", walks.sample(&mut rng())), ("walk rank 1000", walks.unrank(1_000))]
    {
        record(name, &walk.unwrap().states().iter().map(ToString::to_string).collect::<Vec<_>>());
    }
    for size in [4, 9, 60] {
        record("random queens", &queens::random(size, &mut rng()).unwrap().unwrap().columns());
    }
    record(
        "constructed queens",
        &[8, 9, 10].map(|size| queens::any(size).unwrap().unwrap().columns().to_vec()),
    );
    for size in ["4x4", "7x1", "3x9"] {
        record("shuffle", &solved(size).shuffled(&mut rng()).tiles());
    }
    record(
        "random walk",
        &solved("4x4").random_walk(rng()).take(40).collect::<Moves>().to_string(),
    );
    let mut game = Game::new(solved("4x4"), solved("4x4"), rng(), numbered_pieces).unwrap();
    game.press(Key::Mode(Mode::Random), 0.0).unwrap();
    (1..=40).for_each(|second| game.advance(second.into()).unwrap());
    record("random play", &Moves::from(game.history().to_vec()).to_string());
    let template = Dealer::default().book_template(&mut rng());
    record("filled ticket", template.tickets()[0].fill(Columns::Tens, &mut rng()).rows());
    record("filled book", template.fill(&mut rng()).tickets()[5].rows());
    let mut caller = Caller::new(Secret::random(&mut rng()));
    record("commitment", &caller.commitment().to_string());
    record("calls", &std::iter::from_fn(|| caller.call()).collect::<Vec<_>>());

    assert_eq!(lines, include_str!("golden/seeded-streams-v1.txt"));
}

#[test]
fn values_stored_through_serde_still_load() {
    let stored: Value = serde_json::from_str(include_str!("golden/serde-values-v1.json")).unwrap();
    macro_rules! check {
        ($($value:ty),*) => {$(
            let text = &stored[stringify!($value)];
            let value: $value = serde_json::from_value(text.clone()).unwrap();
            assert_eq!(&serde_json::to_value(value).unwrap(), text);
        )*};
    }
    use stagewise::{Leap, Size, Square};
    check!(Leap, Size, Square, Seed, keypad::Key, keypad::Pad);
    check!(queens::Board, queens::Shard, queens::Solution);
    check!(knight::Board, knight::Walk, knight::chessboard::ChessSquare);
    check!(housie::Book, housie::Calls, housie::Columns, housie::Commitment);
    check!(housie::Pattern, housie::Prize, housie::Ticket, housie::TicketId);
    check!(sliding::Direction, sliding::Goal, sliding::Moves, sliding::Position);
}

#[test]
fn tables_of_several_groups_still_load_and_keep_their_layout() {
    let (tables, budget) = (include_bytes!("golden/sliding-tables-3x3-v1.bin"), Budget::new());
    let solver = Solver::load(solved("3x3"), &tables[..], &budget).unwrap();
    let hardest =
        ["867/254/301", "647/850/321"].map(|start| solver.solve(&start.parse().unwrap(), &budget));
    assert_eq!(hardest.map(|moves| moves.unwrap().unwrap().len()), [31, 31]);

    // Those of 4x4 are too large to keep here, so their checksum stands for them.
    let mut file = Vec::new();
    Solver::new(solved("4x4"), Tables::Compact).save(&mut file, &budget).unwrap();
    assert_eq!(
        (file.len(), file.last_chunk().copied().map(u32::from_le_bytes)),
        (3_156_202, Some(4_068_072_382))
    );
}

#[test]
fn shard_records_still_merge() {
    let records = ShardRecord::parse_all(include_str!("golden/queens-shards-v1.jsonl")).unwrap();
    let (twelve, thirteen) = records.split_at(3);
    assert_eq!((queens::merge(twelve), queens::merge(thirteen)), (Ok(14_200), Ok(73_712)));
}

#[test]
fn a_saved_housie_game_goes_on_with_the_same_calls() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.game");
    std::fs::write(&path, include_str!("golden/housie-game-v1.txt")).unwrap();
    let mut game = GameFile::open(&path).unwrap();
    let mut caller = Caller::new(Secret::from_bytes([7; 32]));
    let calls: Vec<u8> = std::iter::from_fn(|| caller.call()).collect();
    assert_eq!(game.calls().numbers(), &calls[..20]);
    assert_eq!(game.call(), Ok(Some(calls[20])));
}

#[test]
fn printed_housie_books_are_still_dealt_and_read() {
    let dealt = Dealer::default().numbered_book(Seed::new("golden"), 1);
    for printed in [
        include_str!("golden/housie-book-v1.txt"),
        include_str!("golden/housie-book-v1.csv"),
        include_str!("golden/housie-book-v1.jsonl"),
    ] {
        assert_eq!(printed.parse(), Ok(dealt));
    }
}
