//! JSON objects, the objects that programs print, and quoted cells.

use crate::typed::assert_refused;
use stagewise::housie::{Book, Ticket};
use stagewise::sliding::{Position, Puzzle};

#[test]
fn an_object_reads_the_same_however_it_is_spelt() {
    let clean: Position = "1 2/0 3".parse().unwrap();
    for text in [
        "{\r\n\t\"start\": [\r\n1,\r\n2,\r\n0,\r\n3\r\n]\r\n}",
        "Today's puzzle\n```json\n{\"start\":\u{a0}[1, 2, _, 3,],} # easy\n```",
        "{\n  // from the paper\n  \"start\": [1 2 0 3], # it is easy\n  \"by\": \"Zoë\"\n}",
        r##"{"id": "a\\", "note": "\"start\": [3], {é} \"#1\"", "puzzle": {"start": "1 2/0 3"}}"##,
        "{'by': \"O'Neill\", 'at': '18:45:59, in May', 'was': (7, 9), 'start': [1, 2, 0, 3], 'x': None}",
        "{\"start\": [[1 2]\n [0 3]]}",
        "{ n: 2, easy: true, start: [ 1, 2, 0, 3 ] }",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_broken_object_is_refused_at_its_fault() {
    assert_refused::<Position>(&[
        ("{\"é\": 1,\n \"start\": [1,2,0,3] \"id\": 7}", "line 2, column 21: expected valid JSON"),
        ("{\"start\": [1,2,0,3], \"id\": \"a}", "a closing bracket"),
        (r#"{"start":[1,2,0,3],"start":[1,0,2,3]}"#, "column 2: expected a tile"),
        ("{\"start\":[1,2,0,3]}\n{\"start\":[1,0,2,3]}", "column 2: expected a tile"),
        (&format!("{}1{}", r#"{"a":"#.repeat(100_000), "}".repeat(100_000)), "line 1"),
    ]);
}

#[test]
fn a_comment_in_or_after_an_object_is_a_note() {
    for text in ["{\"start\": [1,2,0,3]} # goal: first", "{\n# goal: first\n\"start\": [1,2,0,3]}"]
    {
        assert_eq!(text.parse::<Puzzle>().unwrap().goal().unwrap().tiles(), [0, 1, 2, 3], "{text}");
    }
}

#[test]
fn books_read_from_any_nesting_of_objects() {
    let line = include_str!("../golden/housie-book-v1.jsonl");
    let book: Book = line.parse().unwrap();
    let value: serde_json::Value = serde_json::from_str(line).unwrap();
    for text in [
        format!("{value:#}"),
        format!("[{line}]"),
        line.replace('"', "'").replace(",0,", ", None, "),
        line.replacen('{', r##"{"title":"[1, 2] \"#3\" {x}","##, 1),
    ] {
        assert_eq!(text.parse(), Ok(book), "{text}");
    }
    assert_refused::<Book>(&[(&line[..line.len() - 3], "a closing bracket")]);
}

#[test]
fn a_quoted_cell_may_hold_its_delimiter() {
    let rows = ["1,,21,,41,,61,,81", "2,12,,32,,52,,72,", ",13,23,33,43,,,,90"];
    let clean: Ticket = rows.join("\n").parse().unwrap();
    let long = format!("\"{}\"", "a, b; ".repeat(40));
    for title in [r#""Fair, ""big"", 2""#, r#" "a,b" "#, &long] {
        let lines = rows.map(|row| format!("{title},{row}\n")).concat();
        let table = format!("title,c1,c2,c3,c4,c5,c6,c7,c8,c9\n{lines}");
        for text in [table.replace(',', ";"), table.replace(',', "\t"), table] {
            assert_eq!(text.parse(), Ok(clean), "{text}");
        }
    }
}
