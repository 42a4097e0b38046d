//! What a match is to play, and how.

use std::path::PathBuf;

use super::adjudication::Adjudication;
use super::engine_spec::EngineSpec;
use super::openings::OpeningSettings;
use super::schedule::{Schedule, Shard};
use super::stats::{Sprt, Standings};
use crate::rules::Variant;

#[derive(Debug, Default)]
pub struct MatchSettings {
    pub variant: Variant,
    pub engines: Vec<EngineSpec>,
    pub gauntlet: bool,
    pub rounds: u64,
    pub openings: OpeningSettings,
    pub seed: u64,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// The statistics count pairs of games, not single ones.
    pub pentanomial: bool,
    pub shard: Shard,
    pub concurrency: usize,
    /// The pairs between two reports, or 0 for none before the end.
    pub rating_interval: u64,
    pub pgn: Option<PathBuf>,
    pub overwrite: bool,
    pub resume: bool,
    pub force_concurrency: bool,
}

impl MatchSettings {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.gauntlet, self.rounds)
    }

    /// A shard plays on whatever its own games say: stopping there would bias the merged test.
    pub fn is_decided(&self, standings: &Standings) -> bool {
        self.shard == Shard::WHOLE && standings.verdict().is_some()
    }

    /// Whether this run has nothing left to play.
    pub fn is_complete(&self, standings: &Standings) -> bool {
        let games = || self.schedule().games_of(self.shard).count() as u64;
        self.is_decided(standings) || standings.games >= games()
    }

    /// A checksum of all that shapes the games, given that of the openings. Records carry it, so
    /// a change to this text would keep every older match from resuming.
    pub fn identity(&self, openings: u32) -> String {
        let (variant, rounds, ending) = (self.variant, self.rounds, self.adjudication);
        let mut facts = vec![
            format!("{variant} {} {rounds} {openings}", self.gauntlet),
            format!("{} {}", self.pentanomial, ending.max_moves.unwrap_or(0)),
        ];
        facts.extend(self.sprt.map(|sprt| sprt.to_string()));
        if let Some(rule) = ending.draw {
            facts.push(format!(
                "draw {} {} {}",
                rule.after_move, rule.moves, rule.score
            ));
        }
        if let Some(rule) = ending.resign {
            facts.push(format!(
                "resign {} {} {}",
                rule.moves, rule.score, rule.two_sided
            ));
        }
        for engine in &self.engines {
            let (name, proto, limits) = (&engine.name, engine.proto.name(), engine.limits());
            let (margin, restart) = (engine.margin.as_millis(), engine.restart);
            facts.push(format!("engine {name} {proto} {limits} {margin} {restart}"));
            facts.extend(engine.dir.iter().map(|dir| dir.display().to_string()));
            facts.extend([&engine.cmd].into_iter().chain(&engine.args).cloned());
            let options = engine.options.iter();
            facts.extend(options.map(|(name, value)| format!("{name}={value}")));
        }
        format!("{:08x}", crc32fast::hash(facts.join("\n").as_bytes()))
    }
}
