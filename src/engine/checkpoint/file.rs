//! A checkpoint's file, which the manual's page on large stages describes.

use super::error::RunError;
use super::identity::{Identity, encode};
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
const VERSION: u32 = 1;
const ENTRIES_A_BLOCK: usize = 4096;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) run: Identity,
    /// The number of the process that wrote the file, and how many there are.
    pub(crate) process: (u64, u64),
    /// The steps that the run has taken.
    pub(crate) done: u64,
    /// The parts of a parallel tally, or 0.
    pub(crate) parts: u32,
    pub(crate) entries: u64,
}

pub(crate) fn write(
    path: &Path,
    header: &Header,
    mut entries: impl Iterator<Item: Serialize>,
) -> Result<(), RunError> {
    let failed = store::Error::of("write", path);
    let (mut file, mut sum) = (AtomicFile::create(path).map_err(&failed)?, Hasher::new());
    file.write_all(&[MAGIC, &VERSION.to_le_bytes()].concat()).map_err(&failed)?;
    let mut block = encode(header)?;
    loop {
        sum.update(&block);
        let frame =
            [&(block.len() as u64).to_le_bytes()[..], &sum.clone().finalize().to_le_bytes()];
        file.write_all(&frame.concat()).and_then(|()| file.write_all(&block)).map_err(&failed)?;
        let some: Vec<_> = entries.by_ref().take(ENTRIES_A_BLOCK).collect();
        if some.is_empty() {
            return Ok(file.commit().map_err(&failed)?);
        }
        block = encode(&some)?;
    }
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
        if version != VERSION {
            let cause =
                format!("its format is version {version}, and this release reads {VERSION}");
            return Err(reader.damaged(cause));
        }
        let header = postcard::from_bytes(&reader.block()?);
        Ok(Some((header.map_err(|_| reader.damaged("its header is damaged".into()))?, reader)))
    }

    /// Hands over the entries a block at a time, and checks that there are `entries` and no more.
    pub(crate) fn read<T: DeserializeOwned>(
        mut self,
        entries: u64,
        mut take: impl FnMut(Vec<T>) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let mut read = 0;
        while read < entries {
            let bytes = self.block()?;
            let Ok((block, [])) = postcard::take_from_bytes::<Vec<T>>(&bytes) else {
                let cause = "its states or weights are of another type".into();
                return Err(RunError::OtherRun { path: self.path.into(), cause });
            };
            read += block.len() as u64;
            take(block)?;
        }
        if read > entries || !self.up_to(1)?.is_empty() {
            return Err(self.damaged("it has more after its end".into()));
        }
        Ok(())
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
