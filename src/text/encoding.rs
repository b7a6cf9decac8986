//! From a file's bytes to its text.

use super::Error;
use super::span::end_of;
use alloc::borrow::Cow;
use alloc::string::String;

/// Decodes the bytes of a text file. They may be UTF-8, or UTF-16 in either byte order, with or
/// without a byte-order mark.
///
/// ```
/// use stagewise::text::decode;
///
/// assert_eq!(decode(b"\xff\xfea\x001\x00")?, "a1");
/// assert!(decode(b"\x89PNG").is_err());
/// # Ok::<(), stagewise::text::Error>(())
/// ```
///
/// # Errors
///
/// Returns an error, with the place of the fault, if the bytes are in none of these encodings.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Without a mark, UTF-16 shows in the zero half of its first character.
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map(Cow::from).map_err(|e| {
            Error::Encoding { at: end_of(&String::from_utf8_lossy(&rest[..e.valid_up_to()])) }
        }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, Error> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text: String = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let c: char = decoded.map_err(|_| Error::Encoding { at: end_of(&text) })?;
        text.push(c);
    }
    if odd_byte.is_empty() { Ok(text.into()) } else { Err(Error::Encoding { at: end_of(&text) }) }
}
