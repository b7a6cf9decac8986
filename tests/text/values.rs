//! What people type: numbers, squares, sizes, leaps and boards.

use stagewise::queens::Board;
use stagewise::rand_core::Rng;
use stagewise::text::{decode, parse_number};
use stagewise::{Leap, Seed, Size, Square};

#[test]
fn numbers_read_in_every_common_form() {
    for text in [
        "1000000",
        " 1_000_000\r\n",
        "1,000,000",
        "1\u{a0}000\u{a0}000",
        "1e6",
        "1E+6",
        "10^6",
        "1e6+0",
        "10^6 + 0",
        "2^20-48576",
        "9e+5+100000",
        "0.1e7",
        "+1000000",
    ] {
        assert_eq!(parse_number(text), Ok(1_000_000), "{text}");
    }
    assert_eq!(parse_number("18446744073709551615"), Ok(u64::MAX));
    for text in [
        "", "-1", "1,5", "1.5", "1.000", "0,100", "1234,567", "1 2", "1.25e1", "1e", "e6", "_1",
        "0x10", "1e-3",
    ] {
        assert!(
            parse_number(text).unwrap_err().to_string().contains("expected a whole number"),
            "{text}"
        );
    }
    for text in ["18446744073709551616", "2^64", "1e20", "9^99999999999", &"9".repeat(999)] {
        assert!(
            parse_number(text)
                .unwrap_err()
                .to_string()
                .contains("the limit is 18446744073709551615")
        );
    }
}

#[test]
fn squares_sizes_and_leaps_read_in_every_common_form() {
    for text in ["d5", "D5", " d5\n", "3,4", "(3, 4)", "[3,4]"] {
        assert_eq!(text.parse(), Ok(Square::new(3, 4)), "{text}");
    }
    for text in
        ["", "d", "5", "d0", "d-1", "3,4,5", "1e4", "a1e3", "zzzzzzzzzzzzzzzz1", "a4294967297"]
    {
        assert!(text.parse::<Square>().is_err(), "{text}");
    }
    for text in ["8", "8x8", "8X8", "8×8", " 8 x 8 "] {
        assert_eq!(text.parse(), Size::new(8, 8), "{text}");
    }
    assert!(
        ["0", "8x0", "8x", "8x8x8", "5000000000x1"]
            .iter()
            .all(|text| text.parse::<Size>().is_err())
    );
    assert!(["0,0", "1", "1,2,3", "1,2,000"].iter().all(|text| text.parse::<Leap>().is_err()));
}

#[test]
fn what_is_printed_reads_back() {
    fn property(a: u32, b: u32) -> bool {
        Square::new(a, b).to_string().parse() == Ok(Square::new(a, b))
            && Size::new(a, b).map_or(a.min(b) == 0, |size| size.to_string().parse() == Ok(size))
            && Leap::new(a, b).map_or(a.max(b) == 0, |leap| leap.to_string().parse() == Ok(leap))
    }
    crate::support::check(100, property as fn(_, _) -> _);
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    let clean: Board = ".Q../..../x.../....".parse().unwrap();
    for text in [
        "_ q _ _ \r\n_ _ _ _\r\n\r\n# _ _ _\r\n_ _ _ _\r\n",
        "\u{feff}Puzzle of the week, no. 4\n\n.Q..\n....\nX...\n....",
        "\".\";\"Q\";\".\";\".\"\n.;.;.;.;;\nx;.;.;.\n.;.;.;.\n;;;\n",
        ",Q,,\n,,,\nx,,,\n,,,\n",
        "|.|Q|.|.|\n|.|.|.|.|\n|x|.|.|.|\n|.|.|.|.|",
        "\t.\tQ\t.\t.\r.\t.\t.\t.\rx\t.\t.\t.\r.\t.\t.\t.",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
    }
}

#[test]
fn a_mistyped_row_is_never_dropped() {
    let message = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert!(message(".o.\n...\n...\n...").starts_with("line 1, column 2: expected a square"));
    assert!(message("010\n...\n...\n...").starts_with("line 2, column 1: expected a column"));
    assert!(message("...\r\n..\r\n...").starts_with("line 2, column 1: this row has 2 cells"));
    assert!(message(".,,.,.\n.,.,.\n.,.,.").starts_with("line 1, column 3: expected a square"));
    assert!(
        message("W.BWB\n....\n....\n....\n....").starts_with("line 1, column 1: expected a square")
    );
    assert!(message("#  ##\n# # #\n##  #").contains("a . for each free square, not a space"));
    assert!(
        ["0 1\n0 0", "0100\n0001"].iter().all(|ones| message(ones).contains("a square matrix"))
    );
    assert_eq!(message("2 4 1 3"), "a list of 4 columns counts them from 0, so it cannot hold 4");
    assert!(message(" \n").contains("expected a grid of squares, found nothing"));
}

#[test]
fn files_decode_from_utf8_and_marked_utf16() {
    let units = || "a1\r\n×".encode_utf16();
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let large: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    let marked = [[b"\xff\xfe", &little[..]].concat(), [b"\xfe\xff", &large[..]].concat()];
    for bytes in marked.into_iter().chain(["a1\r\n×".into(), "\u{feff}a1\r\n×".into()]) {
        assert_eq!(decode(&bytes).as_deref(), Ok("a1\r\n×"));
    }
    assert!(decode(b"ok\nno \xd7").unwrap_err().to_string().starts_with("line 2, column 4"));
    assert_eq!(decode(b"a title\0").as_deref(), Ok("a title\0"));
    // Without its mark, UTF-16 is either malformed UTF-8 or has null characters.
    for bytes in [&little[..], &large, &little[..4], &large[..4], b"\xff\xfea\x00b"] {
        assert!(decode(bytes).unwrap_err().to_string().contains("save the file as UTF-8"));
    }
}

#[test]
fn a_seed_is_sha256_and_its_stream_is_chacha20() {
    // The test vectors of FIPS 180-4 and RFC 8439.
    assert!(Seed::new("abc").to_string().starts_with("ba7816bf8f01cfea414140de5dae2223"));
    assert_eq!(Seed::new(&"0".repeat(64)).rng().next_u32(), 0xade0_b876);
}

#[test]
fn a_cloned_generator_goes_on_from_the_same_place() {
    let mut rng = Seed::new("abc").rng();
    let stream: Vec<_> = (0..300).map(|_| rng.next_u32()).collect();
    let mut rng = Seed::new("abc").rng();
    for rest in stream.windows(70) {
        let mut clone = rng.clone();
        assert_eq!(clone, rng);
        assert!(rest.iter().all(|&word| clone.next_u32() == word));
        rng.next_u32();
    }
}
