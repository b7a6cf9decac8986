//! A database as a file. `docs/sliding.md` describes the format.

use super::database::{Database, MOST_GROUPS};
use super::frame::{Cells, Frame};
use super::pattern::Pattern;
use crate::Budget;
use crate::sliding::Error;
use crc32fast::Hasher;
use std::io::{self, Read, Write};
use std::string::ToString;
use std::vec::Vec;

const MAGIC: &[u8; 24] = b"stagewise-sliding-tables";
const VERSION: u16 = 1;
const WORDS_A_CHUNK: usize = 1 << 13;
const DAMAGED: Error = Error::BadTables { cause: "the file is damaged" };

fn failure(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::BadTables { cause: "the file is cut short" },
        kind => Error::Io { kind, message: error.to_string() },
    }
}

fn describe(frame: Frame) -> [u16; 3] {
    [frame.width, frame.cells, frame.blank_home].map(|number| number as u16)
}

impl Database {
    pub(super) fn write(&self, mut writer: impl Write) -> Result<(), Error> {
        let mut checksum = Hasher::new();
        let mut put = |bytes: Vec<u8>| {
            checksum.update(&bytes);
            writer.write_all(&bytes).map_err(failure)
        };
        let groups = (0..MOST_GROUPS)
            .map(|group| self.patterns.get(group).map_or(0, |pattern| pattern.homes));
        let fields = [VERSION].into_iter().chain(describe(self.frame)).chain(groups);
        put(MAGIC.iter().copied().chain(fields.flat_map(u16::to_le_bytes)).collect())?;
        for chunk in self.patterns.iter().flat_map(|pattern| pattern.bits.chunks(WORDS_A_CHUNK)) {
            put(chunk.iter().flat_map(|word| word.to_le_bytes()).collect())?;
        }
        writer
            .write_all(&checksum.finalize().to_le_bytes())
            .and_then(|()| writer.flush())
            .map_err(failure)
    }

    pub(super) fn read(
        frame: Frame,
        mut reader: impl Read,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut checksum = Hasher::new();
        let mut take = |bytes: &mut [u8]| {
            reader.read_exact(bytes).map(|()| checksum.update(bytes)).map_err(failure)
        };
        let (mut magic, mut fields) = ([0_u8; MAGIC.len()], [[0_u8; 2]; 4 + MOST_GROUPS]);
        take(&mut magic)?;
        if magic != *MAGIC {
            return Err(Error::BadTables { cause: "this is some other kind of file" });
        }
        take(fields.as_flattened_mut())?;
        let [version, width, cells, blank_home, groups @ ..] = fields.map(u16::from_le_bytes);
        if version != VERSION {
            return Err(Error::BadTables { cause: "a later release saved them" });
        }
        if [width, cells, blank_home] != describe(frame) {
            return Err(Error::BadTables {
                cause: "they are for another size of board, or another place of the goal's blank",
            });
        }
        let groups: Vec<Cells> = groups.into_iter().filter(|&homes| homes != 0).collect();
        let add = |taken: Cells, &homes: &Cells| {
            (taken & homes == 0 && homes.count_ones() <= 8).then_some(taken | homes)
        };
        if groups.iter().try_fold(1 << frame.blank_home, add) != Some(frame.all()) {
            return Err(DAMAGED);
        }

        let mut bytes: Vec<[u8; 8]> = std::vec![[0; 8]; WORDS_A_CHUNK];
        let database = Self::assemble(frame, &groups, |homes, space| {
            let mut bits: Vec<u64> = budget.reserved(Pattern::words(&space))?;
            while let left @ 1.. = Pattern::words(&space) - bits.len() {
                budget.check()?;
                let chunk: &mut [[u8; 8]] = &mut bytes[..left.min(WORDS_A_CHUNK)];
                take(chunk.as_flattened_mut())?;
                bits.extend(chunk.iter().copied().map(u64::from_le_bytes));
            }
            Ok::<Pattern, Error>(Pattern { homes, space, bits })
        })?;
        let mut stored = [0_u8; 4];
        reader.read_exact(&mut stored).map_err(failure)?;
        if u32::from_le_bytes(stored) == checksum.finalize() { Ok(database) } else { Err(DAMAGED) }
    }
}
