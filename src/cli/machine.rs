//! What the machine has to spare.

use std::fs::read_to_string;
use std::path::Path;

#[derive(clap::Args, Default)]
pub struct Memory {
    /// Count on so many megabytes of memory, whatever the system says is free
    #[arg(long, value_name = "MB")]
    memory: Option<u32>,
}

impl Memory {
    /// The bytes that this process could take, or no limit where the system does not say.
    pub fn free(&self) -> u64 {
        if let Some(megabytes) = self.memory {
            return u64::from(megabytes) * 1_000_000;
        }
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let mut available = system.available_memory();
        // macOS keeps its memory full, and compresses other programs' when one asks for more.
        if cfg!(target_os = "macos") {
            available = available.max(system.total_memory() / 4 * 3);
        }
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        let limits = [
            (available > 0).then_some(available),
            room_in_cgroups(Path::new("/sys/fs/cgroup"), &groups),
            crate::os::address_space(),
        ];
        limits.into_iter().flatten().min().unwrap_or(u64::MAX)
    }
}

/// The least room in any of the control groups that `groups` lists, or in one above them.
/// Containers, Slurm and systemd each set their limit at another level.
fn room_in_cgroups(root: &Path, groups: &str) -> Option<u64> {
    let room_in_hierarchy = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, limit, used) = match controllers {
            "" => ("", "memory.max", "anon "),
            "memory" => ("memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let room = |group: &Path| {
            let read = |name| read_to_string(root.join(mount).join(group).join(name)).ok();
            let limit: u64 = read(limit)?.trim().parse().ok()?;
            // Cached files count against the limit too, but give way.
            let figures = read("memory.stat").unwrap_or_default();
            let used = figures
                .lines()
                .find_map(|line| line.strip_prefix(used)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(path).ancestors().filter_map(room).min()
    };
    groups.lines().filter_map(room_in_hierarchy).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_counts() {
        let root = tempfile::TempDir::new().unwrap();
        for (file, text) in [
            ("memory.max", "9000\n"),
            ("slurm/job/memory.max", "5000\n"),
            (
                "slurm/job/memory.stat",
                "anon 1000\nanon_thp 7\nfile 3000\n",
            ),
            ("slurm/job/step/memory.max", "max\n"),
            ("other/memory.max", "1\n"),
            ("memory/user/memory.limit_in_bytes", "700\n"),
            ("memory/user/memory.stat", "rss 1\ntotal_rss 200\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let room = |groups| room_in_cgroups(root.path(), groups);
        assert_eq!(room("0::/slurm/job/step\n"), Some(4000));
        assert_eq!(room("0::/\n"), Some(9000));
        assert_eq!(room("5:cpu:/other\n4:memory:/user/shell\n"), Some(500));
        assert_eq!(room(""), None);
    }
}
