//! What the machine has to spare.

/// The memory that this process could take, or no limit where the system does not say.
pub fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let unused = |limits: sysinfo::CGroupLimits| limits.total_memory.saturating_sub(limits.rss);
    let limits = [
        Some(system.available_memory()),
        system.cgroup_limits().map(unused),
        crate::os::address_space(),
    ];
    let known = limits.into_iter().flatten().filter(|&limit| limit > 0);
    known.min().unwrap_or(u64::MAX)
}
