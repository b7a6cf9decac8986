//! Lines that are no data wherever they stand: comments and frames.

use super::Span;
use super::span::is_blank;
use super::words::{is_prose, words};

/// A Markdown fence, a spreadsheet's `sep=;` line, or a rule between the rows of a table.
pub(super) fn is_frame(line: Span<'_>) -> bool {
    let line: &str = line.as_str().trim_start_matches(is_blank);
    if line.starts_with(|c: char| c.is_ascii_alphanumeric() && c != 's' || "#._".contains(c)) {
        return false;
    }
    let line: &str = line.trim_end_matches(is_blank);
    let draws_a_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    // One stroke alone may be a key of a pad.
    let comes_twice = |stroke: char| line.matches(stroke).nth(1).is_some();
    let is_rule: bool = line.chars().all(|c| "-=+|: ".contains(c) || draws_a_box(c))
        && (line.contains("--") || line.contains("==") || "─━═".chars().any(comes_twice));
    let names_a_separator: bool =
        (5..=7).contains(&line.len()) && line.trim_matches('"').starts_with("sep=");
    let is_fence: bool = line.strip_prefix("```").is_some_and(|language| {
        language.len() <= 10 && language.chars().all(|c| c.is_ascii_alphabetic() || c == '`')
    });
    is_rule || names_a_separator || is_fence
}

/// Whether a line is all comment. A spreadsheet may have quoted it.
pub(crate) fn is_comment(line: Span<'_>) -> bool {
    let start: &str = line.as_str().trim_start_matches(|c| is_blank(c) || c == '"');
    starts_a_comment(start) || start.starts_with("//") && words(line).any(is_prose)
}

/// A spreadsheet's error is a cell that went wrong, and its row must not be lost.
fn starts_a_comment(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    text.strip_prefix('#').is_some_and(|rest| !ERRORS.iter().any(|error| rest.starts_with(error)))
}

/// What stands before a `#` outside quotes.
pub(crate) fn uncommented(line: Span<'_>) -> Span<'_> {
    if is_comment(line) {
        return line.split_at(0).0;
    }
    let data = line.as_str().contains('#').then(|| line.split_outside_quotes('#').next()).flatten();
    data.filter(|data| starts_a_comment(&line.as_str()[data.as_str().len()..])).unwrap_or(line)
}
