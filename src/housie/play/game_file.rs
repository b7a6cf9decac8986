//! A caller that is saved after each call. `docs/housie.md` describes the format.

use super::caller::{Caller, Commitment, Secret, audit};
use super::calls::Calls;
use crate::housie::Error;
use crate::store::{self, AtomicFile};
use crate::text::{Dialect, Page, Span, decode, is_blank};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::string::ToString;
use std::vec::Vec;
use std::{format, writeln};

const FORMAT: &str = "stagewise-housie-game";
const VERSION: &str = "1";
const LONGEST_FILE: u64 = 1 << 16;
const SAVED: Dialect =
    Dialect { could_be_data: |word| word == FORMAT, has_comments: true, labels: &[] };

/// A [`Caller`] that is saved to a file after every call, so that a game survives a crash.
///
/// Each call is written to the disk before it is returned, so no call is ever repeated or lost. The
/// file contains the secret, and on Unix only its owner can read it. The file is locked while this
/// value lives, and anyone else who opens it waits.
///
/// ```
/// use stagewise::housie::{GameFile, Secret};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("night.game");
/// let first = GameFile::create(&path, Secret::from_bytes([7; 32]))?.call()?;
/// assert_eq!(GameFile::open(&path)?.calls().numbers(), [first.unwrap()]);
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[derive(Debug)]
pub struct GameFile {
    path: PathBuf,
    caller: Caller,
    is_revealed: bool,
    /// `None` on a disk that is read-only, where no save can succeed either.
    _lock: Option<File>,
}

impl GameFile {
    /// Starts a game and saves it in a new file.
    ///
    /// ```
    /// use stagewise::housie::{GameFile, Secret};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("night.game");
    /// drop(GameFile::create(&path, Secret::from_bytes([7; 32]))?);
    /// // A game in progress is never overwritten.
    /// assert!(GameFile::create(&path, Secret::from_bytes([8; 32])).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the file already exists or cannot be written.
    pub fn create(path: impl AsRef<Path>, secret: Secret) -> Result<Self, Error> {
        let path: &Path = path.as_ref();
        let lock: File = store::lock_beside(path).map_err(store::Error::of("create", path))?;
        if path.symlink_metadata().is_ok() {
            let exists = io::Error::new(
                io::ErrorKind::AlreadyExists,
                "it exists, and a game is never overwritten",
            );
            return Err(store::Error::of("create", path)(exists).into());
        }
        let mut game = Self {
            path: path.into(),
            caller: Caller::new(secret),
            is_revealed: false,
            _lock: Some(lock),
        };
        game.save(game.caller.clone(), false)?;
        Ok(game)
    }

    /// Opens a saved game, and waits first if another `GameFile` has it open. The calls in the file
    /// are checked against its secret, so any damage is detected.
    ///
    /// ```
    /// use stagewise::housie::{GameFile, Secret};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("night.game");
    /// GameFile::create(&path, Secret::from_bytes([7; 32]))?.call()?;
    /// let mut resumed = GameFile::open(&path)?;
    /// resumed.call()?;
    /// assert_eq!(resumed.calls().numbers(), [2, 7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the file cannot be read, is damaged or is not a saved game.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path: &Path = path.as_ref();
        let lock: Option<File> = match path.metadata().and_then(|_| store::lock_beside(path)) {
            Err(error) if error.kind() == io::ErrorKind::ReadOnlyFilesystem => None,
            locked => Some(locked.map_err(store::Error::of("open", path))?),
        };
        let mut bytes: Vec<u8> = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LONGEST_FILE).read_to_end(&mut bytes))
            .map_err(store::Error::of("read", path))?;
        let (caller, is_revealed) = parse(&bytes)
            .map_err(|cause| Error::BadGameFile { path: path.display().to_string(), cause })?;
        Ok(Self { path: path.into(), caller, is_revealed, _lock: lock })
    }

    /// Calls the next number, and saves the game before returning it. Returns `None` once all
    /// ninety have been called.
    ///
    /// ```
    /// use stagewise::housie::{GameFile, Secret};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("night.game");
    /// let mut game = GameFile::create(&path, Secret::from_bytes([7; 32]))?;
    /// assert_eq!(game.call()?, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the secret has been revealed or the file cannot be written. The call is
    /// not made in either case.
    pub fn call(&mut self) -> Result<Option<u8>, Error> {
        if self.is_revealed {
            return Err(Error::Revealed);
        }
        let mut caller: Caller = self.caller.clone();
        let number: Option<u8> = caller.call();
        self.save(caller, false).map(|()| number)
    }

    /// Ends the game and returns its secret, so that you can publish it for an [`audit`].
    ///
    /// ```
    /// use stagewise::housie::{Error, GameFile, Secret, audit};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("night.game");
    /// let mut game = GameFile::create(&path, Secret::from_bytes([7; 32]))?;
    /// game.call()?;
    /// let secret = game.reveal()?;
    /// assert_eq!(audit(game.commitment(), &secret, game.calls()), Ok(()));
    /// assert_eq!(game.call(), Err(Error::Revealed));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the file cannot be written.
    pub fn reveal(&mut self) -> Result<Secret, Error> {
        self.save(self.caller.clone(), true).map(|()| self.caller.secret.clone())
    }

    /// Returns the numbers called so far.
    pub fn calls(&self) -> &Calls {
        self.caller.calls()
    }

    /// Returns the commitment to the secret, to publish before the first call.
    pub fn commitment(&self) -> Commitment {
        self.caller.commitment()
    }

    fn save(&mut self, caller: Caller, is_revealed: bool) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            let mut file = AtomicFile::create_private(&self.path)?;
            writeln!(file, "{FORMAT} {VERSION}")?;
            writeln!(file, "secret {}", caller.secret.reveal())?;
            writeln!(file, "commitment {}", caller.commitment())?;
            writeln!(file, "calls {}", caller.calls)?;
            writeln!(
                file,
                "{} {} calls",
                if is_revealed { "revealed-after" } else { "open-after" },
                caller.calls.0.len()
            )?;
            file.commit()
        };
        write().map_err(store::Error::of("save", &self.path))?;
        (self.caller, self.is_revealed) = (caller, is_revealed);
        Ok(())
    }
}

/// The causes quote nothing from the file, which holds a secret.
fn parse(bytes: &[u8]) -> Result<(Caller, bool), &'static str> {
    const FOREIGN: &str = "it is some other kind of file";
    const DAMAGED: &str = "it is damaged or cut short";
    let text = decode(bytes).map_err(|_| FOREIGN)?;
    let page = Page::new(Span::new(&text), &SAVED);
    let fields = page.lines().map(|line| line.trim().take_while(|c| !is_blank(c)));
    let fields: Vec<(&str, &str)> =
        fields.map(|(name, value)| (name.as_str(), value.trim().as_str())).collect();
    let (secret, commitment, calls, (state, count)) = match fields[..] {
        [
            (FORMAT, VERSION),
            ("secret", secret),
            ("commitment", commitment),
            ("calls", calls),
            last,
        ] => (secret, commitment, calls, last),
        [(FORMAT, VERSION | ""), ..] => return Err(DAMAGED),
        [(FORMAT, _), ..] => return Err("a later release saved it"),
        _ => return Err(FOREIGN),
    };
    let checked = || -> Result<Caller, Error> {
        let caller = Caller { secret: secret.parse()?, calls: calls.parse()? };
        audit(commitment.parse()?, &caller.secret, &caller.calls).map(|()| caller)
    };
    let is_counted = |caller: &Caller| count == format!("{} calls", caller.calls.0.len());
    let caller: Caller = checked().ok().filter(is_counted).ok_or(DAMAGED)?;
    match state {
        "open-after" => Ok((caller, false)),
        "revealed-after" => Ok((caller, true)),
        _ => Err(DAMAGED),
    }
}
