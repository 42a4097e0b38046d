//! A clock that the host supplies, and memory from the heap.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;
use std::time::Duration;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Gives WebAssembly, which has no clock, one that tells the time since any fixed moment.
/// Call it before the first search, which otherwise panics, as `std::time::Instant` does there.
pub fn set_clock(clock: fn() -> Duration) {
    CLOCK.get_or_init(|| clock);
}

#[derive(Clone, Copy, Debug)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        let clock = CLOCK.get().expect("call moara::set_clock before a search");
        Self(clock())
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

/// Bytes that are aligned as words.
pub struct Pages(Vec<u64>);

impl Pages {
    pub(super) fn map_anon(bytes: usize) -> io::Result<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(bytes / 8)?;
        words.resize(bytes / 8, 0);
        Ok(Self(words))
    }
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
