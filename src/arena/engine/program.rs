//! An engine's files: the command that starts it, and a checksum that tells one build from another.

use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use crate::arena::config::EngineConfig;

/// The extensions of scripts and networks. Any other file that an engine is given may be one that
/// it writes, such as a log, and so cannot count as a part of its build.
const BUILD_EXTENSIONS: [&str; 20] = [
    "py", "pyz", "js", "mjs", "cjs", "ts", "jar", "dll", "exe", "wasm", "sh", "rb", "pl", "lua",
    "jl", "bin", "net", "nnue", "onnx", "pt",
];

pub fn command(engine: &EngineConfig) -> Command {
    let program = locate(engine).unwrap_or(engine.cmd.clone().into());
    // Windows knows no `#!` line, and an edited copy of a script is often not executable.
    let needs_python = has_extension(&program, &["py"]) && !is_executable(&program);
    let mut command = if needs_python && program.is_file() {
        let mut python = Command::new(python());
        python.arg(program);
        python
    } else {
        Command::new(program)
    };
    command.args(&engine.args);
    if let Some(dir) = &engine.dir {
        command.current_dir(dir);
    }
    command
}

fn python() -> &'static str {
    if !cfg!(windows) {
        "python3"
    } else if on_path("py").is_some() {
        "py"
    } else {
        "python"
    }
}

/// The program's absolute path. Systems differ on where a relative path starts once the directory
/// changes, and on whether a bare name may mean a file in the current one.
fn locate(engine: &EngineConfig) -> Option<PathBuf> {
    let is_bare = Path::new(&engine.cmd).components().count() == 1;
    let found = (engine.dir.as_ref())
        .and_then(|dir| in_folder(dir, &engine.cmd))
        .or_else(|| on_path(&engine.cmd).filter(|_| is_bare))
        .or_else(|| in_folder(Path::new(""), &engine.cmd));
    std::path::absolute(found?).ok()
}

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .filter_map(|folder| in_folder(&folder, name))
        .find(|path| is_executable(path))
}

fn in_folder(folder: &Path, name: &str) -> Option<PathBuf> {
    let paths = [env::consts::EXE_SUFFIX, ""].map(|suffix| folder.join(format!("{name}{suffix}")));
    paths.into_iter().find(|path| path.is_file())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let metadata = path.metadata();
    metadata.is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    has_extension(path, &["exe", "com", "bat", "cmd"])
}

/// What an engine consisted of when it was first started.
pub struct Build {
    /// The checksum of the files, or what the user gave as `build=`.
    pub id: String,
    files: Vec<PathBuf>,
    modified: Vec<Option<SystemTime>>,
}

impl Build {
    pub fn of(engine: &EngineConfig) -> Self {
        let files = match engine.build {
            Some(_) => Vec::new(),
            None => build_files(engine),
        };
        Self {
            modified: modification_times(&files),
            id: engine.build.clone().unwrap_or_else(|| checksum(&files)),
            files,
        }
    }

    pub fn has_changed(&self) -> bool {
        modification_times(&self.files) != self.modified && checksum(&self.files) != self.id
    }
}

/// The program, and the programs, scripts and networks that its arguments and options name.
fn build_files(engine: &EngineConfig) -> Vec<PathBuf> {
    // As in `--network=best.nnue`.
    let arguments = (engine.args.iter()).map(|word| word.split_once('=').unwrap_or(("", word)));
    let options = (engine.options.iter()).map(|(name, value)| (name.as_str(), value.as_str()));
    let folder = engine.dir.clone().unwrap_or_default();
    let named = arguments.chain(options).filter_map(|(name, value)| {
        let path = folder.join(value);
        let is_part = name.eq_ignore_ascii_case("EvalFile")
            || has_extension(&path, &BUILD_EXTENSIONS)
            || (path.extension().is_none() && is_executable(&path));
        (is_part && path.is_file()).then_some(path)
    });
    locate(engine).into_iter().chain(named).collect()
}

fn modification_times(files: &[PathBuf]) -> Vec<Option<SystemTime>> {
    let time = |path: &PathBuf| path.metadata().ok()?.modified().ok();
    files.iter().map(time).collect()
}

/// A file that may be run but not read counts as empty.
fn checksum(files: &[PathBuf]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for mut file in files.iter().flat_map(File::open).map(BufReader::new) {
        while let Ok(bytes @ [_, ..]) = file.fill_buf() {
            hasher.update(bytes);
            let length = bytes.len();
            file.consume(length);
        }
    }
    format!("{:08x}", hasher.finalize())
}
