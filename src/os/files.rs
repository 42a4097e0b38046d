//! Writes a file in full or not at all: first as a draft beside it, which is then renamed.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

/// How the name of a draft starts and ends.
const DRAFT: [&str; 2] = ["moara-draft-", ".part"];
/// The number of random letters and digits between.
const RANDOM_LENGTH: usize = 20;

/// Whether a file is a draft, as a killed program leaves. No person gives a file such a name.
pub fn is_draft(name: &OsStr) -> bool {
    let [prefix, suffix] = DRAFT;
    let random = || name.to_str()?.strip_prefix(prefix)?.strip_suffix(suffix);
    random().is_some_and(|random| {
        random.len() == RANDOM_LENGTH && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// Writes a file in full or not at all. Only with `replace` may it exist already.
pub fn write_whole(path: &Path, parts: &[impl AsRef<[u8]>], replace: bool) -> io::Result<()> {
    let (draft, path) = draft(path, parts)?;
    draft.as_file().sync_all()?;
    rename(draft.into_temp_path(), &path, replace)
}

/// Replaces a file in full or not at all, unless the power fails.
pub fn write_unsynced(path: &Path, parts: &[impl AsRef<[u8]>]) -> io::Result<()> {
    let (draft, path) = draft(path, parts)?;
    rename(draft.into_temp_path(), &path, true)
}

/// The file under another name, and the path to give it.
fn draft(path: &Path, parts: &[impl AsRef<[u8]>]) -> io::Result<(NamedTempFile, PathBuf)> {
    // A link stays a link, and the file keeps its permissions.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let [prefix, suffix] = DRAFT;
    let draft = tempfile::Builder::new()
        .prefix(prefix)
        .rand_bytes(RANDOM_LENGTH)
        .suffix(suffix)
        .make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut file = io::BufWriter::new(draft.as_file());
    for part in parts {
        file.write_all(part.as_ref())?;
    }
    file.into_inner()?;
    Ok((draft, path))
}

/// Gives a draft its name. On Windows a virus scanner or an indexer may hold either file for a
/// moment, so there it tries again, with exponential backoff, for about four seconds.
fn rename(mut draft: TempPath, path: &Path, replace: bool) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LONGEST_PAUSE: Duration = Duration::from_secs(3);
    let mut pause = Duration::from_millis(1);
    loop {
        let renamed = match replace {
            true => draft.persist(path),
            false => draft.persist_noclobber(path),
        };
        let Err(failure) = renamed else {
            return Ok(());
        };
        let code = failure.error.raw_os_error();
        let is_held = cfg!(windows) && matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION));
        if !is_held || pause > LONGEST_PAUSE {
            return Err(failure.error);
        }
        thread::sleep(pause);
        pause *= 2;
        draft = failure.path;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drafts_are_told_from_the_files_of_users() {
        let folder = tempfile::tempdir().unwrap();
        let (draft, _) = draft(&folder.path().join("game.pgn"), &["1. d6"]).unwrap();
        assert!(is_draft(draft.path().file_name().unwrap()));
        for name in [
            "unfinished-notes.part",
            "moara-draft-.part",
            "moara-draft-notes.part",
            "moara-draft-notes-for-the-club-1.part",
        ] {
            assert!(!is_draft(name.as_ref()), "{name}");
        }
    }

    #[test]
    fn a_refused_write_keeps_the_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        write_whole(&path, &["old"], false).unwrap();
        let error = write_whole(&path, &["new"], false).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(windows)]
    #[test]
    fn a_write_waits_for_a_scanner_to_let_go() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        write_whole(&path, &["old"], false).unwrap();
        let scanner = File::options()
            .read(true)
            .share_mode(0)
            .open(&path)
            .unwrap();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(50));
            drop(scanner);
        });
        write_whole(&path, &["new"], true).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
    }
}
