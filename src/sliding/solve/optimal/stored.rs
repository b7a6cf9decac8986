//! A solver's tables as a file. `docs/sliding.md` describes the format.

use super::database::{Database, MOST_GROUPS};
use super::frame::{Cells, Frame};
use super::pattern::Pattern;
use super::{Solver, Tables};
use crate::budget::Budget;
use crate::sliding::{Error, Position};
use crate::store::{self, AtomicFile};
use crc32fast::Hasher;
use once_cell::race::OnceBox;
use std::boxed::Box;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::vec::Vec;

const MAGIC: &[u8; 24] = b"stagewise-sliding-tables";
const VERSION: u16 = 1;
const WORDS_A_CHUNK: usize = 1 << 13;
const DAMAGED: Error = Error::BadTables { cause: "the file is damaged" };

fn failure(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::BadTables { cause: "the file is cut short" },
        _ => store::Error::new("read the solver tables", error).into(),
    }
}

fn describe(frame: Frame) -> [u16; 3] {
    [frame.width, frame.cells, frame.blank_home].map(|number| number as u16)
}

impl Solver {
    const NO_TABLES: Error =
        Error::BadTables { cause: "only boards of 2x2 to sixteen cells have tables" };

    /// Writes the tables to `writer`, and builds them first if necessary. Write to an
    /// [`AtomicFile`] if a crash must not leave half a file.
    ///
    /// ```
    /// use stagewise::Budget;
    /// use stagewise::sliding::{Position, Solver, Tables};
    ///
    /// let (goal, mut file): (Position, _) = ("123/456/780".parse()?, Vec::new());
    /// Solver::new(goal.clone(), Tables::Compact).save(&mut file, &Budget::new())?;
    /// assert!(Solver::load(goal.clone(), &file[..], &Budget::new()).is_ok());
    /// assert!(Solver::load(goal, &file[..100], &Budget::new()).is_err());
    /// # Ok::<(), stagewise::sliding::Error>(())
    /// ```
    ///
    /// All numbers in the format are little-endian.
    ///
    /// | Bytes | Field |
    /// |---|---|
    /// | 24 | `stagewise-sliding-tables` |
    /// | 2 | the format version, 1 |
    /// | 2 each | the width, the cells, and the blank's goal cell, after reflecting the board so that it is no wider than it is high and that cell is in its top left quarter |
    /// | 2 each | three groups, as bit sets of their goal cells; 0 for none |
    /// | the rest | each group's bits, in 64-bit words |
    /// | 4 | the CRC-32 of all that comes before |
    ///
    /// # Errors
    ///
    /// Returns an error if this board has no tables, if the budget runs out, or if writing fails.
    pub fn save(&self, writer: impl Write, budget: &Budget) -> Result<(), Error> {
        let cannot_write = |cause| store::Error::new("write the solver tables", cause);
        self.tables_to_save(budget)?.write(writer, cannot_write, budget)
    }

    /// Creates a solver from tables that [`save`](Self::save) wrote, in this release or an earlier
    /// one.
    ///
    /// The same tables work for every goal whose blank is on the same cell, or on a reflection of
    /// that cell.
    ///
    /// ```
    /// use stagewise::sliding::{Solver, Tables};
    /// use stagewise::Budget;
    ///
    /// let (mut file, budget) = (Vec::new(), Budget::new());
    /// Solver::new("123/450".parse()?, Tables::Compact).save(&mut file, &budget)?;
    /// let solver = Solver::load("012/345".parse()?, &file[..], &budget)?;
    /// assert_eq!(solver.solve(&"102/345".parse()?, &budget)?, Some("right".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the data is damaged, is not a file of tables or is for another board, if
    /// reading fails, or if the budget runs out.
    pub fn load(goal: Position, reader: impl Read, budget: &Budget) -> Result<Self, Error> {
        let solver = Self::new(goal, Tables::default());
        let database =
            Database::read(solver.frame.as_ref().ok_or(Self::NO_TABLES)?.0, reader, budget)?;
        Ok(Self { database: OnceBox::with_value(Box::new(database)), ..solver })
    }

    /// Creates a solver from the tables in the file at `path`. If that file does not exist, this
    /// builds tables of the size `tables` and saves them there. A file that exists is never
    /// replaced.
    ///
    /// ```
    /// use stagewise::sliding::{Solver, Tables};
    /// use stagewise::Budget;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("3x2.tables");
    /// Solver::load_or_build("123/450".parse()?, Tables::Compact, &path, &Budget::new())?;
    /// assert!(path.exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error in the same cases as [`load`](Self::load) and [`save`](Self::save).
    pub fn load_or_build(
        goal: Position,
        tables: Tables,
        path: impl AsRef<Path>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let path: &Path = path.as_ref();
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            opened => {
                return Self::load(goal, opened.map_err(store::Error::of("read", path))?, budget);
            }
        }
        let (solver, cannot_write) = (Self::new(goal, tables), store::Error::of("write", path));
        // An unwritable path shows before the long build, and no draft lies about during it.
        drop(AtomicFile::create(path).map_err(&cannot_write)?);
        let database: &Database = solver.tables_to_save(budget)?;
        let mut file = AtomicFile::create(path).map_err(&cannot_write)?;
        database.write(&mut file, &cannot_write, budget)?;
        file.commit().map_err(cannot_write)?;
        Ok(solver)
    }

    fn tables_to_save(&self, budget: &Budget) -> Result<&Database, Error> {
        Ok(self.database(self.frame.as_ref().ok_or(Self::NO_TABLES)?.0, budget)?)
    }
}

impl Database {
    fn write(
        &self,
        mut writer: impl Write,
        cannot_write: impl Fn(io::Error) -> store::Error,
        budget: &Budget,
    ) -> Result<(), Error> {
        let mut checksum = Hasher::new();
        let mut put = |bytes: Vec<u8>| {
            budget.hold_bytes(bytes.len() as u64)?;
            checksum.update(&bytes);
            Ok::<(), Error>(writer.write_all(&bytes).map_err(&cannot_write)?)
        };
        let groups = (0..MOST_GROUPS)
            .map(|group| self.patterns.get(group).map_or(0, |pattern| pattern.homes));
        let fields = [VERSION].into_iter().chain(describe(self.frame)).chain(groups);
        put(MAGIC.iter().copied().chain(fields.flat_map(u16::to_le_bytes)).collect())?;
        for chunk in self.patterns.iter().flat_map(|pattern| pattern.bits.chunks(WORDS_A_CHUNK)) {
            put(chunk.iter().flat_map(|word| word.to_le_bytes()).collect())?;
        }
        let end = writer.write_all(&checksum.finalize().to_le_bytes());
        Ok(end.and_then(|()| writer.flush()).map_err(cannot_write)?)
    }

    fn read(frame: Frame, mut reader: impl Read, budget: &Budget) -> Result<Self, Error> {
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
        let database = Self::assemble(frame, &groups, |homes, space, held| {
            budget.hold_bytes(held + Pattern::bytes(&space))?;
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
