//! What moara asks of the operating system, and what stands in for it on bare WebAssembly.
//!
//! Files and threads need no stand-in: there the standard library refuses them with an error.

use std::io;
use std::sync::atomic::AtomicU64;

#[cfg(feature = "cli")]
mod program;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(feature = "cli")]
pub use program::*;
#[cfg(target_family = "wasm")]
pub use wasm::{Instant, Pages, set_clock};
#[cfg(not(target_family = "wasm"))]
pub use {memmap2::MmapMut as Pages, std::time::Instant};

/// So many zero bytes, which cost memory only once they are written.
pub fn zeroed(bytes: usize) -> io::Result<Pages> {
    let memory = Pages::map_anon(bytes)?;
    // Huge pages spare scattered look-ups most of their TLB misses, but small ones work too.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// The same memory as words that all threads may write.
pub fn shared_words(memory: &mut Pages) -> &[AtomicU64] {
    // SAFETY: any bits are a valid `AtomicU64`, and the memory stays exclusively borrowed.
    unsafe { memory.align_to_mut().1 }
}

/// The bytes that `ulimit -v` allows.
pub fn address_space() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let (_, limit) = limits.split_once("Max address space")?;
    limit.split_whitespace().next()?.parse().ok()
}

/// How the name of a file starts and ends while [`write_whole`] works on it.
pub const DRAFT: [&str; 2] = ["unfinished", ".part"];

/// Writes a file in full or not at all. Only with `replace` may it exist already.
#[cfg(feature = "cli")]
pub fn write_whole(
    path: &std::path::Path,
    parts: &[impl AsRef<[u8]>],
    replace: bool,
) -> io::Result<()> {
    let (draft, path) = draft(path, parts)?;
    draft.as_file().sync_all()?;
    match replace {
        true => draft.persist(path)?,
        false => draft.persist_noclobber(path)?,
    };
    Ok(())
}

/// Replaces a file in full or not at all, unless the power fails.
#[cfg(feature = "cli")]
pub fn write_unsynced(path: &std::path::Path, parts: &[impl AsRef<[u8]>]) -> io::Result<()> {
    let (draft, path) = draft(path, parts)?;
    draft.persist(path)?;
    Ok(())
}

/// The file under another name, and the path to give it.
#[cfg(feature = "cli")]
fn draft(
    path: &std::path::Path,
    parts: &[impl AsRef<[u8]>],
) -> io::Result<(tempfile::NamedTempFile, std::path::PathBuf)> {
    use std::io::Write;
    // A link stays a link, and the file keeps its permissions.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut names = tempfile::Builder::new();
    let names = names.prefix(DRAFT[0]).suffix(DRAFT[1]);
    let folder = path.parent().unwrap_or(&path);
    let draft = names.make_in(folder, |name| std::fs::File::create_new(name))?;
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
