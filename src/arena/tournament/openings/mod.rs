//! The opening of each round.

mod balance;
mod book;
mod placements;

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::arena::config::games::MatchSettings;
use crate::arena::key_values::KeyValues;
use crate::arena::store::match_file::PgnFile;
use crate::protocol::Dialect;
use crate::protocol::client::Proto;
use crate::rules::{Referee, excerpt};
use book::Book;
use placements::Placements;

/// What follows `-openings`.
#[derive(Clone, Debug, Default)]
pub struct OpeningSettings {
    file: Option<PathBuf>,
    is_pgn: Option<bool>,
    shuffle: bool,
    unbalanced: bool,
    plies: Option<usize>,
    /// How many openings to pass over.
    skip: u64,
}

impl OpeningSettings {
    pub fn read(keys: &mut KeyValues) -> Result<Self> {
        let (file, format) = (keys.text("file"), keys.choice("format", &["epd", "pgn"])?);
        ensure!(file.is_some() || format.is_none(), "format= needs file=");
        keys.choice("policy", &["round"])?;
        Ok(Self {
            unbalanced: keys.switch("balanced")? == Some(false),
            file: file.map(PathBuf::from),
            is_pgn: format.map(|format| format == "pgn"),
            shuffle: keys.choice("order", &["sequential", "random"])? == Some("random"),
            plies: keys.number("plies", 0..=Referee::MAX_PLIES)?,
            skip: keys.number("start", 1..=1_000_000)?.unwrap_or(1) - 1,
        })
    }
}

enum Source {
    Book(Book),
    Generated(Placements),
}

pub struct Openings {
    pub name: String,
    /// Tells these openings, in this order, from others.
    pub checksum: u32,
    source: Source,
    skip: u64,
    /// How many have been drawn, the skipped ones included.
    drawn: u64,
    latest: Referee,
}

impl Openings {
    pub fn for_match(settings: &MatchSettings) -> Result<Self> {
        // A match that was begun before openings were balanced goes on with its own.
        if settings.resume && settings.openings.file.is_none() {
            let unbalanced = Self::load(settings, false)?;
            if PgnFile::has_begun(settings, &settings.identity(unbalanced.checksum)) {
                return Ok(unbalanced);
            }
        }
        Self::load(settings, !settings.openings.unbalanced)
    }

    fn load(settings: &MatchSettings, balanced: bool) -> Result<Self> {
        let (wanted, rules, seed) = (&settings.openings, settings.rules, settings.seed);
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&wanted.skip.to_le_bytes());
        let (source, name) = if let Some(path) = &wanted.file {
            let plies = wanted.plies.unwrap_or(usize::MAX);
            let read = || Book::read(File::open(path)?, wanted.is_pgn, rules, plies);
            let mut book = read().with_context(|| format!("openings in {}", path.display()))?;
            let count = book.order.len() as u64;
            ensure!(
                wanted.skip < count,
                "start= is past the last of the {count} openings"
            );
            if wanted.shuffle {
                fastrand::Rng::with_seed(seed).shuffle(&mut book.order);
            }
            for game in (0..count).map(|index| book.get(index)) {
                let line = Proto::Uci.position(&game, None).spell(Dialect::Uci);
                let is_spelled = settings.engines.iter().all(|e| e.proto.can_spell(&game));
                ensure!(is_spelled, "not every engine's proto can spell '{line}'");
                checksum.update(line.as_bytes());
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (Source::Book(book), excerpt(&name))
        } else {
            let placements = Placements::new(rules, wanted.plies, seed)?;
            let placements = if balanced {
                placements.balanced()
            } else {
                placements
            };
            let name = placements.name();
            checksum.update(format!("{name} {seed}").as_bytes());
            (Source::Generated(placements), name)
        };
        Ok(Self {
            name,
            checksum: checksum.finalize(),
            source,
            skip: wanted.skip,
            drawn: 0,
            latest: Referee::new(rules),
        })
    }

    /// The opening of a round. Rounds count from 1, and are asked for in order.
    pub fn for_round(&mut self, round: u64) -> Referee {
        while self.drawn < self.skip + round {
            self.latest = match &mut self.source {
                Source::Book(book) => book.get(self.drawn),
                Source::Generated(placements) => placements.next_opening(),
            };
            self.drawn += 1;
        }
        self.latest.clone()
    }

    /// The number of openings, if the rounds so far have needed more.
    pub fn exhausted_after(&self) -> Option<u64> {
        let count = match &self.source {
            Source::Book(book) => book.order.len() as u64,
            Source::Generated(placements) => placements.period()?,
        };
        (self.drawn > self.skip + count).then_some(count)
    }
}
