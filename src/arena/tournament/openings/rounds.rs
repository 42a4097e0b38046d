//! Hands out one opening a round.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::book::Book;
use super::placements::Placements;
use crate::arena::config::MatchConfig;
use crate::protocol::Dialect;
use crate::protocol::client::Proto;
use crate::rules::{Referee, excerpt};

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
    /// How many have been taken, the skipped ones included.
    taken: u64,
    latest: Referee,
}

impl Openings {
    /// Generated openings are `balanced` only where exact values are built in.
    pub fn new(config: &MatchConfig, balanced: bool) -> Result<Self> {
        let wanted = &config.openings;
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&wanted.skip.to_le_bytes());
        let name;
        let source = if let Some(path) = &wanted.book {
            name = excerpt(&path.file_name().unwrap_or_default().to_string_lossy());
            let book = read_book(config, path, &mut checksum);
            Source::Book(book.with_context(|| format!("openings in {}", path.display()))?)
        } else {
            let mut placements = Placements::new(config.rules, wanted.plies, wanted.seed)?;
            if balanced {
                placements.keep_to_draws();
            }
            name = placements.name();
            checksum.update(format!("{name} {}", wanted.seed).as_bytes());
            Source::Generated(placements)
        };
        Ok(Self {
            name,
            checksum: checksum.finalize(),
            source,
            skip: wanted.skip,
            taken: 0,
            latest: Referee::new(config.rules),
        })
    }

    /// The opening of a round. Rounds count from 1, and are asked for in order.
    pub fn for_round(&mut self, round: u64) -> Referee {
        while self.taken < self.skip + round {
            self.latest = match &mut self.source {
                Source::Book(book) => book.get(self.taken),
                Source::Generated(placements) => placements.next_opening(),
            };
            self.taken += 1;
        }
        self.latest.clone()
    }

    /// The number of openings, if the rounds so far have needed more.
    pub fn exhausted_after(&self) -> Option<u64> {
        let count = match &self.source {
            Source::Book(book) => book.order.len() as u64,
            Source::Generated(placements) => placements.period()?,
        };
        (self.taken > self.skip + count).then_some(count)
    }
}

fn read_book(config: &MatchConfig, path: &Path, checksum: &mut crc32fast::Hasher) -> Result<Book> {
    let wanted = &config.openings;
    let plies = wanted.plies.unwrap_or(usize::MAX);
    let mut book = Book::read(File::open(path)?, wanted.is_pgn, config.rules, plies)?;
    let count = book.order.len() as u64;
    ensure!(
        wanted.skip < count,
        "start= is past the last of the {count} openings"
    );
    if wanted.shuffle {
        fastrand::Rng::with_seed(wanted.seed).shuffle(&mut book.order);
    }
    for game in (0..count).map(|index| book.get(index)) {
        let line = Proto::Uci.position(&game, None).spell(Dialect::Uci);
        let is_spelled = config.engines.iter().all(|it| it.proto.can_spell(&game));
        ensure!(is_spelled, "not every engine's proto can spell '{line}'");
        checksum.update(line.as_bytes());
    }
    Ok(book)
}
