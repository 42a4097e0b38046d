//! The `moara` program.

fn main() -> std::process::ExitCode {
    moara::run_command_line()
}
