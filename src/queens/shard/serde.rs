//! The stored form of a shard record. `docs/queens.md` describes it.

use super::Shard;
use super::record::ShardRecord;
use crate::queens::MAX_COUNT_SIZE;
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
        if !split.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte)) {
            return Err(format!("its split {split:?} is no name"));
        }
        crate::queens::error::check_size(size, MAX_COUNT_SIZE)
            .map_err(|error| error.to_string())?;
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
