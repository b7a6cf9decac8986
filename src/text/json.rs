//! The entries of JSON objects and lists, each with its place in the text.

use super::literal::{as_json, split_comment};
use super::words::DEEPEST_BRACKET;
use super::{Error, Span};
use alloc::vec::Vec;
use core::fmt;
use serde::de::{self, Deserializer as _};
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// A field of an object, an item of a list, or what stands at the top of a text.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    /// The value, with its name if it has one.
    pub(crate) whole: Span<'a>,
    pub(crate) value: Span<'a>,
}

/// Whether to visit the entries within this one.
type Visit<'v, 'a> = &'v mut dyn FnMut(Entry<'a>) -> Result<bool, Error>;

/// Visits each object and list of a text, and each line of words between them, in order.
pub(crate) fn walk<'a>(text: Span<'a>, visit: Visit<'_, 'a>) -> Result<(), Error> {
    let document = Document { text, json: &as_json(text) };
    let mut rest: &str = document.json;
    loop {
        let typed: Span = document.starting_at(rest);
        let opens = |(typed, json): (u8, u8)| typed == json && matches!(json, b'{' | b'[');
        let start = typed.as_str().bytes().zip(rest.bytes()).position(opens).unwrap_or(rest.len());
        for words in typed.split_at(start).0.lines() {
            visit(Entry { whole: words, value: words.end() })?;
        }
        let Some(value) = Deserializer::from_str(&rest[start..]).into_iter().next() else {
            return Ok(());
        };
        let value: &RawValue = value.map_err(|error| document.refusal(&rest[start..], &error))?;
        document.visit(Raw { name: None, value: value.get() }, 0, visit)?;
        rest = &rest[start + value.get().len()..];
    }
}

/// Each `"name": value` of an object and of the objects within it, and any words and comments.
pub(super) fn fields(object: Span<'_>) -> Result<Vec<Span<'_>>, Error> {
    let mut fields: Vec<Span> = Vec::new();
    walk(object, &mut |Entry { whole, value }| {
        let is_object: bool = value.starts_with("{");
        fields.push(if is_object { whole.cut_at(value).0 } else { whole });
        Ok(is_object)
    })?;
    fields.extend(object.lines().map(|line| split_comment(line).1));
    fields.retain(|field| !field.is_empty());
    Ok(fields)
}

/// A text, and its JSON, in which everything is at the same place.
struct Document<'a, 'j> {
    text: Span<'a>,
    json: &'j str,
}

impl<'a> Document<'a, '_> {
    fn visit(&self, raw: Raw<'_>, depth: usize, visit: Visit<'_, 'a>) -> Result<(), Error> {
        let end: Span = self.starting_at(&raw.value[raw.value.len()..]);
        let [whole, value] = [raw.name.unwrap_or(raw.value), raw.value]
            .map(|start| self.starting_at(start).cut_at(end).0);
        if !visit(Entry { whole, value })? || !raw.value.starts_with(['{', '[']) {
            return Ok(());
        } else if depth == DEEPEST_BRACKET {
            return Err(value.too_many("levels of brackets", depth as u64));
        }
        let entries = Deserializer::from_str(raw.value).deserialize_any(Entries);
        let entries: Vec<Raw> = entries.map_err(|error| self.refusal(raw.value, &error))?;
        entries.into_iter().try_for_each(|entry| self.visit(entry, depth + 1, visit))
    }

    /// The text from where this part of the JSON starts.
    fn starting_at(&self, part: &str) -> Span<'a> {
        self.at(part.as_ptr().addr() - self.json.as_ptr().addr())
    }

    /// The text from the character that holds this byte.
    fn at(&self, offset: usize) -> Span<'a> {
        let start = (0..=offset).rfind(|&start| self.text.as_str().is_char_boundary(start));
        self.text.split_at(start.unwrap_or(0)).1
    }

    fn refusal(&self, part: &str, error: &serde_json::Error) -> Error {
        if error.is_eof() {
            return self.text.end().unexpected("a closing bracket");
        }
        let start: usize = self.starting_at(part).offset() - self.text.offset();
        self.at(start + error.column().saturating_sub(1)).unexpected("valid JSON")
    }
}

struct Raw<'j> {
    name: Option<&'j str>,
    value: &'j str,
}

/// Keeps the order of an object's fields, and any name that comes twice.
struct Entries;

impl<'j> de::Visitor<'j> for Entries {
    type Value = Vec<Raw<'j>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: de::MapAccess<'j>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut entries: Vec<Raw> = Vec::new();
        while let Some((name, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            entries.push(Raw { name: Some(name.get()), value: value.get() });
        }
        Ok(entries)
    }

    fn visit_seq<A: de::SeqAccess<'j>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut entries: Vec<Raw> = Vec::new();
        while let Some(value) = list.next_element::<&RawValue>()? {
            entries.push(Raw { name: None, value: value.get() });
        }
        Ok(entries)
    }
}
