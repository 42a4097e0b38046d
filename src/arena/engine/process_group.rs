//! Ends an engine, and all that it starts, however the runner ends: even when it is killed.
//! Engines are also kept from the terminal's Ctrl-C, which would look like a crash.

#[cfg(unix)]
pub use unix::ProcessGroup;
#[cfg(windows)]
pub use windows::ProcessGroup;

#[cfg(unix)]
mod unix {
    use std::io::{self, Read, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    // The first `kill` is for a child that has founded a group of its own.
    const WATCHDOG: &str = r#"trap '' HUP INT TERM; echo; read -r child; read -r _
        [ -z "$child" ] || kill -s KILL -- "-$child"; kill -s KILL 0"#;

    /// A shell that leads the child's process group, and kills the group when its input closes.
    pub struct ProcessGroup(Child);

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG]).stdin(Stdio::piped());
            shell.stdout(Stdio::piped()).stderr(Stdio::null());
            let mut group = Self(shell.process_group(0).spawn()?);
            // Under an emulator, `spawn` may return before the group is there to be joined.
            if let Some(mut output) = group.0.stdout.take() {
                output.read_exact(&mut [0])?;
            }
            let child = command.process_group(group.0.id() as i32).spawn()?;
            if let Some(input) = &mut group.0.stdin {
                // In one write, because a part of the number would name some other process.
                let _ = input.write_all(format!("{}\n", child.id()).as_bytes());
            }
            Ok((group, child))
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // Waiting closes the input first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::{io, ptr};

    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
        SetInformationJobObject,
    };
    use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

    /// A job object, whose processes the system ends when its one handle closes.
    pub struct ProcessGroup(OwnedHandle);

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let job = Self::new()?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // SAFETY: both handles are open for the whole call.
            if unsafe { AssignProcessToJobObject(job.0.as_raw_handle(), child.as_raw_handle()) }
                == 0
            {
                let error = io::Error::last_os_error();
                // A child that has already exited cannot join, and has no need to.
                if child.try_wait()?.is_none() {
                    child.kill()?;
                    return Err(error);
                }
            }
            Ok((job, child))
        }

        fn new() -> io::Result<Self> {
            // SAFETY: null asks for a job with default rights and no name.
            let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
            if handle.is_null() {
                return Err(io::Error::last_os_error());
            }
            // SAFETY: the handle is open, and nothing else owns it.
            let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
            let (class, size) = (
                JobObjectExtendedLimitInformation,
                size_of_val(&limits) as u32,
            );
            // SAFETY: the pointer and the size describe `limits`, which is what the class takes.
            match unsafe {
                SetInformationJobObject(handle, class, (&raw const limits).cast(), size)
            } {
                0 => Err(io::Error::last_os_error()),
                _ => Ok(job),
            }
        }
    }
}
