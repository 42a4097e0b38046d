//! What a match is to play, and how.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::arena::config::engine::EngineSpec;
use crate::arena::config::schedule::{Format, Schedule, Shard};
use crate::arena::stats::{Sprt, Standings};
use crate::arena::tournament::adjudication::Adjudication;
use crate::arena::tournament::ladder::rating_line;
use crate::arena::tournament::openings::OpeningSettings;
use crate::rules::{RuleChoice, Rules};

/// A file that a flag asks for.
#[derive(Debug, Default)]
pub struct OutputFile {
    pub path: Option<PathBuf>,
    pub overwrite: bool,
}

impl OutputFile {
    /// Opens a file for appending, and makes its folder if need be.
    pub fn append_to(path: &Path, overwrite: bool) -> io::Result<File> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match overwrite {
            true => File::create(path),
            false => File::options().append(true).create(true).open(path),
        }
    }
}

#[derive(Debug, Default)]
pub struct MatchSettings {
    /// What the flags say of the rules.
    pub choice: RuleChoice,
    /// The rules in force, in which the engines have had a say.
    pub rules: Rules,
    pub engines: Vec<EngineSpec>,
    pub format: Format,
    /// The first engine meets whichever of the others is nearest in strength.
    pub is_rating: bool,
    pub openings: OpeningSettings,
    pub seed: u64,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// The statistics count pairs of games, not single ones.
    pub pentanomial: bool,
    pub shard: Shard,

    pub concurrency: usize,
    pub force_concurrency: bool,
    /// The processors to share out among the games, if any.
    pub processors: Vec<usize>,
    /// Between two games.
    pub pause: Duration,
    /// These replace an engine's `timeout` in the handshake, at a new game and before a search.
    pub startup_timeout: Option<Duration>,
    pub new_game_timeout: Option<Duration>,
    pub ping_timeout: Option<Duration>,
    /// A forfeit or a flawed `info` line stops the match.
    pub strict: bool,

    /// The pairs between two reports, or 0 for none before the end.
    pub rating_interval: u64,
    pub cutechess_output: bool,
    /// The games between two of Cute Chess's score lines.
    pub score_interval: u64,
    pub event: String,
    pub site: String,
    pub pgn: OutputFile,
    /// The moves get no comments.
    pub bare_moves: bool,
    /// What they get besides the score, the depth and the time.
    pub comment_fields: Vec<&'static str>,
    pub resume: bool,
    pub epd: Option<OutputFile>,
    pub log: OutputFile,
    pub log_errors_only: bool,
    /// What the user should know about how the flags were taken.
    pub warnings: Vec<String>,
}

impl MatchSettings {
    pub fn new(choice: RuleChoice) -> Self {
        Self {
            choice,
            pentanomial: true,
            concurrency: 1,
            rating_interval: 10,
            score_interval: 1,
            event: "moara match".into(),
            site: "?".into(),
            ..Self::default()
        }
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(
            if self.is_rating {
                2
            } else {
                self.engines.len()
            },
            self.format,
        )
    }

    /// Whether a game counts only together with its return game. Cute Chess counts each at once.
    pub fn is_paired(&self) -> bool {
        self.format.games.is_multiple_of(2) && !self.format.no_swap && !self.cutechess_output
    }

    /// What is due to be printed, now that one more result counts.
    pub fn interim_report(&self, standings: &Standings, is_decided: bool) -> Option<String> {
        let (games, mut text) = (standings.counted(), String::new());
        if is_decided || standings.games >= standings.info.games {
            return None;
        }
        let is_due =
            games.is_multiple_of(self.rating_interval * if self.is_paired() { 2 } else { 1 });
        if self.cutechess_output && (is_due || games.is_multiple_of(self.score_interval)) {
            text = standings.cutechess_report(is_due);
        } else if is_due {
            text = if self.is_rating {
                rating_line(standings)
            } else {
                standings.to_string()
            };
        }
        (!text.is_empty()).then(|| text.trim_end().into())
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
        let (variant, format, ending) = (self.rules.variant, self.format, self.adjudication);
        let mut facts = vec![
            format!("{variant} {} {} {openings}", format.gauntlet, format.rounds),
            format!("{} {}", self.pentanomial, ending.max_moves.unwrap_or(0)),
        ];
        // What the engines' options and kinds add to the rules is among the engines' own facts.
        let house_rules = self.choice.rules().unwrap_or(self.rules).house_rules();
        facts.extend(
            house_rules
                .iter()
                .map(|(name, value)| format!("rule {name} {value}")),
        );
        let (games, seeds, paired) = (format.games, format.seeds, self.is_paired());
        if (games, seeds, paired, format.reverse) != (2, 1, true, false) {
            facts.push(format!(
                "format {games} {seeds} {paired} {} {}",
                format.no_swap, format.reverse
            ));
        }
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
            let (name, proto, limits) = (&engine.name, engine.proto.name(), engine.limits);
            let (margin, restart) = (engine.limits.margin.as_millis(), engine.restart);
            facts.push(format!("engine {name} {proto} {limits} {margin} {restart}"));
            facts.extend(engine.dir.iter().map(|dir| dir.display().to_string()));
            facts.extend([&engine.cmd].into_iter().chain(&engine.args).cloned());
            let options = engine.options.iter();
            facts.extend(options.map(|(name, value)| format!("{name}={value}")));
        }
        format!("{:08x}", crc32fast::hash(facts.join("\n").as_bytes()))
    }
}
