//! Stands in for the helper threads on bare WebAssembly, which has only one thread.

use std::io;

use super::thread_tables::ThreadTables;

#[derive(Default)]
pub struct Helpers(());

impl Helpers {
    pub fn count(&self) -> usize {
        0
    }

    pub fn resize(&mut self, _: usize) -> io::Result<()> {
        Ok(())
    }

    pub fn clear(&mut self) {}

    pub fn run(
        &mut self,
        lead: &mut dyn FnMut(&dyn Fn()),
        _: &(dyn Fn() -> bool + Sync),
        _: &(dyn Fn(usize, &mut ThreadTables) + Sync),
    ) {
        lead(&|| {});
    }
}
