//! What the programs' tests share.

use crate::tsptw_example::common::{Failure, Program, exit_code};
use std::process::ExitCode;
use std::time::Duration;

/// What a program prints if it has so many seconds.
pub fn printed_within(seconds: u64, program: Program, text: &str) -> Result<String, Failure> {
    let mut printed = Vec::new();
    program(text, Duration::from_secs(seconds), &mut printed)?;
    Ok(String::from_utf8(printed)?)
}

#[track_caller]
pub fn printed(program: Program, text: &str) -> String {
    printed_within(60, program, text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// Each text comes with a part of its error.
#[track_caller]
pub fn assert_refuses(program: Program, faults: &[(&str, &str)]) {
    for (text, cause) in faults {
        let error = printed_within(60, program, text).expect_err(text).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

/// Checks a file of whole numbers and spaces, and the forms in which it may be saved.
#[track_caller]
pub fn assert_reads_however_saved(program: Program, clean: &str, answer: &str) {
    let table = |cell: fn(&str) -> String, gap: &str, end: &str| -> String {
        let row = |row: &str| Vec::from_iter(row.split(' ').map(cell)).join(gap) + end;
        clean.lines().map(row).collect()
    };
    for text in [
        clean.to_owned(),
        format!("\u{feff}Week 12 of 2026\r\n\r\n{}", table(str::to_owned, "\t", " # seen\r\n")),
        format!("```text\r{}```", table(str::to_owned, "\u{a0}", "\r")),
        table(|cell| format!("\"{cell}\""), ",", ",,\n"),
        table(|cell| format!("{cell}.0"), ", ", "\n"),
        format!("sep=;\n{}", table(|cell| format!("{cell},00"), ";", ";\n")),
        table(|cell| format!("{cell}E+00"), " ", "\n"),
        table(|cell| format!("{:.18e}", cell.parse::<f64>().unwrap()), " ", "\n"),
    ] {
        assert_eq!(printed(program, &text), answer, "{text:?}");
    }
}

#[track_caller]
pub fn assert_ends_quietly_on_a_closed_pipe(program: Program, text: &str) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = program(text, Duration::from_secs(60), &mut writer);
    assert!(outcome.is_err());
    assert_eq!(exit_code(outcome), ExitCode::SUCCESS);
}

pub fn corpus_file(name: &str) -> String {
    let folder = std::env::var_os("STAGEWISE_CORPUS").expect("STAGEWISE_CORPUS names a folder");
    std::fs::read_to_string(std::path::Path::new(&folder).join(name)).unwrap()
}

pub fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> Vec<T> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// A source of numbers below a limit, which are the same in every run.
pub fn random() -> impl FnMut(u64) -> u64 {
    let mut state = 2026_u64;
    move |limit| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % limit
    }
}
