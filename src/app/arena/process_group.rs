//! Ends an engine, and all that it starts, however the runner ends: even by `kill -9`.

use std::io;
use std::process::{Child, Command};

/// A shell that leads the child's process group, and kills the group when its input closes, which
/// the system sees to. The separate group also keeps Ctrl-C from looking like an engine's crash.
#[cfg(unix)]
pub struct ProcessGroup(Child);

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        // The first `kill` is for a child that has founded a group of its own.
        const SCRIPT: &str = r#"trap '' HUP INT TERM; read -r child; read -r _
            [ -z "$child" ] || kill -s KILL -- "-$child"; kill -s KILL 0"#;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).stdin(Stdio::piped());
        shell.stdout(Stdio::null()).stderr(Stdio::null());
        let mut group = Self(shell.process_group(0).spawn()?);
        let child = command.process_group(group.0.id() as i32).spawn()?;
        if let Some(input) = &mut group.0.stdin {
            // In one write, because a part of the number would name some other process.
            let _ = input.write_all(format!("{}\n", child.id()).as_bytes());
        }
        Ok((group, child))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the input first.
        let _ = self.0.wait();
    }
}

#[cfg(not(unix))]
pub struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        Ok((Self, command.spawn()?))
    }
}
