//! Saving and loading.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Failure, GameTree, Terminal, refuse};
use crate::rules::Rules;
use crate::study::record::{Reader, Record};

impl Terminal {
    pub(super) fn save(&mut self, file: Option<String>) -> Result<(), Failure> {
        let file = file.unwrap_or_else(|| self.file.clone());
        let path = expand(&file);
        let replace = path.is_file();
        if replace {
            let answer = self
                .console
                .ask(&format!("{file} exists. Replace it (y/n)? "))?;
            if !answer.is_some_and(|yes| ["y", "yes"].contains(&yes.to_lowercase().as_str())) {
                return Err(refuse(format!("not saved, and {file} is as it was")));
            }
        }
        let text = self
            .sheet
            .record(self.engine_side, self.settings.level)
            .to_string();
        write(&path, &text, replace)
            .map_err(|error| refuse(format!("cannot save {file}: {error}")))?;
        let quoted = shell_words::quote(&path.to_string_lossy()).into_owned();
        self.file = file;
        self.say(&format!("Saved. To learn from it: moara review {quoted}"))
    }

    pub(super) fn load(&mut self, file: String) -> Result<(), Failure> {
        let (path, rules) = (expand(&file), Rules::new(self.game().rules().variant));
        let cannot = |error: String| refuse(format!("cannot load {file}: {error}"));
        let number = match count_games(&path, rules).map_err(cannot)? {
            0 | 1 => 1,
            games => {
                let question = format!("{file} holds {games} games. Which (1 to {games})? ");
                let answer = self.console.ask(&question)?.unwrap_or_default();
                let number = answer
                    .parse()
                    .ok()
                    .filter(|number| (1..=games).contains(number));
                number.ok_or_else(|| cannot(format!("its games are numbered 1 to {games}")))?
            }
        };
        self.sheet = GameTree::from(read(&path, rules, number).map_err(cannot)?);
        self.engine_side = self.sheet.engine_side();
        self.engine.new_game();
        self.file = file;
        self.introduce()
    }
}

/// The path that a shell would make of a name, as far as `~/` goes.
fn expand(file: &str) -> PathBuf {
    match (file.strip_prefix("~/"), directories::BaseDirs::new()) {
        (Some(rest), Some(folders)) => folders.home_dir().join(rest),
        _ => file.into(),
    }
}

/// Writes a file in full or not at all. Only with `replace` may it exist already.
fn write(path: &Path, text: &str, replace: bool) -> io::Result<()> {
    if !replace {
        return create(path, text);
    }
    // A link stays a link, and the file keeps its permissions.
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let draft = path.with_file_name(format!(".moara-{:x}.tmp", fastrand::u64(..)));
    create(&draft, text)?;
    fs::set_permissions(&draft, permissions)
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(text.as_bytes())
        .and_then(|()| file.sync_all())
        .inspect_err(|_| drop(fs::remove_file(path)))
}

fn games(path: &Path, rules: Rules) -> Result<Reader<File>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    Ok(Reader::new(file, rules))
}

fn count_games(path: &Path, rules: Rules) -> Result<usize, String> {
    // A pipe or a device could keep the player waiting for ever.
    if path.exists() && !path.is_file() {
        return Err("it is not a file".into());
    }
    games(path, rules).map(Iterator::count)
}

/// The game of this number, from 1.
fn read(path: &Path, rules: Rules, number: usize) -> Result<Record, String> {
    let game = games(path, rules)?
        .nth(number - 1)
        .ok_or("it holds no game")?;
    game.map_err(|error| error.to_string())
}
