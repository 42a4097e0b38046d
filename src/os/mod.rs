//! What moara asks of the operating system, and what stands in for it on bare WebAssembly.
//!
//! Files and threads need no stand-in: there the standard library refuses them with an error.

use std::io;
use std::sync::atomic::AtomicU64;

#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod program;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(target_family = "wasm")]
pub use wasm::{Instant, Pages, set_clock};
#[cfg(feature = "cli")]
pub use {files::*, program::*};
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

/// The memory as words that all threads may write.
pub fn shared_words(memory: &mut Pages) -> &[AtomicU64] {
    // SAFETY: any bits are a valid `AtomicU64`, and the memory stays exclusively borrowed.
    unsafe { memory.align_to_mut().1 }
}

/// The bytes that `ulimit -v` and `ulimit -d` allow, if either is set.
pub fn address_space() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let limit = |name| {
        let (_, columns) = limits.split_once(name)?;
        columns.split_whitespace().next()?.parse().ok()
    };
    ["Max address space", "Max data size"]
        .into_iter()
        .filter_map(limit)
        .min()
}
