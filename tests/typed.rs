//! Each kind of data reads the same however it was typed or saved, and a doubtful text is refused.

use stagewise::housie::{Calls, Pattern};
use stagewise::keypad::Pad;
use stagewise::knight::Walk;
use stagewise::knight::chessboard::ChessWalk;
use stagewise::sliding::{Goal, Mover, Moves, Position};
use stagewise::{Leap, Size, knight, queens};
use std::fmt::{Debug, Display};
use std::str::FromStr;

/// The same rows, as editors, web pages and spreadsheets leave them.
fn resaved(rows: &str) -> Vec<String> {
    let table = |gap: &str, before: &str, after: &str| -> String {
        rows.lines().map(|row| format!("{before}{}{after}\n", row.replace(' ', gap))).collect()
    };
    vec![
        format!("\u{feff}{}\r\n\r\n", rows.replace('\n', " \r\n\r\n")),
        rows.replace('\n', "\r").replace(' ', "\u{a0}"),
        rows.to_lowercase(),
        rows.to_uppercase(),
        format!("Spring fair, 2026-12-25\nPuzzle 3 of the week\n\n{rows}"),
        format!("# From the Sunday paper\n```text\n{rows}\n```"),
        table("\t", "", ""),
        table(" ", "\t  ", "\t"),
        table(", ", "", ""),
        format!("sep=;\n{}", table("\";\"", "\"", "\"")),
        format!("\"Spring fair, once more\",,,\n{}", table(",", "", "")),
    ]
}

#[track_caller]
fn assert_same<T: FromStr<Err: Display> + PartialEq + Debug>(clean: &str, others: &[&str]) {
    let read = |text: &str| text.parse::<T>().unwrap_or_else(|error| panic!("{text:?}: {error}"));
    for text in resaved(clean).iter().map(String::as_str).chain(others.iter().copied()) {
        assert_eq!(read(text), read(clean), "{text:?}");
    }
}

#[track_caller]
fn assert_refused<T: FromStr<Err: Display> + Debug>(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let message = text.parse::<T>().map_err(|error| error.to_string()).expect_err(text);
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn pads() {
    assert_same::<Pad>(
        "1 2 3\n4 5 6\n_ 0 #",
        &["Phone\n1,2,3\n4,5,6\n,0,#", "|1|2|3|\n|4|5|6|\n| |0|#|"],
    );
    assert_eq!("1\n─".parse::<Pad>().unwrap().keys().len(), 2);
    assert_eq!("one/123".parse::<Pad>().unwrap().keys().len(), 6);
    assert_eq!("one\n123".parse::<Pad>().unwrap().keys().len(), 6);
    assert_refused::<Pad>(&[
        ("qwert\nasdf\nzxcv", "this row has 4 cells"),
        ("11/23", "not used before"),
    ]);
}

#[test]
fn boards() {
    assert_same::<queens::Board>(
        ". Q . .\n. . . .\nx . . .\n. . . .",
        &["Easy\n.Q../..../#.../...."],
    );
    assert_same::<knight::Board>("# . x\n. . .", &["│x│.│x│\n├─┼─┼─┤\n│.│.│.│", "x,,x\n,,"]);
    assert_eq!(
        "Leap: (3, 1)\n..".parse::<knight::Board>().unwrap().leap(),
        Leap::new(1, 3).unwrap()
    );
    assert_refused::<knight::Board>(&[
        ("leap 0,0\n..", "goes nowhere"),
        ("oxo\n...", "line 1, column 1"),
        ("Box\n...", "line 1, column 1"),
    ]);
    assert_same::<Pattern>("x . . . x\n. . x . .\nx . . . x", &["1 OF X...X/__X__/X...X"]);
}

#[test]
fn solutions() {
    let forms = [
        "1\n3\n0\n2",
        "(1, 3,\n0, 2)",
        r#"{"columns":[1,3,0,2],"unique":true}"#,
        "1.0;3.0;0.0;2.0",
        ".Q../...Q/Q.../..Q.",
    ];
    assert_same::<queens::Solution>("1 3 0 2", &forms);
    assert_refused::<queens::Solution>(&[
        ("[1, 3, 0, 2", "a closing bracket"),
        ("1 3 O 2", "line 1, column 5"),
        ("QQ/..", "attack"),
        ("Q./..", "has 1 queens"),
    ]);
    for size in [0, 1, 64, 65] {
        let solution = queens::any(size).unwrap().unwrap();
        let row = |&column: &u32| {
            (0..size).map(move |x| if x == column { 'Q' } else { '.' }).chain(['/'])
        };
        let grid: String = solution.columns().iter().flat_map(row).collect();
        assert_eq!(solution.to_string().parse().as_ref(), Ok(&solution));
        assert!(size == 0 || grid.parse() == Ok(solution));
    }
}

#[test]
fn walks() {
    assert_same::<Walk>(
        "a1 c2 e3",
        &["a1->c2->e3", "(0, 0), (2, 1), (4, 2)", r#"{"moves":2,"path":[[0,0],[2,1],[4,2]]}"#],
    );
    assert_refused::<Walk>(&[
        ("a1 c2 c3", "move 2"),
        ("a1 a1", "move 1"),
        ("0,0 2", "a coordinate"),
        ("", "a list of squares"),
    ]);
    assert_eq!("a1 b3 d4".parse::<ChessWalk>().unwrap().to_string(), "a1 b3 d4");
    assert_refused::<ChessWalk>(&[
        ("a1 b3 a1", "shortest"),
        ("a1 a2 a3", "shortest"),
        ("h8 i10", "not on"),
    ]);
}

#[test]
fn calls() {
    assert_same::<Calls>(
        "17 90 4\n5 61 7",
        &["so far: 17\n90 4 5 61 07 # so close", r#"{"call":6,"calls":[17,90,4,5,61,7]}"#],
    );
    assert_refused::<Calls>(&[
        ("17 9O\n4", "line 1, column 4"),
        ("17 ninety 4\n5", "column 4"),
        ("1e1", "from 1 to 90"),
        ("4.5", "from 1 to 90"),
    ]);
}

#[test]
fn positions() {
    let pretty = format!("{:#?}", [[1, 2, 3], [0, 4, 6], [7, 5, 8]]);
    let flat = format!("{:#?}", [1, 2, 3, 0, 4, 6, 7, 5, 8]);
    assert_same::<Position>(
        "1 2 3\nx 4 6\n7 5 8",
        &[
            &pretty,
            &flat,
            r#"{"rows":[[1,2,3],[0,4,6],[7,5,8]]}"#,
            "[1 2 3\n 0 4 6\n 7 5 8]",
            "3\n123\n046\n758",
            "3x3\n123\nx46\n758",
            "3,,,\n1,2,3,\n,4,6,\n7,5,8,",
            ",1.0,2.0,3.0\n,,4.0,6.0\n,7.0,5.0,8.0",
            "Eight puzzle 1\n// 1 of 100, hard\n1 2 3\n-- 4 6\n7 5 8",
        ],
    );
    let size = |text: &str| text.parse::<Position>().map(|position| position.size().to_string());
    for (text, expected) in [
        ("1x2\n345", "3x2"),
        ("1,\n2,3", "2x2"),
        ("2\n1\n0", "1x3"),
        ("Size: 4x1\n1 2 3 0", "4x1"),
        ("2,\n1,2\n3,", "2x2"),
    ] {
        assert_eq!(size(text).as_deref(), Ok(expected), "{text:?}");
    }
    assert_eq!(Position::parse("1\n2\n3\n0", Size::new(2, 2).ok()), "1 2/3 0".parse());
    assert_refused::<Position>(&[
        ("[[1,2],[3,0]", "a closing bracket"),
        ("blank 5\n1 2\n3 4", "# before a title"),
        ("4 five\n1 2\n3 0", "# before a title"),
        ("4 S\n1 2\n3 0", "line 1, column 3"),
        ("1.5 2/3 0", "line 1, column 1"),
        ("#REF!,5,4\n1,2,3\n0,4,5", "line 1, column 1"),
        ("1,2,#REF!\n3,0,#REF!", "line 1"),
        (&"[".repeat(99), "more than 32 levels"),
    ]);
    let goals = [Goal::BlankLast, Goal::BlankFirst, Goal::Snail, "4x1/1 2 3 0".parse().unwrap()];
    assert!(goals.iter().all(|goal| goal.to_string().parse().as_ref() == Ok(goal)));
}

#[test]
fn moves() {
    let forms = [
        "rrddd",
        "right 2, down 3",
        "['R', 'R', 'D', 'D', 'D']",
        "R-R-D3",
        "→→↓↓↓",
        "moves: R2D3",
        "Solution\nRRDDD",
        r#"{"length":5,"moves":"R2D3"}"#,
    ];
    assert_same::<Moves>("R2 D\nD D", &forms);
    assert_refused::<Moves>(&[
        ("rrxdd\nuu", "line 1, column 3"),
        ("rigth\nup", "line 1, column 2"),
        ("2R3D", "a direction"),
        ("R2 3", "a direction"),
        ("R U'", "a direction"),
        ("R-2", "a direction"),
        ("R0", "a repeat count from 1"),
        ("R99999999L99999999", "moves, which is the limit"),
    ]);
    let start: Position = "1 2/3 0".parse().unwrap();
    for (text, mover) in
        [("tiles: 3 1 2", Mover::Blank), ("[3, 1, 2]", Mover::Tile), ("lur", Mover::Blank)]
    {
        assert_eq!(start.parse_moves(text, mover), "RDL".parse());
    }
}

#[test]
fn one_puzzle_a_line() {
    let lines = |text| {
        Position::parse_lines(text, None)
            .map(|(line, start)| (line, start.is_ok()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        lines("\u{feff}Three puzzles\r\n1 0/3 2\r\n# 2\r\n\r\n1 o/3 2\r123x46758 # last"),
        [(2, true), (5, false), (6, true)]
    );
    let boards = queens::Board::parse_lines("#./..\n# the next\n#o/..\n");
    assert!(boards.map(|(line, board)| (line, board.is_ok())).eq([(1, true), (3, false)]));
}

#[cfg(feature = "json")]
#[test]
fn shard_records() {
    use queens::ShardRecord;

    let clean = include_str!("golden/queens-shards-v1.jsonl");
    let noted = format!("Run 12\n```json\n{}```", clean.replace('\n', " # done\n# next\n"));
    assert_eq!(ShardRecord::parse_all(&noted), Ok(ShardRecord::parse_all(clean).unwrap()));
    let listed = format!("[{}]", clean.trim().replace('\n', ",\n"));
    assert_eq!(ShardRecord::parse_all(&listed), ShardRecord::parse_all(clean));
    assert_refused::<ShardRecord>(&[
        (clean, "one shard record"),
        (&clean[1..], "line 1"),
        (&format!("Run\n\n{}", &clean[..40]), "line 3"),
    ]);
}

#[cfg(feature = "seed")]
#[test]
fn blanks_around_a_seed_do_not_count() {
    use stagewise::Seed;

    let seed = Seed::new("spring fair");
    assert_eq!(["\u{feff}spring fair\r\n", &format!(" {seed}\r")].map(Seed::new), [seed; 2]);
    assert_ne!(Seed::new("Spring fair"), seed);
}
