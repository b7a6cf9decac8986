//! The stored form of a shard record. `docs/queens.md` describes it.

use super::{MAX_COUNT_SIZE, Shard, ShardRecord};
use alloc::format;
use alloc::string::{String, ToString};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const FORMAT: &str = "stagewise-queens-shard";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a shard record")]
struct Stored {
    format: String,
    version: u32,
    size: u32,
    split: String,
    shard: u32,
    shards: u32,
    /// A string, since JSON numbers lose digits past 2^53.
    count: String,
}

impl Stored {
    fn check(self) -> Result<ShardRecord, String> {
        let Self { format, version, size, split, shard, shards, count } = self;
        if format != FORMAT {
            return Err(format!("its format is {format:?}, not {FORMAT:?}"));
        }
        if version != VERSION {
            return Err(format!("its version is {version}, and this release reads {VERSION}"));
        }
        super::error::check_size(size, MAX_COUNT_SIZE).map_err(|error| error.to_string())?;
        let shard: Shard = Shard::new(shard, shards).map_err(|error| error.to_string())?;
        let count: u64 = count.parse().map_err(|_| format!("its count {count:?} is no count"))?;
        Ok(ShardRecord { size, split, shard, count })
    }
}

impl Serialize for ShardRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            size: self.size,
            split: self.split.clone(),
            shard: self.shard.index(),
            shards: self.shard.total(),
            count: self.count.to_string(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ShardRecord {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.check().map_err(de::Error::custom)
    }
}

#[cfg(feature = "json")]
mod json {
    use super::{ShardRecord, String, ToString};
    use crate::queens::Error;
    use crate::text::Span;
    use alloc::vec::Vec;
    use core::fmt;
    use core::str::FromStr;

    impl ShardRecord {
        /// Reads any number of records, as files of them hold when they are joined.
        ///
        /// # Errors
        ///
        /// Something is not a whole record, as when a file was cut short. The error gives its line.
        pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
            // Joined files keep their byte-order marks, which JSON does not allow.
            let plain: String = text.replace(['\u{feff}', '\u{a0}'], " ").replace("\r\n", "\n");
            let plain: String = plain.replace('\r', "\n");
            let mut stream = serde_json::Deserializer::from_str(&plain).into_iter::<Self>();
            let mut records: Vec<Self> = Vec::new();
            loop {
                let (_, rest) = Span::new(&plain).split_at(stream.byte_offset());
                match stream.next() {
                    Some(Ok(record)) => records.push(record),
                    Some(Err(error)) => return Err(bad_record(rest.trim(), &error)),
                    None => return Ok(records),
                }
            }
        }
    }

    fn bad_record(record: Span<'_>, error: &serde_json::Error) -> Error {
        let is_cut_short: bool = record.as_str().starts_with('{')
            && !error.is_data()
            && record.lines().next().is_some_and(|line| !line.trim().as_str().ends_with('}'));
        let cause: String = if is_cut_short { "it is cut short".into() } else { error.to_string() };
        Error::BadRecord { line: record.location().line, cause }
    }

    impl FromStr for ShardRecord {
        type Err = Error;

        fn from_str(text: &str) -> Result<Self, Error> {
            let record: Span = Span::new(text).trim();
            serde_json::from_str(record.as_str()).map_err(|error| bad_record(record, &error))
        }
    }

    impl fmt::Display for ShardRecord {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
        }
    }
}
