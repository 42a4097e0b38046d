//! Reads back the files that matches have written.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::arena::config::schedule::GameSet;
use crate::arena::stats::Standings;
use crate::arena::store::tags::{SavedGame, from_record};
use crate::arena::store::tail::Tail;
use crate::rules::{RuleChoice, Rules};
use crate::study::record::Reader;

/// The games of a file, but for a last one that was cut short.
pub fn saved_games(file: &File, tail: Tail) -> impl Iterator<Item = Result<SavedGame>> {
    let text = match tail {
        Tail::Truncated(whole) => file.take(whole),
        _ => file.take(u64::MAX),
    };
    let records = (1_u64..).zip(Reader::new(text, Rules::default()));
    records.map(|(place, record)| from_record(&record?).with_context(|| format!("record {place}")))
}

/// The matches in some files, all of one game.
#[derive(Default)]
pub struct SavedMatches {
    matches: Vec<(Standings, GameSet)>,
    rules: Option<Rules>,
    /// What was left out.
    pub warnings: Vec<String>,
}

impl SavedMatches {
    /// Unless they are to be pooled, all the games must be of one match.
    pub fn read(paths: &[PathBuf], choice: RuleChoice, pool: bool) -> Result<Self> {
        let mut saved = Self::default();
        for path in paths {
            let (name, mut doubled) = (path.display(), 0);
            let mut read = || -> Result<Tail> {
                let file = File::open(path)?;
                let tail = Tail::of(&file, None)?;
                for game in saved_games(&file, tail) {
                    doubled += u64::from(!saved.add(game?, choice, pool)?);
                }
                Ok(tail)
            };
            if let Tail::Truncated(_) = read().with_context(|| name.to_string())? {
                saved
                    .warnings
                    .push(format!("{name}: its last game is cut short, and left out"));
            }
            if doubled > 0 {
                saved.warnings.push(format!(
                    "{name}: {doubled} doubled games are counted only once"
                ));
            }
        }
        ensure!(!saved.matches.is_empty(), "the files hold no games");
        Ok(saved)
    }

    pub fn standings(&self) -> impl Iterator<Item = &Standings> {
        self.matches.iter().map(|(standings, _)| standings)
    }

    /// Counts a game, and tells whether it is new.
    fn add(&mut self, game: SavedGame, choice: RuleChoice, pool: bool) -> Result<bool> {
        let identity = &game.info.identity;
        let known = self
            .standings()
            .position(|it| it.info.identity == *identity);
        ensure!(
            pool || known.is_some() || self.matches.is_empty(),
            "it has games of a different match ({identity}) than the first game ({}); \
             --pool makes one rating list of several matches",
            self.matches[0].0.info.identity
        );
        let mut wanted = *self.rules.get_or_insert(game.rules);
        if let Some(variant) = choice.variant.filter(|&variant| variant != wanted.variant) {
            wanted = Rules::new(variant);
        }
        let wanted = choice.house_rules.apply_to(wanted)?;
        ensure!(
            game.rules == wanted,
            "its games are {}, not {}",
            game.rules.summary(),
            wanted.summary()
        );
        let index = known.unwrap_or_else(|| {
            self.matches
                .push((Standings::new(game.info), GameSet::default()));
            self.matches.len() - 1
        });
        let (standings, seen) = &mut self.matches[index];
        let is_new = seen.insert(game.summary.number);
        if is_new {
            standings.add(game.summary);
        }
        Ok(is_new)
    }
}
