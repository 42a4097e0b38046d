//! `-use-affinity`: gives each of the games that run at once processors of its own.

use std::io;

use anyhow::Result;

use crate::arena::key_values::number;

/// As many as Linux's `cpu_set_t` holds.
const MOST_PROCESSORS: usize = 1024;

/// The processors in lists such as `3,5,7-11`, or with no list all that this process may use.
/// Gives nothing on a system where the runner cannot choose.
pub fn processors(lists: &[&str]) -> Result<Option<Vec<usize>>> {
    let mut processors = Vec::new();
    for range in lists.iter().flat_map(|list| list.split(',')) {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let first = number("a processor", first, 0..=MOST_PROCESSORS - 1)?;
        processors.extend(first..=number("a processor", last, first..=MOST_PROCESSORS - 1)?);
    }
    #[cfg(target_os = "linux")]
    if lists.is_empty() {
        let status = std::fs::read_to_string("/proc/self/status")?;
        let mut lines = status.lines();
        let allowed = lines.find_map(|line| line.strip_prefix("Cpus_allowed_list:"));
        return self::processors(&[allowed.unwrap_or("").trim()]);
    }
    Ok(cfg!(target_os = "linux").then_some(processors))
}

/// Binds this thread, and the engines that it starts, to the `slot`th of `slots` equal shares.
pub fn bind(processors: &[usize], slot: usize, slots: usize) -> io::Result<()> {
    let size = (processors.len() / slots).max(1);
    match processors.chunks_exact(size).cycle().nth(slot) {
        #[cfg(target_os = "linux")]
        Some(share) => {
            // SAFETY: all zeros is the empty set, each processor is below the set's size, and the
            // call is given that size.
            let status = unsafe {
                let mut set: libc::cpu_set_t = std::mem::zeroed();
                share.iter().for_each(|&cpu| libc::CPU_SET(cpu, &mut set));
                libc::sched_setaffinity(0, size_of_val(&set), &set)
            };
            (status == 0)
                .then_some(())
                .ok_or_else(io::Error::last_os_error)
        }
        _ => Ok(()),
    }
}
