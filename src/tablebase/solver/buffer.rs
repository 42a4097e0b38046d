//! The solver's large arrays.
//!
//! A virtual machine hands memory that has been free for a moment back to its host, and fetching it
//! again takes thirty times as long as clearing it. So an array is freed only when the next one is
//! made, which then gets the same pages. That does not raise the peak.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::os::{self, Pages};

/// Smaller arrays are not worth keeping.
const SMALLEST_KEPT: usize = 2 << 20;

fn spare() -> MutexGuard<'static, Vec<Pages>> {
    static SPARE: Mutex<Vec<Pages>> = Mutex::new(Vec::new());
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Frees spare arrays until they make up so many bytes.
pub fn free(mut bytes: usize) {
    while bytes >= SMALLEST_KEPT {
        let Some(pages) = spare().pop() else { return };
        bytes = bytes.saturating_sub(pages.len());
    }
}

/// Bytes that start as zero.
pub struct Buffer(Option<Pages>);

impl Buffer {
    pub fn new(bytes: usize) -> io::Result<Self> {
        free(bytes);
        Ok(Self(Some(os::zeroed(bytes)?)))
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        let mut copy = Self::new(self.len())?;
        copy.copy_from_slice(self);
        Ok(copy)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let pages = self.0.take().filter(|pages| pages.len() >= SMALLEST_KEPT);
        spare().extend(pages);
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0.as_deref_mut().unwrap_or_default()
    }
}
