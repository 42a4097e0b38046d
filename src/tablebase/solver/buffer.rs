//! Large zeroed arrays on huge pages, which spare scattered look-ups most of their TLB misses.

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

/// So many zero bytes. Pages cost memory only once they are written.
pub fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    // Only advice: small pages work too.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// The same memory as words that all threads may write.
pub fn shared_words(memory: &mut MmapMut) -> &[AtomicU64] {
    // SAFETY: a mapping is page-aligned and initialised, every bit pattern is an `AtomicU64`,
    // and the exclusive borrow keeps all other access out while the result lives.
    unsafe { std::slice::from_raw_parts(memory.as_mut_ptr().cast(), memory.len() / 8) }
}
