//! What only the `moara` program asks of the system.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

/// The `moara` command, where that is a script and the running executable is its interpreter.
pub static LAUNCHER: OnceLock<PathBuf> = OnceLock::new();

/// What to run to start another `moara`.
pub fn own_program() -> io::Result<PathBuf> {
    LAUNCHER
        .get()
        .cloned()
        .map_or_else(std::env::current_exe, Ok)
}

/// The date in UTC, as a record's `Date` tag has it.
pub fn today() -> String {
    let now = humantime::format_rfc3339(std::time::SystemTime::now()).to_string();
    now[.."YYYY-MM-DD".len()].replace('-', ".")
}
