//! A title, a comment or another field is passed over only if it cannot change the answer.

use crate::typed::{assert_refused, assert_same};
use stagewise::sliding::{Position, Puzzle};
use stagewise::{Leap, Size, knight, queens};

const SIXTEEN: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 0 15 14";

#[test]
fn tiles_in_a_note_are_not_lost() {
    assert_refused::<Position>(&[
        ("1 2 3\n4 0 5\n# 7 8", "line 3, column 1: expected a tile"),
        ("#,7,8\n1,2,3\n4,0,5", "line 1, column 1: expected a tile"),
        ("123\n405\n#78", "line 3, column 1"),
        ("1 2 3 0 # 5 6 7 8 4", "line 1, column 9"),
        ("From here: 123046758\nTo there\n123456780", "line 1, column 1: expected one position"),
        ("From here: 123046759\nTo there\n123456780", "one position"),
        (r#"{"start":[1,2,0,3],"end":[0,1,2,3]}"#, "column 20: expected one position"),
        ("# the blank is 2\n1 2\n3 4", "the blank written as 0"),
        (r#"{"start":[1,2,0,3]"#, "a closing bracket"),
        ("1\n0", "1x2 or 1x1"),
    ]);
    assert_eq!(Position::parse("1\n0", Size::new(1, 1).ok()), Ok("0".parse().unwrap()));
    assert_eq!(Position::parse("1\n0", Size::new(1, 2).ok()), Ok("1x2\n1\n0".parse().unwrap()));
}

#[test]
fn ordinary_notes_are_passed_over() {
    assert_same::<Position>(
        "1 2 3\n0 4 6\n7 5 8",
        &[
            "# was 1 2 3 4 5 6 7 8 0\n1 2 3 0 4 6 7 5 8 # 21",
            "#12\n# 2026-12-25\n1 2 3 0 4 6 7 5 8",
            "Goal: win in 20 moves\nHarder than the 4x4 one\n123046758",
            "# not a 9x1 strip\n1 2 3\n0 4 6\n7 5 8",
            "Start position: an easy one\n123046758",
            "Initial state: 123046758\ngoal: last",
            r#"{"id":"a, \"b\"","size":9,"tags":["easy"],"goal":null,"start":[1,2,3,0,4,6,7,5,8]}"#,
        ],
    );
    assert_same::<knight::Board>(
        ". x .",
        &["Leap year 2024, 5 walls\n.x.", "# a knight leaps (1, 2) here\n.x."],
    );
    assert_same::<queens::Board>("Q . .\n. . .\n. . .", &["One queen,,\n,,\n1,0,0\n0,0,0\n0,0,0"]);
    assert_same::<knight::Walk>("a1 c2", &["[[0.0, 0.0], [2.0, 1.0]]"]);
    assert_same::<queens::Board>("Q .\n. x", &["Queens, 25-12-2026\n# 2 queens, 1 blocked\nQ./.x"]);
}

#[test]
fn a_size_in_a_note_is_obeyed_or_refused() {
    let (tall, list) =
        (Position::parse(SIXTEEN, Size::new(2, 8).ok()).unwrap(), SIXTEEN.replace(' ', ","));
    for text in [
        format!(r#"{{"size":"2x8","start":[{list}]}}"#),
        format!(r#"{{"start":[{list}],"width":2,"height":8}}"#),
        format!(r#"{{"rows":8,"cols":2,"start":[{list}]}}"#),
        format!("A 2 by 8 board\n{list}"),
        format!("The board is 2 wide, 8 high\n{list}"),
        format!("{list} # size: 2x8"),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&tall), "{text}");
    }
    assert_refused::<Position>(&[
        (&format!("# a 2x8 board\n{SIXTEEN}"), "line 1, column 1: expected one size"),
        (&format!("{SIXTEEN} # 8 rows"), "one size"),
        (&format!("Either the 2x8 or the 8x2\n{SIXTEEN}"), "one size"),
        (&format!("size 2x8\nsize 4x4\n{SIXTEEN}"), "line 2, column 1: expected one size"),
        (&format!(r#"{{"width":2,"start":[{list}]}}"#), "one size"),
    ]);
}

#[test]
fn a_goal_is_read_with_its_start_or_refused() {
    let texts = [
        r#"{"start":[3,1,2,0,4,5,6,7,8],"goal":[0,1,2,3,4,5,6,7,8]}"#,
        r#"{"target":"first","rows":[[3,1,2],[0,4,5],[6,7,8]]}"#,
        "Start position: 312045678\nGoal position:\n012345678",
        "start = [3,1,2,0,4,5,6,7,8]\ngoal = [0,1,2,3,4,5,6,7,8]",
        "goal: 012345678\n312045678",
        "# goal: first\n312045678",
        "312045678 # goal 0 1 2/3 4 5/6 7 8",
    ];
    assert_same::<Puzzle>("3 1 2\n0 4 5\n6 7 8\ngoal:\n0 1 2\n3 4 5\n6 7 8", &texts);
    let puzzle: Puzzle = texts[0].parse().unwrap();
    assert_eq!(puzzle.goal().unwrap().tiles(), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    assert_refused::<Position>(&texts.map(|text| (text, "without a goal of its own")));
    assert_refused::<Puzzle>(&[
        ("# goal: blank first\n1 0/2 3", "last, first, snail or a position"),
        ("# goal:\n# 0 1\n# 2 3\n1 0/2 3", "line 1, column 8"),
        ("# goal: first\n1 0/2 3\ngoal: last", "the same goal"),
        ("1 0/2 3\ngoal: 0 1 2 2", "comes twice"),
        ("1 0/2 3\ngoal: 012/345", "2x2 was expected"),
    ]);
}

#[test]
fn a_leap_or_a_square_in_a_note_is_obeyed_or_refused() {
    let zebra: knight::Board = "# zebra, leap 2,3\nleap 3,2\n...".parse().unwrap();
    assert_eq!(zebra.leap(), Leap::new(2, 3).unwrap());
    assert_refused::<knight::Board>(&[
        ("# zebra, leap 2,3\n...", "line 1, column 1: expected one leap"),
        ("A (2,3)-leaper in a maze\n...", "one leap"),
        ("The piece jumps 2,3\n...", "one leap"),
        ("leap 1,3\nleap 2,3\n...", "line 2, column 1: expected one leap"),
        ("Blocked squares: a1 b1\n...", "marked in a grid"),
    ]);
    assert_refused::<queens::Board>(&[
        ("# with a queen on b2\n../..", "marked in a grid"),
        (r#"{"columns":[1,3,0,2],"blocked":[[0,1]]}"#, "marked in a grid"),
    ]);
}

#[test]
fn notes_hold_for_the_lines_below_them() {
    let text = "1 0/2 3\n# goal: first\n1 0/2 3\n1 0/2 3 # goal: snail\n# easy\n1 0/2 3";
    let goals = Puzzle::parse_lines(text, None)
        .map(|(_, puzzle)| puzzle.unwrap().goal().map(|goal| goal.tiles()[2]));
    assert!(goals.eq([None, Some(2), Some(0), Some(2)]));

    let text = format!("{SIXTEEN}\n\n# the 2x8 boards\n{SIXTEEN}\n1 o/2 3");
    let read: Vec<_> = Position::parse_lines(&text, None)
        .map(|(_, start)| start.map_err(|e| e.to_string()))
        .collect();
    assert!(matches!(&read[..], [Ok(_), Err(size), Err(slip)]
        if size.starts_with("line 3, column 1: expected one size") && slip.starts_with("line 5, column 3")));
}

#[test]
fn a_table_has_ids_before_its_tiles_and_figures_after_them() {
    let read = |text: &str| -> Vec<Option<Vec<u32>>> {
        let starts = Position::parse_lines(text, Size::new(3, 2).ok());
        starts.map(|(_, start)| Some(start.ok()?.tiles().to_vec())).collect()
    };
    let both = [Some(vec![4, 5, 0, 3, 2, 1]), Some(vec![1, 2, 3, 4, 0, 5])];
    // The first id is also the last tile, so only the second line shows where the tiles start.
    assert_eq!(
        read("No. Initial state Length Nodes\n1 4 5 0 3 2 1 21 276,361\n2. 1 2 3 4 0 5 1 2"),
        both
    );
    assert_eq!(read("a7,4,5,0,3,2,1\nb8,1,2,3,4,0,5"), both);
    assert_eq!(read("Two boards,,\n,,\nid,tiles\n7,4,5,0,3,2,1\n8,1,2,3,4,0,5"), both);
    assert_eq!(
        read(&"'7','4','5','0','3','2','1'\n'8','1','2','3','4','0','5'".replace('\'', "\"")),
        both
    );
    assert_eq!(read("4 5 0 3 2 1 21\n1 2 3 4 0 5 9"), both);
    assert_eq!(read("7 4 5 0 3 2 1\n5 1 2 3 4 0"), [both[0].clone(), None]);
    assert_eq!(read("4 5 0 3 2 1\n1 2 3 4 0 5 5"), [both[0].clone(), None]);
    assert_eq!([read("1 4 5 0 3 2 1"), read("0 1 2 3 4 5 6 7 8")], [[None], [None]]);
}
