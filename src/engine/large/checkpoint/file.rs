//! A checkpoint's file, which the manual's page on large stages describes.

use super::digest::{Digest, encode};
use super::error::RunError;
use super::format_1;
use super::identity::Identity;
use crate::store::{self, AtomicFile};
use crc32fast::Hasher;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

const MAGIC: &[u8] = b"stagewise checkpoint\n";
const VERSION: u32 = 2;
pub(super) const ENTRIES_A_BLOCK: usize = 4096;

pub(crate) enum Run {
    Format1(format_1::Identity),
    Format2(Identity),
}

pub(crate) struct Header {
    pub(crate) run: Run,
    /// The number of the process that wrote the file, and how many there are.
    pub(crate) process: (u64, u64),
    /// The steps that the run has taken.
    pub(crate) done: u64,
    /// The parts of a parallel tally, or 0.
    pub(crate) parts: u32,
    pub(crate) entries: u64,
    /// Whether each weight is a float with a second exponent.
    pub(crate) is_wide: bool,
    pub(crate) last_step: Option<LastStep>,
}

/// All the moves of one step, by which a change of the rule shows.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct LastStep {
    pub(crate) number: u64,
    pub(crate) moves: Digest,
    /// The number of states that they leave, which follow the entries. Without it, they leave the
    /// entries' own states.
    pub(crate) states: Option<u64>,
}

impl Header {
    fn encode(&self) -> Result<Vec<u8>, RunError> {
        let Self { run: Run::Format2(run), process, done, parts, entries, is_wide, last_step } =
            self
        else {
            unreachable!("only the newest format is written");
        };
        encode(&(run, process, done, parts, entries, is_wide, last_step))
    }

    fn decode(version: u32, bytes: &[u8]) -> postcard::Result<Self> {
        if version == 1 {
            let (run, process, done, parts, entries) = postcard::from_bytes(bytes)?;
            return Ok(Self {
                run: Run::Format1(run),
                process,
                done,
                parts,
                entries,
                is_wide: false,
                last_step: None,
            });
        }
        let (run, process, done, parts, entries, is_wide, last_step) = postcard::from_bytes(bytes)?;
        Ok(Self { run: Run::Format2(run), process, done, parts, entries, is_wide, last_step })
    }
}

pub(super) fn write(
    path: &Path,
    header: &Header,
    blocks: impl Iterator<Item = Result<Vec<u8>, RunError>>,
) -> Result<(), RunError> {
    let failed = store::Error::of("write", path);
    let (mut file, mut sum) = (AtomicFile::create(path).map_err(&failed)?, Hasher::new());
    file.write_all(&[MAGIC, &VERSION.to_le_bytes()].concat()).map_err(&failed)?;
    for block in [header.encode()].into_iter().chain(blocks) {
        let block = block?;
        sum.update(&block);
        let frame =
            [&(block.len() as u64).to_le_bytes()[..], &sum.clone().finalize().to_le_bytes()];
        file.write_all(&frame.concat()).and_then(|()| file.write_all(&block)).map_err(&failed)?;
    }
    Ok(file.commit().map_err(&failed)?)
}

pub(crate) struct Reader<'p> {
    path: &'p Path,
    file: BufReader<File>,
    /// Each block's checksum covers the blocks before it too.
    sum: Hasher,
}

impl<'p> Reader<'p> {
    /// The header and a reader of the rest, or `None` if there is no such file.
    pub(crate) fn open(path: &'p Path) -> Result<Option<(Header, Self)>, RunError> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => BufReader::new(opened.map_err(store::Error::of("read", path))?),
        };
        let mut reader = Self { path, file, sum: Hasher::new() };
        if reader.up_to(MAGIC.len() as u64)? != MAGIC {
            return Err(reader.damaged("it is not a checkpoint".into()));
        }
        let version = u32::from_le_bytes(reader.array()?);
        if !(1..=VERSION).contains(&version) {
            let cause =
                format!("its format is version {version}, and this release reads 1 to {VERSION}");
            return Err(reader.damaged(cause));
        }
        let header = Header::decode(version, &reader.block()?);
        Ok(Some((header.map_err(|_| reader.damaged("its header is damaged".into()))?, reader)))
    }

    /// The next `count` entries, which are read a block at a time.
    pub(super) fn entries<T: DeserializeOwned>(
        &mut self,
        count: u64,
    ) -> impl Iterator<Item = Result<T, RunError>> {
        let mut block = Vec::new().into_iter();
        (0..count).map(move |read| {
            if block.len() == 0 {
                let bytes = self.block()?;
                let Ok((entries, [])) = postcard::take_from_bytes::<Vec<T>>(&bytes) else {
                    return Err(self.other_run("its states or weights are of another type".into()));
                };
                block = entries.into_iter();
            }
            let is_within = block.len() as u64 <= count - read;
            block
                .next()
                .filter(|_| is_within)
                .ok_or_else(|| self.damaged("a block has the wrong length".into()))
        })
    }

    pub(super) fn finish(mut self) -> Result<(), RunError> {
        if self.up_to(1)?.is_empty() {
            Ok(())
        } else {
            Err(self.damaged("it has more after its end".into()))
        }
    }

    pub(super) fn other_run(&self, cause: String) -> RunError {
        RunError::OtherRun { path: self.path.into(), cause }
    }

    pub(crate) fn damaged(&self, cause: String) -> RunError {
        RunError::Damaged { path: self.path.into(), cause }
    }

    fn up_to(&mut self, len: u64) -> Result<Vec<u8>, RunError> {
        let mut bytes = vec![];
        let read = self.file.by_ref().take(len).read_to_end(&mut bytes);
        read.map_err(store::Error::of("read", self.path))?;
        Ok(bytes)
    }

    fn cut_short(&self) -> RunError {
        self.damaged("it is cut short".into())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], RunError> {
        self.up_to(N as u64)?.try_into().map_err(|_| self.cut_short())
    }

    fn block(&mut self) -> Result<Vec<u8>, RunError> {
        let (len, sum) = (u64::from_le_bytes(self.array()?), u32::from_le_bytes(self.array()?));
        let block = self.up_to(len)?;
        if (block.len() as u64) < len {
            return Err(self.cut_short());
        }
        self.sum.update(&block);
        if self.sum.clone().finalize() != sum {
            return Err(self.damaged("it is damaged, and a checksum does not match".into()));
        }
        Ok(block)
    }
}
