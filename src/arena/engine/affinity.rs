//! `-use-affinity`: gives each of the games that run at once processors of its own.

use std::io;

/// Binds this thread, and the engines that it starts, to the `slot`th of `slots` equal shares of
/// the processors. With none listed, all that the thread may use are shared out.
#[cfg(target_os = "linux")]
pub fn bind(listed: &[usize], slot: usize, slots: usize) -> io::Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let mut processors = listed.to_vec();
    if listed.is_empty() {
        let allowed = sched_getaffinity(None)?;
        processors.extend((0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)));
    }
    let size = (processors.len() / slots).max(1);
    let share = processors.chunks_exact(size).cycle().nth(slot);
    let mut set = CpuSet::new();
    share.into_iter().flatten().for_each(|&cpu| set.set(cpu));
    Ok(sched_setaffinity(None, &set)?)
}

#[cfg(not(target_os = "linux"))]
pub fn bind(_listed: &[usize], _slot: usize, _slots: usize) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::thread::sched_getaffinity;

    use super::*;

    #[test]
    fn slots_get_processors_of_their_own() {
        let slots = sched_getaffinity(None).unwrap().count() as usize;
        let share = |slot| {
            let thread = std::thread::spawn(move || {
                bind(&[], slot, slots).unwrap();
                sched_getaffinity(None).unwrap()
            });
            thread.join().unwrap()
        };
        let shares = std::collections::HashSet::<_>::from_iter((0..slots).map(share));
        assert_eq!(shares.len(), slots);
        assert!(shares.iter().all(|share| share.count() == 1));
    }
}
