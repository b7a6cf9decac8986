//! Comments, and the lines that only frame the data.

use super::span::{Span, is_blank};
use super::words::{is_prose, words};

/// A Markdown fence, a spreadsheet's `sep=;` line, or a rule between the rows of a table.
pub(super) fn is_frame(line: Span<'_>) -> bool {
    let line: &str = line.trim().as_str();
    let is_stroke = |c: char| "-=+|: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    // One stroke alone may be a key of a pad.
    let comes_twice = |stroke: char| line.matches(stroke).nth(1).is_some();
    let is_rule: bool = line.chars().all(is_stroke)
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
    // A spreadsheet's error is a cell that went wrong, and its row must not be lost.
    const ERRORS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    let start: &str = line.as_str().trim_start_matches(|c| is_blank(c) || c == '"');
    start.strip_prefix('#').is_some_and(|rest| !ERRORS.iter().any(|error| rest.starts_with(error)))
        || start.starts_with("//") && words(line).any(is_prose)
}

/// What stands before a `#` outside quotes, and the comment.
pub(crate) fn split_comment(line: Span<'_>) -> (Span<'_>, Span<'_>) {
    if is_comment(line) {
        return line.split_at(0);
    }
    let mut unquoted = line.split(|c| c == '"').step_by(2);
    let hash = || unquoted.find_map(|part| part.split_once(|c| c == '#'));
    let data: Option<Span> = line.as_str().contains('#').then(hash).flatten().map(|(data, _)| data);
    line.cut_at(data.filter(|&data| is_comment(line.after(data))).unwrap_or(line).end())
}
