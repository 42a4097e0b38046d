//! A child and all that it starts, which end however the runner ends: even when it is killed.
//! They are also kept from the terminal's Ctrl-C, which would look like a crash.

#[cfg(unix)]
pub use unix::ProcessGroup;
#[cfg(windows)]
pub use windows::ProcessGroup;

/// Unix has nothing that ends a group with its owner, so a shell leads the group, and kills it
/// when the pipe from the runner closes.
#[cfg(unix)]
mod unix {
    use std::io::{self, Read, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, ExitStatus, Stdio};

    // The first `kill` is for a child that has founded a group of its own.
    const WATCHDOG: &str = r#"trap '' HUP INT TERM; echo; read -r child; read -r _
        [ -z "$child" ] || kill -s KILL -- "-$child"; kill -s KILL 0"#;

    pub struct ProcessGroup {
        watchdog: Child,
        child: Child,
    }

    impl ProcessGroup {
        pub fn spawn(command: Command) -> io::Result<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG]).stdin(Stdio::piped());
            shell.stdout(Stdio::piped()).stderr(Stdio::null());
            let mut watchdog = shell.process_group(0).spawn()?;
            let child = join(&mut watchdog, command).inspect_err(|_| drop(watchdog.wait()))?;
            Ok(Self { watchdog, child })
        }

        /// How the child itself has ended, if it has.
        pub fn status(&mut self) -> Option<ExitStatus> {
            self.child.try_wait().ok().flatten()
        }

        pub fn kill(&mut self) {
            // Waiting closes the watchdog's input first.
            let _ = self.watchdog.wait();
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }

    fn join(watchdog: &mut Child, mut command: Command) -> io::Result<Child> {
        // Under an emulator, `spawn` may return before the group is there to be joined.
        if let Some(mut output) = watchdog.stdout.take() {
            output.read_exact(&mut [0])?;
        }
        let child = command.process_group(watchdog.id() as i32).spawn()?;
        if let Some(input) = &mut watchdog.stdin {
            // In one write, because a part of the number would name some other process.
            let _ = input.write_all(format!("{}\n", child.id()).as_bytes());
        }
        Ok(child)
    }
}

/// A job object, whose processes the system ends when its one handle closes. The child starts
/// suspended, and runs only once it has joined.
#[cfg(windows)]
mod windows {
    use std::io;
    use std::process::{Command, ExitStatus};

    use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub struct ProcessGroup(Box<dyn ChildWrapper>);

    impl ProcessGroup {
        pub fn spawn(command: Command) -> io::Result<Self> {
            let mut command = CommandWrap::from(command);
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
            // The job comes last, so that it is what `start_kill` ends.
            command.wrap(KillOnDrop).wrap(JobObject).spawn().map(Self)
        }

        /// How the child itself has ended, if it has.
        pub fn status(&mut self) -> Option<ExitStatus> {
            self.0.inner_mut().try_wait().ok().flatten()
        }

        pub fn kill(&mut self) {
            let _ = self.0.start_kill();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
