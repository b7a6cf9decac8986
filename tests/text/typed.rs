//! Each kind of data reads the same however it was typed or saved, and a doubtful text is refused.

use stagewise::housie::{Calls, Pattern, Ticket};
use stagewise::keypad::Pad;
use stagewise::knight::Walk;
use stagewise::knight::chessboard::ChessWalk;
use stagewise::sliding::{Goal, Mover, Moves, Position};
use stagewise::{Leap, Size, Square, knight, queens};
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
pub fn assert_same<T: FromStr<Err: Display> + PartialEq + Debug>(clean: &str, others: &[&str]) {
    let read = |text: &str| text.parse::<T>().unwrap_or_else(|error| panic!("{text:?}: {error}"));
    for text in resaved(clean).iter().map(String::as_str).chain(others.iter().copied()) {
        assert_eq!(read(text), read(clean), "{text:?}");
    }
}

#[track_caller]
pub fn assert_refused<T: FromStr<Err: Display> + Debug>(cases: &[(&str, &str)]) {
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
    assert_eq!("Keypad\n123A\n456B".parse::<Pad>(), Ok("123A/456B".parse().unwrap()));
    assert_eq!("1\t2\n\t\n3\t4".parse::<Pad>(), Ok("12/__/34".parse().unwrap()));
    assert_eq!("1\n─".parse::<Pad>().unwrap().keys().len(), 2);
    assert_eq!("one/123".parse::<Pad>().unwrap().keys().len(), 6);
    assert_eq!("one\n123".parse::<Pad>().unwrap().keys().len(), 6);
    assert_refused::<Pad>(&[
        ("qwert\nasdf\nzxcv", "this row has 4 cells"),
        ("11/23", "not used before"),
        ("Pad\n123\n456", "spaces between keys"),
        ("qwertyuiop\n123456789", "this row has 9 cells"),
    ]);
}

#[test]
fn boards() {
    assert_same::<queens::Board>(
        ". Q . .\n. . . .\nx . . .\n. . . .",
        &[
            "Easy\n.Q../..../#.../....",
            "4\n.Q..\n....\nx...\n....",
            "n = 4\n.Q../..../x.../....",
            "\tQ\t\t\n\t\t\t\nx\t\t\t\n\t\t\t",
        ],
    );
    assert_same::<knight::Board>("# . x\n. . .", &["│x│.│x│\n├─┼─┼─┤\n│.│.│.│", "x,,x\n,,"]);
    assert_same::<knight::Board>(
        ". . .\n. x .\n. . .",
        &["Maze\t\t\r\n\t\t\r\n\tx\t\r\n\t\t\r\n", "3 x 3\n.../.x./..."],
    );
    for title in [
        "Leap: (3, 1)",
        "leap [1,3]",
        "Camel, leap 1, 3 (hard)",
        "size 2x1, leap=1,3",
        "The leaper is 1,3",
        "# leap 1,3",
    ] {
        let board: knight::Board = format!("{title}\n..").parse().unwrap();
        assert_eq!(board.leap(), Leap::new(1, 3).unwrap(), "{title}");
    }
    assert_eq!(
        "# tried leap 1,3 at size 9\n...".parse::<knight::Board>(),
        Ok("...".parse().unwrap())
    );
    assert_refused::<knight::Board>(&[
        ("..x.  # top row\n....", "line 1, column 9"),
        (".... // top row\n....", "line 1, column 9"),
        ("wall here . x .\n. . . .", "line 1, column 1"),
        ("leap 1 3\n..", "a leap, such as"),
        ("leap 1,3,5\n..", "a leap, such as"),
        ("leap 1,3.5\n..", "a whole number"),
        ("Board size: 2x3\n...\n...", "line 1, column 13: expected the WIDTHxHEIGHT"),
        ("....;....;.x..", "between rows"),
        (".... .... .x..", "between rows"),
        ("0100\n0001", "a square: . or _"),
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
        "4\n1 3 0 2",
        "4x4\n1\n3\n0\n2",
        "queens = [1, 3, 0, 2]",
        ".Q../...Q/Q.../..Q.",
        "1Q2/3Q/Q3/2Q1",
        "FEN: 1q2/3q/q3/2q1 w - - 0 1",
        r#"[".Q..","...Q","Q...","..Q."]"#,
        "board = [\n  '.Q..',\n  '#..Q',\n  'Q...',\n  '..Q.',\n]",
        r#"[[".","Q",".","."],[".",".",".","Q"],["Q",".",".","."],[".",".","Q","."]]"#,
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
        "[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]",
        "0100/0001/1000/0010",
        "[[1, 3, 0, 2]]",
    ];
    assert_same::<queens::Solution>("1 3 0 2", &forms);
    assert_same::<queens::Solution>("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", &forms);
    assert_eq!(["10"; 10].join("/").parse(), Ok(queens::Board::new(10).unwrap()));
    assert_refused::<queens::Solution>(&[
        ("letting n = 4\nletting blocks = [[1,3],[0,2]]", "look like pairs"),
        (&format!("{:#?}", [[1, 3], [0, 2]]), "look like pairs"),
        ("(1, 3) (0, 2)", "look like pairs"),
        ("1 3\n0 2", "look like pairs"),
        ("[[0, 1], [0, 0]]", "look like pairs"),
        ("[[1, 3, 5], [0, 2, 4]]", "one list of columns"),
        ("1Q2/3Q/Q2/2Q1", "line 1, column 8: this row has 3 cells"),
        ("1Q2/3Q/Q3/2Q1 and a1", "the end of the FEN"),
        ("0 1 0\n0 0\n1 0 0", "line 2, column 1: this row has 2 cells"),
        (r#"[".Q..","..oQ","Q...","..Q."]"#, "line 1, column 12"),
        ("letting n = 5\n1 3 0 2", "the board below"),
        ("[1, 3, 0, 2", "a closing bracket"),
        ("1 3 O 2", "line 1, column 5"),
        ("QQ/..", "attack"),
        ("5\n1 3 0 2", "the board below"),
        ("size 5\n1 3 0 2", "the board below"),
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
    assert_same::<Walk>(
        "1 4 7 10\n12 9 2 5\n3 6 11 8",
        &[
            "Na3 Nc2 Na1 Nb3 Nd2 Nb1 Nc3 Nd1 Nb2 Nd3 Nc1 Na2",
            "[[0, 3, 6, 9], [11, 8, 1, 4], [2, 5, 10, 7]]",
            "Tour from a3\n|01|04|07|10|\n|12|09|02|05|\n|03|06|11|08|",
            "3 0 3 6 9\n2 11 8 1 4\n1 2 5 10 7\n  a b c d",
        ],
    );
    assert_eq!("0,1 2,3\n4,5 6,7".parse::<Walk>().unwrap().to_string(), "a2 c4 e6 g8");
    assert_eq!(
        ["NA1", "na1"].map(|name| name.parse::<Square>().unwrap()),
        [Square::new(364, 0); 2]
    );
    assert_refused::<Walk>(&[
        ("1 4 7 10\n12 9 2 5\n3 6 13 8", "none twice and none left out"),
        ("1 4 7 10\n12 9 2\n3 6 11 8", "line 2, column 1: this row has 3 cells"),
        ("1 4 7 10\n12 9 2 5\n3 6 8 11", "move 7"),
        ("a1 c2 c3", "move 2"),
        ("a1 a1", "move 1"),
        ("start: a1\nc2", "# before a title"),
        ("a1-c2 (start)\ne3", "# before a title"),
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
        &[
            "Call 1: 17\nCall 2: 90\nCall 3: 4\nCall 4: 5\nCall 5: 61\nCall 6: 7",
            "Game 3\n1. 17\n2. 90\n3) 4\n4: 5 61\n6. 7",
            "17 90\n4 5\n61 7",
            "Game 3\n17 90 4 5 61 7",
            "call 6: 7\nso far: 17 90 4 5 61 7",
            "commitment: 0f\ncalls: 17 90 4 5 61 7\nsecret: 1e",
            "so far: 17\n90 4 5 61 07 # so close",
            r#"{"call":6,"calls":[17,90,4,5,61,7]}"#,
        ],
    );
    assert_refused::<Calls>(&[
        ("17 9O\n4", "line 1, column 4"),
        ("17 ninety 4\n5", "column 4"),
        ("1e1", "from 1 to 90"),
        ("4.5", "from 1 to 90"),
        ("First 53\n63", "# before a title"),
        ("First call: 15.\n63", "# before a title"),
        ("17 dancing queen\n90", "# before a title"),
        ("Line one: 53 63\n70", "# before a title"),
        ("53 #63 70", "line 1, column 4"),
        ("call,number\n1,53", "counts them"),
        ("53 1\n63 2", "counts them"),
        ("5 17\n6 34\n7 45", "counts them"),
        ("3 45\n2 34\n1 17", "counts them"),
        ("1 17\n2 34\n45", "counts them"),
        ("1,17\n2,34\n4,45\n5,80", "counts them"),
        ("[[1, 17], [2, 34]]", "counts them"),
        ("1 2 3\n17 34 45", "counts them"),
        ("1 17 5\n2 34 6\n3 45 9", "counts them"),
        ("#1 17\n#2 34\n45", "line 1, column 1: expected no # before a number"),
        ("so far: 17 #34 45", "line 1, column 12"),
        ("2. 34\n1. 17", "line 1, column 1: expected the calls counted in order"),
        ("Call 1: 17\nCall 3: 45", "line 2, column 6"),
        ("calls: 17 34\nlater: 45", "line 2"),
        ("call 3: 45\nso far: 17 34", "line"),
        (r#"{"calls":[17],"later":[34]}"#, "the list alone"),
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
            "3 x 3\n1 2 3\n0 4 6\n7 5 8",
            "n=3\n1 2 3 0 4 6 7 5 8",
            "1;2;3;0;4;6;7;5;8",
            "1;2;3;;4;6;7;5;8",
            "1;2;3/0;4;6/7;5;8",
            "123;046;758",
            "1; 2; 3 / ; 4; 6 / 7; 5; 8",
            "3 3\n1 2 3 0 4 6 7 5 8",
            "board1 = (1, 2, 3, 0, 4, 6, 7, 5, 8)",
            "\"1,2,3/0,4,6/7,5,8\",,",
            "\"1 2 3\n0 4 6\n7 5 8\"",
            "start = [[1, 2, 3],\n [0, 4, 6], [7, 5, 8]]",
            "np.array([[1, 2, 3], [0, 4, 6], [7, 5, 8]])",
            "[1, 2, 3, 0, 4,\n 6, 7, 5, 8]",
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
        ("2 x 3\n1 4 5", "3x2"),
        ("size: 1x4 (hard)\n1 2 3 0", "1x4"),
        ("Board size = 4 × 1\n1 2 3 0", "4x1"),
        ("My 4x1 puzzle\n1 2 3 0", "4x1"),
        ("width 4, height 1\nstart: 1 2 3 0", "4x1"),
        (r#"{"rows":[[2,3,1,0]]}"#, "4x1"),
        ("[[1, 0]]", "2x1"),
        ("# size: 4x1\n1 2 3 0", "4x1"),
        ("It has 1 rows, 4 columns\n1 2 3 0", "4x1"),
        ("# size 9 was slow\nPuzzle 12\n1 2\n3 0", "2x2"),
        ("array([2, 3, 1, 0])", "2x2"),
        ("[[1],[2],[3],[4],[5],[6],[7],[8],[0]]", "1x9"),
        ("1x9\n1\n2\n3\n4\n5\n6\n7\n8\n0", "1x9"),
    ] {
        assert_eq!(size(text).as_deref(), Ok(expected), "{text:?}");
    }
    assert_eq!(Position::parse("1\n2\n3\n0", Size::new(2, 2).ok()), Ok("1 2/3 0".parse().unwrap()));
    assert_refused::<Position>(&[
        ("[[1,2],[3,0]", "a closing bracket"),
        ("1\n2\n3\n4\n0\n6\n7\n5\n8", "1x9 or 3x3"),
        ("1;2;3;4;5;0", "give the size"),
        ("Puzzle 2 x 2\n1 2\n3 0", "line 1, column 1"),
        ("1 2 3\n4 5 6\n# 7 8", "line 3, column 1"),
        ("size 0x4\n1 2 3 0", "has no squares"),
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
        "Result\nRRDDD",
        "Length: 5\nRRDDD",
        r#"{"length":5,"moves":"R2D3"}"#,
    ];
    assert_same::<Moves>("R2 D\nD D", &forms);
    assert_same::<Moves>(
        "U D R D R U D R D R",
        &["(U(DR)2)2", "U(DR) 2 U [D, R]2", "[(U, 1), (D, 1)] R(1) DRUDRDR"],
    );
    assert_eq!("(DR)2".parse::<Moves>().map(|moves| moves.len()), Ok(4));
    assert_refused::<Moves>(&[
        ("(DR)x2", "line 1, column 5"),
        ("R()2", "a direction"),
        ("(((R9999)9999)9999)99999999", "moves, which is the limit"),
        ("#1 R\n#2 D\nL", "no # before a number"),
        ("# moves of the blank\nRD", "the tiles' directions"),
        ("rrxdd\nuu", "line 1, column 3"),
        ("rigth\nup", "line 1, column 2"),
        ("2R3D", "a direction"),
        ("Move right\nup", "# before a title"),
        ("R2D3 first part\nLU", "# before a title"),
        ("right → up", "arrows alone"),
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
        assert_eq!(start.parse_moves(text, mover), Ok("RDL".parse().unwrap()));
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
    assert_eq!(lines("easy,123406758\n,,,\n123406758"), [(1, false), (3, true)]);
    assert_eq!(lines("1230 easy one\n1203"), [(1, false), (2, true)]);
    assert_eq!(lines("Puzzles of 2013\n3x2\n1 2 3 4 5 0\n1 2/3 0"), [(3, true), (4, false)]);

    let boards = |text| {
        queens::Board::parse_lines(text)
            .map(|(line, board)| (line, board.is_ok()))
            .collect::<Vec<_>>()
    };
    assert_eq!(boards("#./..\n# the next\n#o/..\n"), [(1, true), (3, false)]);
    assert_eq!(
        boards("Set 1\n1 3 0 2 # easy\ncolumns: 2 0 3 1\n../.."),
        [(2, true), (3, true), (4, true)]
    );
    assert_eq!(boards("../..\n#./.. # the last of them"), [(1, true), (2, false)]);
}

#[test]
fn tickets() {
    let rows = "1 . 21 . 41 . 61 . 81\n2 12 . 32 . 52 . 72 .\n. 13 23 33 43 . . . 90\n";
    let noted = [rows.replace('\n', " # checked\n"), format!("Fair 25 12 2026\n{rows}")];
    assert_same::<Ticket>(rows, &[&noted[0], &noted[1]]);
    for (vacant, gap) in
        [("--", " | "), ("X", "|"), ("--", " "), ("X", " "), ("xx", "\t"), ("*", " ")]
    {
        let bare = rows.replace(' ', gap).replace('.', vacant);
        let bordered =
            bare.lines().map(|row| format!("| {} |\n", row.replace('\t', " "))).collect::<String>();
        assert_same::<Ticket>(rows, &[&bare, &bordered]);
    }
    for note in [" two words\n", ", checked\n", " a note of more than five words\n"] {
        let second = format!("{rows}{}", rows.replace('\n', note));
        assert_refused::<Ticket>(&[(&second, "line 4, column 1: expected a row of nine cells")]);
    }
}

#[test]
fn shard_records() {
    use queens::ShardRecord;

    let clean = include_str!("../golden/queens-shards-v1.jsonl");
    let noted = format!("Run 12\n```json\n{}```", clean.replace('\n', " # done\n# next\n"));
    assert_eq!(ShardRecord::parse_all(&noted), Ok(ShardRecord::parse_all(clean).unwrap()));
    let listed = format!("[{}]", clean.trim().replace('\n', ",\n"));
    assert_eq!(ShardRecord::parse_all(&listed), ShardRecord::parse_all(clean));
    assert_refused::<ShardRecord>(&[
        (clean, "one shard record"),
        (&format!("{:?}", "long".repeat(999)), "…"),
        (&clean[1..], "line 1"),
        (&format!("Run\n\n{}", &clean[..40]), "line 3"),
    ]);
}

#[test]
fn only_the_words_of_a_seed_count() {
    use stagewise::Seed;

    let seed = Seed::new("spring fair");
    assert_eq!(["\u{feff}spring\u{a0} fair\r\n", &format!(" {seed}\r")].map(Seed::new), [seed; 2]);
    assert_ne!(Seed::new("Spring fair"), seed);
}
