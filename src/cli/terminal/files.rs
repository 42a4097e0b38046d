//! Saving and loading.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{Failure, Terminal, refuse};
use crate::os;
use crate::rules::{Player, Rules};
use crate::study::import::{Collection, Reader};
use crate::study::record::{Line, Record};
use crate::text::plain;

/// What the name tags call the player, as in Sanmill, and how they begin for the engine.
const HUMAN: &str = "Human";
const ENGINE: &str = "moara level";

impl Terminal {
    pub(super) fn save(&mut self, file: Option<PathBuf>) -> Result<(), Failure> {
        let path = file.unwrap_or_else(|| self.file.clone());
        let name = plain(&path.to_string_lossy());
        let cannot = |error: io::Error| refuse(format!("cannot save {name}: {error}"));
        let record = self.record();
        let exists = path.is_file();
        let mut question = format!("{name} exists. Replace it");
        let mut text = record.to_string();
        let mut slot = None;
        let games = if exists {
            collection(&path).map_err(cannot)?
        } else {
            None
        };
        // The other games of a file are never replaced.
        if let Some(games) = &games {
            let replaced = (self.slot.as_ref()).and_then(|slot| games.replacing(slot, &record));
            let action = match replaced {
                Some(_) => "Replace this one, and keep the others",
                None => "Add this one after them",
            };
            let Some((changed, new_slot)) = replaced.or_else(|| games.adding(&record)) else {
                let reason = "that would change its other games, so choose another file";
                return Err(cannot(io::Error::other(reason)));
            };
            question = format!("{name} holds {} games. {action}", games.count());
            text = changed.text();
            slot = Some(new_slot);
        }
        if exists && !self.console.confirm(&question)? {
            return Err(refuse(format!("not saved, and {name} is as it was")));
        }
        // Another program may have added a game while the question stood.
        if exists && collection(&path).map_err(cannot)? != games {
            return Err(cannot(io::Error::other(
                "it has just changed, so try again",
            )));
        }
        os::write_whole(&path, &[text.as_bytes()], exists).map_err(cannot)?;
        self.file = path;
        self.slot = slot;
        let quoted = shell_words::quote(&name);
        self.say(&format!("Saved. To learn from it: moara review {quoted}"))
    }

    /// The `chosen` house rules hold in any game. Those in force hold in one that names no game.
    pub(super) fn load(&mut self, path: PathBuf, chosen: Option<Rules>) -> Result<(), Failure> {
        let name = plain(&path.to_string_lossy());
        let rules = self.game().rules();
        let cannot = |error: String| refuse(format!("cannot load {name}: {error}"));
        let games = || match (open(&path), chosen) {
            (Ok(file), Some(chosen)) => Ok(Reader::new(file, chosen)),
            (Ok(file), None) => Ok(Reader::new(file, rules).trusting_tags()),
            (Err(error), _) => Err(cannot(error.to_string())),
        };
        let count = games()?.count();
        let mut number = 1;
        if count > 1 {
            let question = format!("{name} holds {count} games. Which (1 to {count})? ");
            let answer = self.console.ask(&question)?.unwrap_or_default();
            number = (answer.parse().ok())
                .filter(|number| (1..=count).contains(number))
                .ok_or_else(|| cannot(format!("its games are numbered 1 to {count}")))?;
        }
        let record = (games()?.nth(number - 1))
            .ok_or_else(|| cannot("it holds no game".into()))?
            .map_err(|error| cannot(error.to_string()))?;
        // Unless the names say otherwise, the player is the one to move.
        let engine_side = match ["White", "Black"].map(|side| record.tag(side) == Some(HUMAN)) {
            [true, true] => None,
            [true, false] => Some(Player::Black),
            [false, true] => Some(Player::White),
            [false, false] => Some(record.game().position().side_to_move().opponent()),
        };
        for note in record.notes() {
            self.say(&format!("Note: {note}."))?;
        }
        self.sit_down(record.into(), engine_side);
        let games = collection(&path).unwrap_or_default();
        self.slot = games.and_then(|games| games.slot(number - 1));
        self.file = path;
        self.introduce()
    }

    /// The game as far as the board shows it. Names that came with a loaded game stay.
    pub(super) fn record(&self) -> Record {
        let mut tree = self.tree.clone();
        let cut = tree.end_here();
        let mut record = tree.record().clone();
        if cut.is_err() {
            record.main = Line::of(self.game().moves());
            record.reopen();
        }
        record.result = record.ending().map_or(record.result, |ending| ending.0);
        for player in Player::BOTH {
            let side = player.to_string();
            if (record.tag(&side)).is_none_or(|name| name == HUMAN || name.starts_with(ENGINE)) {
                let engine = format!("{ENGINE} {}", self.settings.level);
                let is_engine = self.engine_side == Some(player);
                record.set_tag(&side, if is_engine { &engine } else { HUMAN });
            }
        }
        record.tags.sort_by_key(|tag| tag.0 == "Termination");
        record
    }
}

/// The games of a file, if it has more than one.
fn collection(path: &Path) -> io::Result<Option<Collection>> {
    match Reader::new(open(path)?, Rules::default()).nth(1) {
        Some(_) => Collection::read(&fs::read(path)?).map(Some),
        None => Ok(None),
    }
}

fn open(path: &Path) -> io::Result<File> {
    // A pipe or a device could keep the player waiting for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    File::open(path)
}
