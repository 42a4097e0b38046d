//! What the machine has to spare.

/// The memory that this process could take, or no limit where the system does not say.
pub fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system
        .cgroup_limits()
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let limits = [
        Some(system.available_memory()),
        container,
        address_space_limit(),
    ];
    limits
        .into_iter()
        .flatten()
        .filter(|&limit| limit > 0)
        .min()
        .unwrap_or(u64::MAX)
}

/// The limit that `ulimit -v` sets.
fn address_space_limit() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits
        .lines()
        .find_map(|line| line.strip_prefix("Max address space"))?;
    line.split_whitespace().next()?.parse().ok()
}
