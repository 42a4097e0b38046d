//! The opening of each round.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::book;
use super::key_values::{number, pairs, unknown_key};
use super::placements::Placements;
use super::proto::Proto;
use super::settings::MatchSettings;
use crate::rules::{Referee, Rules};

/// What follows `-openings`.
#[derive(Clone, Debug, Default)]
pub struct OpeningSettings {
    file: Option<PathBuf>,
    is_pgn: Option<bool>,
    shuffle: bool,
    plies: Option<usize>,
    /// How many openings to pass over.
    skip: u64,
}

impl OpeningSettings {
    pub fn parse(words: &[&str]) -> Result<Self> {
        let mut settings = Self::default();
        for (key, value) in pairs(words)? {
            match (key, value) {
                ("file", _) => settings.file = Some(value.into()),
                ("format", "epd" | "pgn") => settings.is_pgn = Some(value == "pgn"),
                ("format", _) => bail!("format is epd (any list or table) or pgn"),
                ("order", "sequential" | "random") => settings.shuffle = value == "random",
                ("order", _) => bail!("order is sequential or random"),
                ("plies", _) => settings.plies = Some(number(key, value, 0..=Referee::MAX_PLIES)?),
                ("start", _) => settings.skip = number(key, value, 1..=1_000_000)? - 1,
                _ => return Err(unknown_key(key, "file, format, order, plies, start")),
            }
        }
        ensure!(
            settings.file.is_some() || settings.is_pgn.is_none(),
            "format= needs file="
        );
        Ok(settings)
    }
}

enum Source {
    Book(Vec<Referee>),
    Made(Placements),
}

pub struct Openings {
    source: Source,
    name: String,
    checksum: u32,
    skip: u64,
    /// How many have been drawn, the skipped ones included.
    drawn: u64,
    latest: Referee,
}

impl Openings {
    pub fn load(settings: &MatchSettings) -> Result<Self> {
        let OpeningSettings {
            ref file,
            is_pgn,
            shuffle,
            plies,
            skip,
        } = settings.openings;
        let (rules, seed) = (Rules::new(settings.variant), settings.seed);
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&skip.to_le_bytes());
        let (source, name) = if let Some(path) = file {
            let read = || -> Result<_> {
                let book = book::read(
                    File::open(path)?,
                    is_pgn,
                    rules,
                    plies.unwrap_or(usize::MAX),
                )?;
                for engine in &settings.engines {
                    book.iter()
                        .try_for_each(|game| engine.proto.check_start(game))?;
                }
                Ok(book)
            };
            let mut book = read().with_context(|| format!("openings in {}", path.display()))?;
            ensure!(
                skip < book.len() as u64,
                "start= is past the last of the {} openings",
                book.len()
            );
            if shuffle {
                fastrand::Rng::with_seed(seed).shuffle(&mut book);
            }
            for game in &book {
                checksum.update(Proto::Uci.position(game, None).as_bytes());
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (Source::Book(book), crate::rules::excerpt(&name))
        } else {
            let placements = Placements::new(rules, plies, seed)?;
            let name = format!("{} random plies", placements.plies());
            checksum.update(format!("{name} {seed}").as_bytes());
            (Source::Made(placements), name)
        };
        let (checksum, latest) = (checksum.finalize(), Referee::new(rules));
        Ok(Self {
            source,
            name,
            checksum,
            skip,
            drawn: 0,
            latest,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells these openings, in this order, from others.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The opening of a round. Rounds count from 1, and are asked for in order.
    pub fn for_round(&mut self, round: u64) -> Referee {
        while self.drawn < self.skip + round {
            self.latest = match &mut self.source {
                Source::Book(book) => book[(self.drawn % book.len() as u64) as usize].clone(),
                Source::Made(placements) => placements.next_opening(),
            };
            self.drawn += 1;
        }
        self.latest.clone()
    }

    /// The number of openings, if the rounds so far have needed more.
    pub fn exhausted_after(&self) -> Option<u64> {
        let count = match &self.source {
            Source::Book(book) => book.len() as u64,
            Source::Made(placements) => placements.period()?,
        };
        (self.drawn > self.skip + count).then_some(count)
    }
}
