//! The hidden file in which a new version is written.

use std::ffi::OsString;
use std::format;
use std::fs::{self, DirEntry, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const ENDING: &str = "part";
/// Bounds the search for abandoned drafts in a very large folder.
const MOST_ENTRIES_SEARCHED: usize = 10_000;
const MOST_LINKS_FOLLOWED: usize = 40;
/// With its ending, a hidden name must fit in the 255 bytes that file systems allow.
const LONGEST_NAME_KEPT: usize = 200;
/// Ample time for a writer to lock the draft that it has made.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

/// A path, and then what each link on the way points to.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), follow).take(MOST_LINKS_FOLLOWED)
}

/// Follows links, so that a link stays a link and what it points to is replaced or made.
pub(super) fn resolve(path: &Path) -> PathBuf {
    links_from(path).last().unwrap_or_else(|| path.into())
}

/// Whether a path names a file that is open already, as `/dev/stdout` does.
pub(super) fn names_a_descriptor(path: &Path) -> bool {
    let mut folders = links_from(path).filter_map(|link| folder_of(&link).canonicalize().ok());
    folders.any(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn hidden_beside(target: &Path, ending: &str) -> io::Result<PathBuf> {
    let (mut name, whole) =
        (OsString::from("."), target.file_name().ok_or(io::ErrorKind::InvalidFilename)?);
    if whole.len() <= LONGEST_NAME_KEPT {
        name.push(whole);
    } else {
        name.push(format!("{:08x}", crc32fast::hash(whole.as_encoded_bytes())));
    }
    name.push(format!(".{ending}"));
    Ok(target.with_file_name(name))
}

/// A new draft of `target`. It is locked for as long as it is open, which marks it as in use.
pub(super) fn create(target: &Path, is_private: bool) -> io::Result<(File, PathBuf)> {
    let _ = remove_abandoned(target);
    let mut options: OpenOptions = OpenOptions::new();
    options.write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut attempt: u32 = 0;
    loop {
        let draft: PathBuf =
            hidden_beside(target, &format!("{}-{attempt}.{ENDING}", std::process::id()))?;
        match options.open(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            // Where files cannot be locked, no draft is ever taken for abandoned either.
            opened => return Ok((opened.inspect(|file| _ = file.lock())?, draft)),
        }
    }
}

/// Removes the drafts of `target` that a killed process left behind.
fn remove_abandoned(target: &Path) -> io::Result<()> {
    let start: PathBuf = hidden_beside(target, "")?;
    let start: &[u8] = start.file_name().unwrap_or_default().as_encoded_bytes();
    let is_draft = |entry: &DirEntry| {
        let name: OsString = entry.file_name();
        let rest: Option<&[u8]> = name.as_encoded_bytes().strip_prefix(start);
        let writer = rest.and_then(|rest| rest.strip_suffix(ENDING.as_bytes())?.strip_suffix(b"."));
        writer.is_some_and(|id| {
            id.contains(&b'-') && id.iter().all(|&byte| byte.is_ascii_digit() || byte == b'-')
        })
    };
    let entries = fs::read_dir(folder_of(target))?.take(MOST_ENTRIES_SEARCHED).flatten();
    for entry in entries.filter(is_draft) {
        // A new and empty draft may be one whose writer has yet to lock it.
        let has_begun: bool = entry.metadata().is_ok_and(|draft| {
            let age: Option<Duration> = draft.modified().ok().and_then(|at| at.elapsed().ok());
            draft.is_file() && (draft.len() > 0 || age > Some(TIME_TO_LOCK))
        });
        // NFS gives a file that is open only to read no other lock than a shared one.
        let is_unlocked = |draft: File| draft.try_lock_shared().is_ok();
        if has_begun && File::open(entry.path()).is_ok_and(is_unlocked) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
