//! Housie books in files: written, read back and checked.
#![cfg(all(feature = "csv", feature = "json", feature = "pdf"))]

use stagewise::Seed;
use stagewise::housie::{
    Book, Columns, Dealer, Error, Fault, Format, Printer, Ticket, check_books, check_tickets,
};

fn books(columns: Columns, count: u32) -> Vec<(u32, Book)> {
    let dealer = Dealer::new(columns);
    (1..=count).map(|number| (number, dealer.numbered_book(Seed::new("golden"), number))).collect()
}

fn print(format: Format, title: &str, books: &[(u32, Book)]) -> Result<String, Error> {
    let mut file = Vec::new();
    let written = Printer::new(format).with_title(title).write(books.iter().copied(), &mut file);
    assert_eq!(written.is_err(), file.is_empty());
    written.map(|()| String::from_utf8_lossy(&file).into())
}

#[test]
fn every_data_format_reads_back_whatever_the_title() {
    let titles = [
        "",
        "Fête",
        "1|2|3|4|5|6|7|8|9",
        "a,\"b\";[1,2]\\",
        "c1",
        "x, c1, y",
        "{",
        "x;=1+1",
        "# 1 2 3 4",
    ];
    for columns in [Columns::Classic, Columns::Tens] {
        let books = books(columns, 3);
        for (format, title) in [Format::Text, Format::Csv, Format::Json]
            .into_iter()
            .flat_map(|f| titles.map(|t| (f, t)))
        {
            assert_eq!(
                print(format, title, &books[..1]).unwrap().parse(),
                Ok(books[0].1),
                "{format:?} {title}"
            );
            let report = check_books(&print(format, title, &books).unwrap(), None).unwrap();
            assert_eq!(
                (report.is_valid(), report.ticket_count(), report.columns()),
                (true, 18, columns)
            );
        }
        assert_eq!(books[1].1.to_string().parse(), Ok(books[1].1));
    }
}

#[test]
fn further_columns_of_a_table_are_ignored() {
    let book = books(Columns::Classic, 1)[0].1;
    let with_notes = include_str!("../golden/housie-book-v1.csv").replace('\n', ",sold\n");
    assert_eq!(with_notes.parse(), Ok(book));
}

#[test]
fn typed_and_resaved_tickets_read_the_same() {
    let rows = [
        [1, 0, 21, 0, 41, 0, 61, 0, 81],
        [2, 12, 0, 32, 0, 52, 0, 72, 0],
        [0, 13, 23, 33, 43, 0, 0, 0, 90],
    ];
    let ticket = Ticket::new(rows, Columns::Classic).unwrap();
    let drawn = ticket.to_string();
    for text in [
        format!("\u{feff}Ticket 12, May 2026\r\n\r\n{}", drawn.replace('\n', "\r\n")),
        drawn.lines().map(|row| format!("+--+--+\n|{row}|\n")).collect(),
        drawn.lines().map(|row| format!("{}\n", row.trim())).collect(),
        drawn.replace(' ', "").replace('|', "\t"),
        drawn.replace(' ', "").replace('|', ";") + ";;;;;;;;\n",
        drawn.lines().map(|row| format!("\"{}\"\n", row.replace('|', "\",\""))).collect(),
        drawn.replace("  ", ".").replace('|', " "),
        format!("{rows:#?}"),
        format!("My ticket\n```json\n{rows:?}\n```\n"),
        format!("# 1 2 3\n{:?}", rows.map(|row| row.map(|number| number.to_string()))),
        format!("sep=;\n{}", drawn.replace(' ', "").replace("1|", "1.0|").replace('|', ";")),
        rows.iter().fold("note,C9,c8,c7,c6,c5,c4,c3,c2,c1".into(), |table, row| {
            row.iter().rev().fold(table + "\n\"a, b\"", |table, cell| format!("{table},{cell}"))
        }),
    ] {
        assert_eq!(text.parse(), Ok(ticket), "{text}");
    }
    let message = |text: &str| check_books(text, None).unwrap_err().to_string();
    assert!(
        message(&drawn.replace("41", "4l")).starts_with("line 1, column 13: expected a number")
    );
    assert!(
        message(&drawn.replace("|72|", "|72"))
            .starts_with("line 2, column 2: expected a row of nine cells")
    );
    assert!(
        message(&drawn[27..]).contains("a ticket of three rows")
            && message("hello").contains("a ticket")
    );
    assert!(message("[[").contains("a closing bracket"));
    assert!(message(&"[".repeat(100_000)).contains("more than 32 levels of brackets"));
}

#[test]
fn the_checker_says_what_is_wrong_where() {
    let mut books = books(Columns::Classic, 2);
    let text = print(Format::Text, "", &books).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let faults = |lines: &[&str]| check_books(&lines.join("\n"), None).unwrap().findings().to_vec();

    let copied = faults(&[&lines[..55], &lines[30..34]].concat());
    assert_eq!((copied[0].line, copied[0].book, copied[0].ticket), (57, 2, Some(6)));
    assert!(matches!(copied[0].fault, Fault::Repeated { other: 1, .. }) && copied.len() == 30);
    assert_eq!(
        faults(&lines[..54])[0].to_string(),
        "line 32, book 2: the book has 5 tickets, and it must have 6"
    );
    let other_columns = check_books(&text, Some(Columns::Tens)).unwrap();
    assert!(
        other_columns
            .findings()
            .iter()
            .all(|found| matches!(found.fault, Fault::WrongColumn { .. }))
            && !other_columns.is_valid()
    );

    let twice = faults(&[&lines[..30], &lines[..30]].concat());
    assert_eq!(
        (twice.len(), twice[5].book, twice[5].fault),
        (6, 2, Fault::SameAsEarlier { line: 27 })
    );

    books[0].0 = 0;
    assert!(matches!(
        Printer::default().write(books, Vec::new()),
        Err(Error::NoSuchBook { book: 0, .. })
    ));
}

#[test]
fn a_title_stays_text_or_is_refused() {
    let books = books(Columns::Classic, 2);
    for (title, cell) in [
        ("=1+1", "'=1+1"),
        ("@cmd", "'@cmd"),
        ("1/2", "'1/2"),
        ("May 2026", "'May 2026"),
        ("Fair 2026", "Fair 2026"),
    ] {
        assert!(
            print(Format::Csv, title, &books)
                .unwrap()
                .lines()
                .nth(1)
                .unwrap()
                .starts_with(&format!("{cell},1,1,T001-1-"))
        );
    }
    assert!(
        print(Format::Csv, "x;=1+1", &books)
            .unwrap()
            .lines()
            .skip(1)
            .all(|row| row.starts_with("\"x;=1+1\","))
    );
    assert!(print(Format::Svg, "<b>&", &books).unwrap().contains(">&lt;b&gt;&amp;</text>"));
    let pdf = print(Format::Pdf, "Café €5", &books).unwrap();
    assert!(
        pdf.starts_with("%PDF") && pdf.contains("/Count 2") && pdf.contains("<436166E9208035>")
    );
    let refused = print(Format::Pdf, "Prize ₹500", &books).unwrap_err();
    assert_eq!(
        refused.to_string(),
        "the title holds '₹' (U+20B9), which the PDF's font cannot show"
    );
    assert!(print(Format::Svg, "Prize ₹500", &books).is_ok());
    assert!(
        print(Format::Text, "two\nlines", &books).is_err()
            && print(Format::Text, &"x".repeat(61), &books).is_err()
    );
    assert_eq!(
        Printer::new(Format::Pdf).check(20_001),
        Err(Error::TooManyPages { books: 20_001, limit: 20_000 })
    );
}

#[test]
fn tickets_that_are_no_book_are_checked_singly() {
    let firsts: Vec<String> =
        books(Columns::Tens, 8).iter().map(|(_, book)| book.tickets()[0].to_string()).collect();
    for count in [2, 5, 6, 8] {
        let (text, is_book) = (firsts[..count].join("\n"), count == 6);
        let report = check_books(&text, None).unwrap();
        assert_eq!((report.is_valid(), report.book_count()), (!is_book, is_book.into()));
        assert!(check_tickets(&text, None).unwrap().is_valid());
    }
    let copied = check_books(&firsts[0].repeat(2), None).unwrap();
    assert!(
        matches!(copied.findings(), [found] if found.fault == Fault::SameAsEarlier { line: 1 })
    );
}

#[test]
fn a_fingerprint_is_in_every_format_and_reads_back() {
    let books = books(Columns::Classic, 1);
    // A PDF draws one frame, with six tickets, on all of its pages.
    for (format, times) in [
        (Format::Text, 1),
        (Format::Csv, 18),
        (Format::Json, 6),
        (Format::Svg, 6),
        (Format::Pdf, 6),
    ] {
        let mut file = Vec::new();
        Printer::new(format)
            .with_fingerprint("KXMRTD".parse().unwrap())
            .write(books.clone(), &mut file)
            .unwrap();
        let text = String::from_utf8_lossy(&file);
        assert_eq!(text.matches("KXMRTD").count(), times, "{format:?}");
        assert!(matches!(format, Format::Svg | Format::Pdf) || text.parse() == Ok(books[0].1));
    }
}
